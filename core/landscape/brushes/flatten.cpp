#include "landscape/brush_kernel.hpp"

namespace terrane {
namespace {

TERRANE_MULTIVERSION void flattenGround(const BrushInput& input, Channels& layer)
{
    // Where the weight is 1, none of the ground beneath is kept, and the lift alone sets the level.
    layer.ground.blend(input.weights, 0, middleOfVoxel(input.stroke.brush.amount));
}

} // namespace

constexpr BrushType flattenBrush{
    .id = "flatten",
    .number = 1,
    .help = "Level the land",
    .mode = {.label = "Flatten Land", .button = "Flatten", .icon = "flatten", .hint = "flatten"},
    .amount = BrushType::Amount::Level,
    .amountHelp = "The y of the ground at its centre",
    .apply = sdk::dispatch<flattenGround, const BrushInput&, Channels&>};

} // namespace terrane
