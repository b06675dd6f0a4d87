#pragma once

#include "tools/tool.hpp"

namespace terrane {

/// Takes the place of the chosen tool while there is a floating paste.
class PasteTool : public Tool {
public:
    using Tool::Tool;

    /// Moves the paste to the pointer unless it is pinned, and updates its preview.
    void follow(const Pointer& pointer) override;
    /// Makes the next `follow` update the preview even if the paste has not moved.
    void redraw() { previewed_.reset(); }
    bool hasUnfinished() const override { return true; }
    void confirm() override { place(false); }
    void drop() override;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Marks& marks, const Pointer& pointer) const override;
    std::string hint() const override;
    ToolOptions options() override;
    void adjust(int steps) override;

private:
    class Slide;

    FloatingPaste& paste() const;
    Edit edit() const;
    /// Writes the paste. Unless `keepsPaste`, it then ends the paste and selects what was written.
    void place(bool keepsPaste);
    bool hasPad() const { return context.options.anchorsPastes && context.options.anchor.padded; }
    bool moveTo(const Pointer& pointer);

    /// This is the placement, and whether its pad is shown.
    std::optional<std::pair<Placement, bool>> previewed_;
    bool isSliding_ = false;
};

} // namespace terrane
