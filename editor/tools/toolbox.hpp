#pragma once

#include "tools/paste_tool.hpp"
#include "tools/tools.hpp"

#include <map>

namespace terrane {

/// Owns the tools, and passes input to the chosen one or to its gesture. Use it from one thread. Whatever a tool throws
/// goes to the `failed` callback.
class Toolbox {
public:
    explicit Toolbox(std::function<void(Error)> failed);
    Toolbox(const Toolbox&) = delete;
    Toolbox& operator=(const Toolbox&) = delete;

    /// Starts afresh on another world, or on none, and keeps only the options. Input needs a session.
    void attach(Session* session, HeightRange height = {});

    const ToolContext& context() const { return context_; }
    /// Runs `apply`, which may change anything but whether there is a paste, and updates the preview.
    void change(const std::function<void(ToolContext&)>& apply);

    // Write to these options only from within `change`.
    ToolOptions optionsOf(const ToolType& type) const { return toolOf(type).options(); }
    ToolOptions pasteOptions() const { return pasteTool_->options(); }
    const ToolOptions& maskOptions() const { return maskOptions_; }

    const ToolType& chosen() const { return *chosen_; }
    /// Also cancels whatever is unfinished.
    void choose(const ToolType& type);
    /// Chooses the Place tool, unless the present tool builds with blocks or is in the middle of something.
    void takeUpBlocks();
    void nextMode();
    void adjust(int steps);

    const Pointer& pointer() const { return pointer_; }
    /// Call this when the pointer, the camera or the world has changed.
    void point(const Pointer& pointer);
    void press(const Pointer& pointer);
    void release(const Pointer& pointer);

    /// A paste that is not pinned starts in the middle of the view.
    void beginPaste(FloatingPaste paste);
    /// Places the paste, or stores what the tool has drawn.
    void confirm();
    bool canRemove() const { return context_.session != nullptr && !gesture_ && active().canRemove(); }
    void remove();

    bool isDragging() const { return gesture_ != nullptr; }
    bool hasUnfinished() const { return gesture_ || active().hasUnfinished(); }
    /// Cancels the gesture, or else the paste or what the tool has drawn. Returns false if there is none of these.
    bool cancel();

    Marks marks() const;
    std::string hint() const;

private:
    /// Runs `steps`, reports what they throw, and updates the gesture and the paste.
    void run(const std::function<void()>& steps);
    Tool& toolOf(const ToolType& type) const { return *tools_.at(&type); }
    Tool& active() const { return context_.paste ? *pasteTool_ : toolOf(*chosen_); }

    ToolContext context_;
    std::function<void(Error)> failed_;
    std::map<const ToolType*, std::unique_ptr<Tool>> tools_;
    std::unique_ptr<PasteTool> pasteTool_;
    ToolOptions maskOptions_;
    const ToolType *chosen_ = nullptr, *beforeOneShot_ = nullptr;
    std::unique_ptr<Gesture> gesture_;
    Pointer pointer_;
};

} // namespace terrane
