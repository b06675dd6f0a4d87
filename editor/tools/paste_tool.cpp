#include "tools/paste_tool.hpp"

#include "tools/handles.hpp"

namespace terrane {

/// Drags a pinned paste along a handle's axis, or without a handle over the ground.
class PasteTool::Slide : public Gesture {
public:
    Slide(PasteTool& tool, const std::optional<Handle>& handle, const Pointer& pressed)
        : tool_(tool), handle_(handle), pressed_(pressed), corner_(tool.paste().placement.corner)
    {
        tool.isSliding_ = !handle;
    }

    void drag(const Pointer& pointer) override
    {
        if (!handle_)
            tool_.moveTo(pointer);
        else if (const auto travel = handle_->travel(pressed_, pointer))
            tool_.paste().placement.corner[handle_->axis] = corner_[handle_->axis] + *travel;
    }

    void finish() override { tool_.isSliding_ = false; }

    void cancel() override
    {
        finish();
        tool_.paste().placement.corner = corner_;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        marks.addBox(tool_.paste().box(), changingColour);
        markHandles(marks, tool_.paste().box(), pointer, handle_);
    }

    std::string hint() const override
    {
        const glm::ivec3 offset = tool_.paste().placement.corner - corner_;
        return std::format("Moved by {}, {}, {} · Esc: back", offset.x, offset.y, offset.z);
    }

private:
    PasteTool& tool_;
    std::optional<Handle> handle_;
    Pointer pressed_;
    glm::ivec3 corner_;
};

FloatingPaste& PasteTool::paste() const
{
    if (!context.paste)
        throwError(ErrorCode::Invalid, "nothing is being pasted");
    return *context.paste;
}

Edit PasteTool::edit() const
{
    Placement placement = paste().placement;
    placement.anchored = context.options.anchorsPastes;
    placement.padded = context.options.anchor.padded;
    if (paste().moves)
        return moveBox(paste().clip->box, placement, context.mask());
    Edit pasting = pasteClip(paste().clip, placement, context.mask());
    if (!paste().name.empty())
        pasting.subject = paste().name;
    return pasting;
}

bool PasteTool::moveTo(const Pointer& pointer)
{
    const glm::ivec3 size = paste().box().size();
    const auto foot = context.spaceAt(pointer, 8 + std::max({size.x, size.y, size.z}), true);
    if (foot)
        paste().placement.corner = *foot - glm::ivec3(size.x / 2, -paste().lift, size.z / 2);
    return foot.has_value();
}

void PasteTool::follow(const Pointer& pointer)
{
    if (!paste().pinned)
        moveTo(pointer);
    // A paste that aimed at its own pad would never leave that level, so a moving one only outlines it.
    const bool showsPad = hasPad() && paste().pinned && !isSliding_;
    if (const std::pair wanted(paste().placement, showsPad); std::exchange(previewed_, wanted) == wanted)
        return;
    Edit shown = edit();
    if (!showsPad)
        shown.anchoring.reset();
    context.preview(std::move(shown));
}

void PasteTool::place(bool keepsPaste)
{
    valueOrThrow(context.height.requireInside(paste().box())); // fail while the paste can still be moved
    context.apply(edit());
    const bool moved = std::exchange(paste().moves, false);
    if (keepsPaste)
        return;
    if (moved)
        context.pendingMove = {context.selection.value_or(paste().clip->box), paste().box()};
    if (moved || !context.options.mask.onlySelection)
        context.select(paste().box());
    context.paste.reset();
}

void PasteTool::drop()
{
    context.paste.reset();
}

std::unique_ptr<Gesture> PasteTool::press(const Pointer& pointer)
{
    if (paste().pinned)
        return std::make_unique<Slide>(*this, Handle::at(pointer, paste().box()), pointer);
    if (!moveTo(pointer))
        return nullptr;
    if (pointer.shift)
        paste().pinned = true;
    else
        place(pointer.control);
    return nullptr;
}

void PasteTool::mark(Marks& marks, const Pointer& pointer) const
{
    const Box box = paste().box();
    marks.tool = {box, context.height.bounds().contains(box) ? changingColour : removingColour};
    marks.addBox(box, marks.tool->colour);
    if (const auto pad = Piece{{}, 0, box, 0, box.min.y}.padding(); pad && hasPad())
        for (const Area& area : {pad->area, pad->area.grownBy(pad->skirt)})
            marks.addBox({{area.min.x, pad->level, area.min.y}, {area.max.x, pad->level - 1, area.max.y}},
                         addingColour);
    if (paste().pinned)
        markHandles(marks, box, pointer, Handle::at(pointer, box));
}

std::string PasteTool::hint() const
{
    return std::format(
        "{} · <edit.turn>: turn · <edit.mirror>: mirror · <tool.smaller> <tool.larger>: height · Esc: cancel",
        paste().pinned ? "Drag a handle, or click the ground · Enter: place"
                       : "Click: place · Ctrl: and keep · Shift: pin to adjust");
}

ToolOptions PasteTool::options()
{
    const auto placement = [this] { return context.paste.value_or(FloatingPaste()).placement; };
    const auto setCorner = [this](glm::ivec3 corner) {
        if (context.paste) {
            context.paste->placement.corner = corner;
            context.paste->pinned = true;
        }
    };
    const auto setWithAir = [this](bool withAir) {
        if (context.paste)
            context.paste->placement.withAir = withAir;
    };
    return {{"corner", "Corner", ToolOption::Position{{[=] { return placement().corner; }, setCorner}}},
            {"withAir", "Paste air too", ToolOption::Toggle{{[=] { return placement().withAir; }, setWithAir}}},
            {"anchorsPastes",
             "Anchor to the ground",
             ToolOption::Toggle{context.options.anchorsPastes},
             {},
             "It will rise and sink with the ground under its centre."},
            padOption(context, [this] { return context.options.anchorsPastes; }),
            {"", "", ToolOption::Actions{{"edit.turn", "edit.mirror", "edit.placePaste", "edit.cancelPaste"}, 2}}};
}

void PasteTool::adjust(int steps)
{
    paste().lift += steps;
    paste().placement.corner.y += steps;
}

} // namespace terrane
