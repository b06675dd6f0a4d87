#include "edit/contents.hpp"
#include "edit/placing.hpp"
#include "formats/joins.hpp"
#include "tools/drag_tool.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

class BlockTool : public DragTool {
public:
    BlockTool(ToolContext& shared, bool breaks) : DragTool(shared), breaks_(breaks) {}

    std::string hint() const override
    {
        return breaks_ ? "Click or drag: break · Shift: place"
                       : "Click or drag: place · Shift: break · <edit.turn>: turn · Middle-click: pick · Right-click: "
                         "open a "
                         "sign or chest";
    }

    bool usesBlocks() const override { return !breaks_; }

    ToolOptions options() override
    {
        return {ToolOption::note(breaks_ ? "Breaks single blocks."
                                         : "Places single blocks. Choose them in the Blocks panel.")};
    }

    /// Also shows which way the block would face, and where its other part would go.
    void mark(Marks& marks, const Pointer& pointer) const override
    {
        DragTool::mark(marks, pointer);
        const std::optional<ToolContext::Spot> spot = breaks(pointer) ? std::nullopt : context.spotFor(held(), pointer);
        if (!spot)
            return;
        const Block block = placedState(held(), spot->click, [](glm::ivec3) { return Block(); });
        if (const std::optional<OtherPart> other = OtherPart::of(block))
            marks.addBox({spot->voxel + other->offset, spot->voxel + other->offset}, addingColour);
        if (const int facing = directionNamed(ResolvedState(block.state(), true)["facing"]); facing >= 0) {
            const glm::dvec3 middle = glm::dvec3(spot->voxel) + 0.5;
            const glm::dvec3 tip = middle + 0.5 * glm::dvec3(directionSteps[facing]);
            marks.lines.push_back({middle, tip, changingColour, 2.5f, true});
            marks.lines.push_back({tip, tip, changingColour, 8, true});
        }
    }

private:
    bool breaks(const Pointer& pointer) const { return breaks_ != pointer.shift; }
    BrushTip tip() const override { return {BrushTip::Kind::Cube, 0}; }
    Colour colour(const Pointer& pointer) const override { return breaks(pointer) ? removingColour : addingColour; }

    /// Returns the block to place, or air for a mix or invalid text. It is cached, since every frame needs it.
    Block held() const
    {
        if (std::exchange(heldText_, context.options.blocks) != context.options.blocks) {
            const Mix mix = attempt([this] { return context.mix(); }).value_or(Mix());
            held_ = mix.parts().size() == 1 ? mix.parts().front().block : Block();
        }
        return held_;
    }

    std::optional<glm::ivec3> aim(const Pointer& pointer) const override
    {
        if (!breaks(pointer))
            return context.spotFor(held(), pointer).transform([](const ToolContext::Spot& spot) { return spot.voxel; });
        return context.pick(pointer, false).transform([](const RayHit& hit) { return hit.voxel; });
    }

    Edit editOf(const Shape& shape, const Pointer& pressed) const override
    {
        if (breaks(pressed))
            return breakBlocks(shape, context.mask());
        const std::optional<ToolContext::Spot> spot = context.spotFor(held(), pressed);
        // Beds would overlap in a drag, and nobody wants a row of signs.
        const bool goesAlone = spot && (held().name().ends_with("_bed") || hasContents(held()));
        const Shape voxels = goesAlone ? Shape::box({spot->voxel, spot->voxel}) : shape;
        return placeBlocks(voxels, context.mix(), spot ? spot->click : Click(), context.mask(),
                           voxels.bounds().volume() == 1);
    }

    bool breaks_;
    mutable std::string heldText_;
    mutable Block held_;
};

} // namespace

const ToolType placeTool{"place", "&Place", "place", "Place single blocks, as in the game", makeTool<BlockTool, false>,
                         "B"};
const ToolType breakTool{.id = "break",
                         .name = "Brea&k",
                         .icon = "break",
                         .help = "Break single blocks",
                         .make = makeTool<BlockTool, true>,
                         .key = "Shift+B"};

} // namespace terrane
