#pragma once

#include "tools/tool.hpp"

namespace terrane {

/// Stands in for the chosen tool while the context has a ghost.
class PasteTool : public Tool {
public:
    using Tool::Tool;

    /// Brings a ghost that is not pinned to the pointer, and the world's picture of it up to date.
    void follow(const Pointer& pointer);
    /// Makes the next `follow` draw it even where it already is.
    void redraw() { previewed_.reset(); }
    /// Selects what it wrote, unless the ghost stays for more.
    void place(bool keepsPaste);
    void drop();

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Marks& marks, const Pointer& pointer) const override;
    std::string hint() const override;
    void adjust(int steps) override;

private:
    class Slide;

    FloatingPaste& paste() const;
    Edit edit() const;
    bool moveTo(const Pointer& pointer);

    std::optional<Placement> previewed_;
};

} // namespace terrane
