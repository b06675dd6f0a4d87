#pragma once

#include "tools/paste_tool.hpp"
#include "tools/tools.hpp"
#include <map>

namespace terrane {

/// Hands input to the chosen tool or to its gesture, for one session. It knows no widget. One thread.
class Toolbox {
public:
    Toolbox(ToolContext context, std::function<void(Error)> failed);
    Toolbox(const Toolbox&) = delete;
    Toolbox& operator=(const Toolbox&) = delete;

    const ToolContext& context() const { return context_; }
    /// For any change to the context or the options but that of the ghost's presence. It may throw Exception.
    void change(const std::function<void(ToolContext&)>& apply);

    const ToolType* chosen() const { return chosen_; }
    /// Ends a gesture or a paste.
    void choose(const ToolType& type);
    void nextMode();
    void adjust(int steps);

    const Pointer& pointer() const { return pointer_; }
    /// Call it when the pointer, the camera or the world has changed.
    void point(const Pointer& pointer);
    void press(const Pointer& pointer);
    void release(const Pointer& pointer);
    /// The eyedropper, whatever the tool.
    void pickBlock(const Pointer& pointer);

    /// It starts in the middle of the view, unless it is pinned.
    void beginPaste(FloatingPaste ghost);
    void placePaste();

    bool isDragging() const { return gesture_ != nullptr; }
    /// Ends the gesture, or else the paste, without a trace. False if there is neither.
    bool cancel();

    Marks marks() const;
    std::string hint() const;

private:
    /// Reports what `steps` throws, and keeps the gesture and the ghost up to date.
    void run(const std::function<void()>& steps);
    Tool& toolOf(const ToolType& type) const { return *tools_.at(&type); }
    Tool& active() const { return context_.paste ? *pasteTool_ : toolOf(*chosen_); }

    ToolContext context_;
    std::function<void(Error)> failed_;
    std::map<const ToolType*, std::unique_ptr<Tool>> tools_;
    std::unique_ptr<PasteTool> pasteTool_;
    const ToolType *chosen_ = &placeTool, *beforeEyedropper_ = &placeTool;
    std::unique_ptr<Gesture> gesture_;
    Pointer pointer_{.camera = {}, .inView = false};
};

} // namespace terrane
