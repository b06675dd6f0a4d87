#pragma once

#include "edit/contents.hpp"
#include "edit/count.hpp"
#include "model/document.hpp"
#include "model/latest_only_task.hpp"
#include "tools/toolbox.hpp"

#include <future>

namespace terrane {

/// Connects the toolbox to the open world, its layers and the clipboard, and signals when the tools' state changes.
class Editing : public QObject {
    Q_OBJECT

public:
    Editing(Document& document, BackgroundQueue& background, Notifications& notifications);

    Document& document() const { return document_; }
    const Toolbox& toolbox() const { return toolbox_; }
    const SharedOptions& options() const { return toolbox_.context().options; }
    const ToolType& chosen() const { return toolbox_.chosen(); }
    const std::optional<Box>& selection() const { return toolbox_.context().selection; }
    const std::optional<FloatingPaste>& floatingPaste() const { return toolbox_.context().paste; }
    /// Returns the chosen layer. An edit that needs another kind goes to the last chosen layer of that kind.
    LayerId layer() const { return layer_; }

    /// Runs `steps` if a world is open, and then emits `changed`.
    void use(const std::function<void(Toolbox&)>& steps);
    /// Runs `Toolbox::change` through `use`.
    void change(const std::function<void(ToolContext&)>& apply);
    /// Emits `changed` only if the pointer moves the selection or the paste.
    void point(const Pointer& pointer);

    void chooseLayer(LayerId layer);
    /// Runs or previews an operation on a layer, which it gives as the argument `name`.
    void changeLayer(LayerId layer, std::string_view operationId, OperationArguments arguments = {});
    void previewLayer(LayerId layer, Settings changes);
    /// Adds a cover or a scatter with settings that show something at once, or an empty layer of another kind.
    void addLayer(const LayerKind& kind);
    /// The layer acts where it is painted, and the tool for that is chosen.
    void addScatter(const std::vector<ObjectEntry>& objects);

    /// Colours the land where the chosen layer's mask holds.
    void showLayerMask(bool shows);
    /// Shows this mask instead, until nothing is given.
    void previewMask(std::optional<std::string> mask);

    /// Ends the first of these that exists: a gesture, a paste or a drawing, a long edit, or the selection.
    void escape();
    /// During a gesture or a paste, undo and redo cancel that instead.
    void undo();
    void redo();

    void copy(bool cuts);
    void paste();
    /// Reads a file into a floating paste.
    void import(const std::filesystem::path& file);
    void moveSelection();
    /// Counts the selected blocks, and emits `counted`.
    void count();
    /// Reads a sign or a container, and emits `contentsRead`.
    void readContents(glm::ivec3 voxel);

Q_SIGNALS:
    void changed();
    void contentsRead(glm::ivec3 voxel, terrane::Block block, const terrane::BlockContents& contents);
    void counted(const terrane::Box& box, const terrane::BlockCount& count);

private:
    bool hasWorld() const { return toolbox_.context().session != nullptr; }
    void syncWithDocument();
    void locatePieces();
    void updateHighlight();

    /// Returns a callback for any thread, which runs `work` on the UI thread unless the world has closed meanwhile.
    template <class Value>
    std::function<void(Value)> uiCallback(std::function<void(Value)> work);

    Document& document_;
    BackgroundQueue& background_;
    Notifications& notifications_;
    Toolbox toolbox_;
    int closedWorlds_ = 0;
    LayerId layer_ = 0;
    std::map<const LayerKind*, LayerId> lastOfKind_;
    bool showsLayerMask_ = false;
    std::optional<std::string> previewedMask_;
    std::optional<Highlight> highlight_;
    std::weak_ptr<const Generator> piecesLocatedOn_;
    LatestOnlyTask locatingPieces_;
    /// The highest id that was last seen. Ids are reused, but a layer with a higher one is new.
    LayerId newestLayer_ = 0;
    /// The copy that is on its way to the clipboard, which a paste waits for.
    std::shared_future<std::shared_ptr<const Clip>> copying_;
    int copyCount_ = 0;
    std::int64_t changeCount_ = 0;
};

} // namespace terrane
