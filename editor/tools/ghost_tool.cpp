#include "tools/ghost_tool.hpp"

#include "tools/handles.hpp"

namespace terrane {

/// Drags a pinned ghost by a handle, or with none over the ground.
class GhostTool::Slide : public Gesture {
public:
    Slide(GhostTool& tool, const std::optional<Handle>& handle, const Pointer& pressed)
        : tool_(tool), handle_(handle), pressed_(pressed), corner_(tool.ghost().placement.corner)
    {
    }

    void drag(const Pointer& pointer) override
    {
        if (!handle_)
            tool_.moveTo(pointer);
        else if (const auto travel = handle_->travel(pressed_, pointer))
            tool_.ghost().placement.corner[handle_->axis] = corner_[handle_->axis] + *travel;
    }

    void finish() override {}
    void cancel() override { tool_.ghost().placement.corner = corner_; }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        marks.addBox(tool_.ghost().box(), changingColour);
        markHandles(marks, tool_.ghost().box(), pointer, handle_);
    }

    std::string hint() const override
    {
        const glm::ivec3 offset = tool_.ghost().placement.corner - corner_;
        return std::format("Moved by {}, {}, {} · Esc: back", offset.x, offset.y, offset.z);
    }

private:
    GhostTool& tool_;
    std::optional<Handle> handle_;
    Pointer pressed_;
    glm::ivec3 corner_;
};

Ghost& GhostTool::ghost() const
{
    if (!workspace.ghost)
        throwError("nothing is being pasted");
    return *workspace.ghost;
}

Edit GhostTool::edit() const
{
    Placement placement = ghost().placement;
    placement.anchored = workspace.options.anchorsPastes;
    placement.padded = workspace.options.anchor.padded;
    return ghost().moves ? moveBox(ghost().clip->box, placement, workspace.mask())
                         : pasteClip(ghost().clip, placement, workspace.mask());
}

bool GhostTool::moveTo(const Pointer& pointer)
{
    const glm::ivec3 size = ghost().box().size();
    const auto foot = workspace.spaceAt(pointer, 8 + std::max({size.x, size.y, size.z}));
    if (foot)
        ghost().placement.corner = *foot - glm::ivec3(size.x / 2, -ghost().lift, size.z / 2);
    return foot.has_value();
}

void GhostTool::follow(const Pointer& pointer)
{
    if (!ghost().pinned)
        moveTo(pointer);
    if (std::exchange(sketched_, ghost().placement) != ghost().placement)
        workspace.sketch(edit());
}

void GhostTool::place(bool keepsGhost)
{
    valueOrThrow(workspace.height.requireInside(ghost().box())); // now, while it can still be moved
    workspace.apply(edit());
    const bool moved = std::exchange(ghost().moves, false);
    if (keepsGhost)
        return;
    if (moved)
        workspace.pendingMove = {workspace.selection.value_or(ghost().clip->box), ghost().box()};
    if (moved || !workspace.options.mask.onlySelection)
        workspace.select(ghost().box());
    workspace.ghost.reset();
}

void GhostTool::drop()
{
    workspace.ghost.reset();
    workspace.session.discardDraft();
}

std::unique_ptr<Gesture> GhostTool::press(const Pointer& pointer)
{
    if (ghost().pinned)
        return std::make_unique<Slide>(*this, Handle::at(pointer, ghost().box()), pointer);
    if (!moveTo(pointer))
        return nullptr;
    if (pointer.shift)
        ghost().pinned = true;
    else
        place(pointer.control);
    return nullptr;
}

void GhostTool::mark(Marks& marks, const Pointer& pointer) const
{
    const Box box = ghost().box();
    marks.tool = {box, workspace.height.bounds().contains(box) ? changingColour : removingColour};
    marks.addBox(box, marks.tool->colour);
    if (ghost().pinned)
        markHandles(marks, box, pointer, Handle::at(pointer, box));
}

std::string GhostTool::hint() const
{
    return std::format("{} · R: turn · M: mirror · [ ]: height · Esc: cancel",
                       ghost().pinned ? "Drag a handle, or click the ground · Enter: place"
                                      : "Click: place · Ctrl: and keep · Shift: pin to adjust");
}

void GhostTool::adjust(int steps)
{
    ghost().lift += steps;
    ghost().placement.corner.y += steps;
}

} // namespace terrane
