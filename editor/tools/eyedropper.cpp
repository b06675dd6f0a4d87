#include "edit/join_table.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

class Eyedropper : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        if (const auto hit = context.pick(pointer, false))
            context.options.blocks =
                (pointer.shift ? context.mix().with(asHeld(hit->block)) : Mix(asHeld(hit->block))).text();
        return nullptr;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        if (const auto hit = context.pick(pointer, false)) {
            marks.tool = {{hit->voxel, hit->voxel}, changingColour};
            marks.addBox(marks.tool->box, changingColour);
        }
    }

    std::string hint() const override { return "Click: build with that block · Shift: add it to the mix"; }
};

} // namespace

const ToolType eyedropper{"&Eyedropper", "eyedropper", "Take a block from the world", makeTool<Eyedropper>, "Pick"};

} // namespace terrane
