#pragma once

#include "tools/tool.hpp"

namespace terrane {

/// Stands in for the chosen tool while the workspace has a ghost.
class GhostTool : public Tool {
public:
    using Tool::Tool;

    /// Brings a ghost that is not pinned to the pointer, and the world's picture of it up to date.
    void follow(const Pointer& pointer);
    /// Makes the next `follow` draw it even where it already is.
    void redraw() { sketched_.reset(); }
    /// Selects what it wrote, unless the ghost stays for more.
    void place(bool keepsGhost);
    void drop();

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Marks& marks, const Pointer& pointer) const override;
    std::string hint() const override;
    void adjust(int steps) override;

private:
    class Slide;

    Ghost& ghost() const;
    Edit edit() const;
    bool moveTo(const Pointer& pointer);

    std::optional<Placement> sketched_;
};

} // namespace terrane
