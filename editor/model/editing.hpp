#pragma once

#include "model/document.hpp"
#include "edit/contents.hpp"
#include "edit/count.hpp"
#include "model/latest_only_task.hpp"
#include "tools/toolbox.hpp"

#include <future>

namespace terrane {

/// The window's tools. It gives each world that opens a toolbox, and ties that to the clipboard and to the panels.
class Editing : public QObject {
    Q_OBJECT

public:
    explicit Editing(Document& document, QObject* parent = nullptr);

    Document& document() const { return document_; }
    /// Null before a world is open.
    const Toolbox* toolbox() const { return toolbox_.get(); }
    const ToolOptions& options() const { return options_; }
    const ToolType* chosen() const { return toolbox_ ? toolbox_->chosen() : &placeTool; }
    std::optional<Box> selection() const { return toolbox_ ? toolbox_->context().selection : std::nullopt; }
    std::optional<FloatingPaste> ghost() const { return toolbox_ ? toolbox_->context().ghost : std::nullopt; }
    /// The chosen layer. Edits go to it, or to the last one chosen of the kind that they need.
    LayerId layer() const { return layer_; }

    /// These do nothing without a world, and are followed by `changed`.
    void use(const std::function<void(Toolbox&)>& steps);
    void change(const std::function<void(ToolContext&)>& apply);
    /// Is followed by `changed` only if the pointer drags something.
    void point(const Pointer& pointer);

    void chooseLayer(LayerId layer);
    /// Ends a gesture, a paste, a long edit or the selection: the first that there is. An export goes on.
    void escape();
    /// In the middle of a gesture or a paste, it ends that instead.
    void undo();
    void redo();

    void copy(bool cuts);
    void paste();
    /// Shows a file as a ghost.
    void import(const std::filesystem::path& file);
    void moveSelection();
    /// Answered by `counted`.
    void count();
    /// Answered by `contentsRead`, for a sign or a container.
    void readContents(glm::ivec3 voxel);

Q_SIGNALS:
    void changed();
    void contentsRead(glm::ivec3 voxel, terrane::Block block, const terrane::BlockContents& contents);
    void counted(const terrane::Box& box, const terrane::BlockCount& count);

private:
    void followDocument();
    void followPieces();
    /// For another thread to call. It runs on this one, unless the window or its world has closed meanwhile.
    template <class Value>
    std::function<void(Value)> later(std::function<void(Value)> work);

    Document& document_;
    ToolOptions options_;
    std::shared_ptr<Toolbox> toolbox_;
    LayerId layer_ = 0;
    /// By `Layer::Kind`.
    std::array<LayerId, 2> lastOfKind_{};
    std::weak_ptr<const Generator> piecesPlacedBy_;
    LatestOnlyTask placing_;
    /// Ids are reused, but a layer with a higher one than before is new.
    LayerId newestLayer_ = 0;
    /// The copy that is on its way to the clipboard, for a paste to wait for.
    std::shared_future<std::shared_ptr<const Clip>> copying_;
    int copyCount_ = 0;
    decltype(Session::Snapshot::changeCount) changeCount_ = 0;
};

} // namespace terrane
