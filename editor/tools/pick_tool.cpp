#include "tools/tools.hpp"

namespace terrane {
namespace {

class PickTool : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        context.pickBlock(pointer);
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

    ToolOptions options() override
    {
        return {ToolOption::note("Takes a block from the world. A middle-click does so in any tool.")};
    }
};

} // namespace

const ToolType pickTool{.id = "pick",
                        .name = "P&ick",
                        .icon = "eyedropper",
                        .help = "Take a block from the world",
                        .make = makeTool<PickTool>,
                        .key = "I",
                        .isOneShot = true};

} // namespace terrane
