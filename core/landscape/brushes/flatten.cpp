#include "landscape/brush_kernel.hpp"

namespace terrane {
namespace {

TERRANE_MULTIVERSION void flattenGround(const BrushInput& input, Channels& layer)
{
    layer.ground.blend(input.weights, 0, middleOfVoxel(input.stroke.brush.amount));
}

} // namespace

constexpr BrushType flattenBrush{.id = "flatten",
                                 .number = 1,
                                 .help = "Level the land",
                                 .mode = {"Flatten Land", "Flatten", "flatten", "flatten"},
                                 .amount = BrushType::Amount::Level,
                                 .amountHelp = "The y of the ground at its centre",
                                 .apply = flattenGround};

} // namespace terrane
