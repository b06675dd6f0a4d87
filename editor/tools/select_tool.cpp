#include "tools/handles.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

std::string selectionText(const ToolContext& context)
{
    return context.selection.transform(sizeText).value_or("Nothing");
}

class SelectionGesture : public Gesture {
public:
    explicit SelectionGesture(ToolContext& shared) : context(shared), before_(shared.selection) {}

    void finish() override {}
    void cancel() override { context.selection = before_; }
    std::string hint() const override { return selectionText(context) + " · Esc: cancel"; }

protected:
    ToolContext& context;

private:
    std::optional<Box> before_;
};

/// Extends a box to include the block under the pointer.
class CornerDrag : public SelectionGesture {
public:
    CornerDrag(ToolContext& shared, const Box& kept) : SelectionGesture(shared), kept_(kept) {}

    void drag(const Pointer& pointer) override
    {
        if (const auto corner = context.solidAt(pointer).or_else([&] { return pointer.voxelAtLevel(kept_.min.y); }))
            context.select(kept_.joinedWith({*corner, *corner}));
    }

    void mark(Marks& /*marks*/, const Pointer& /*pointer*/) const override {}

private:
    Box kept_;
};

class FaceDrag : public SelectionGesture {
public:
    FaceDrag(ToolContext& shared, const Box& box, const Handle& handle, const Pointer& pressed)
        : SelectionGesture(shared), box_(box), handle_(handle), pressed_(pressed)
    {
    }

    void drag(const Pointer& pointer) override
    {
        const std::optional<int> travel = handle_.travel(pressed_, pointer);
        if (!travel)
            return;
        Box box = box_;
        int& low = box.min[handle_.axis];
        int& high = box.max[handle_.axis];
        if (pointer.control) {
            low += *travel;
            high += *travel;
        } else if (handle_.side > 0) {
            high = std::max(high + *travel, low);
        } else {
            low = std::min(low + *travel, high);
        }
        context.select(box);
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        markHandles(marks, context.selection.value_or(box_), pointer, handle_);
    }

private:
    Box box_;
    Handle handle_;
    Pointer pressed_;
};

class SelectTool : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        if (context.selection) {
            if (pointer.shift)
                return std::make_unique<CornerDrag>(context, *context.selection);
            if (const auto handle = Handle::at(pointer, *context.selection))
                return std::make_unique<FaceDrag>(context, *context.selection, *handle, pointer);
        }
        const auto start = context.solidAt(pointer).or_else([&] { return context.spaceAt(pointer); });
        return start ? std::make_unique<CornerDrag>(context, Box{*start, *start}) : nullptr;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        std::optional<Handle> highlighted;
        if (context.selection) {
            highlighted = pointer.shift ? std::nullopt : Handle::at(pointer, *context.selection);
            markHandles(marks, *context.selection, pointer, highlighted);
        }
        if (const auto voxel = context.solidAt(pointer); voxel && !highlighted)
            marks.addBox({*voxel, *voxel}, selectionColour);
    }

    std::string hint() const override
    {
        if (!context.selection)
            return "Drag from corner to corner to select a box";
        return selectionText(context) + " · Handle: resize · Ctrl+handle: shift · Shift-click: extend · Esc: deselect";
    }

    bool usesBlocks() const override { return true; }

    ToolOptions options() override
    {
        return {{"from", "From", cornerControl(&Box::min)},
                {"to", "To", cornerControl(&Box::max)},
                {"", "",
                 ToolOption::Actions{{"edit.fill", "edit.replace", "selection.delete", "selection.move",
                                      "selection.stack", "selection.restore", "edit.copy", "edit.cut",
                                      "selection.count", "selection.anchor", "selection.release"},
                                     4}},
                {"withLand", "Anchor its land and air too", ToolOption::Toggle{context.options.anchor.withLand}},
                padOption(context)};
    }

    void adjust(int steps) override
    {
        if (auto box = context.selection) {
            box->max.y = std::max(box->max.y + steps, box->min.y);
            context.select(*box);
        }
    }

private:
    ToolOption::Position cornerControl(glm::ivec3 Box::* corner)
    {
        const auto set = [this, corner](glm::ivec3 voxel) {
            // A corner that passes the other one takes it along.
            Box box = context.selection.value_or(Box{voxel, voxel}).joinedWith({voxel, voxel});
            box.*corner = voxel;
            context.select(box);
        };
        return {{[this, corner] { return context.selection.value_or(Box()).*corner; }, set}};
    }
};

} // namespace

const ToolType selectTool{.id = "select",
                          .name = "&Select",
                          .icon = "select",
                          .help = "Select a box to fill, copy, move or stack",
                          .make = makeTool<SelectTool>,
                          .key = "Y",
                          .showsPieces = true};

} // namespace terrane
