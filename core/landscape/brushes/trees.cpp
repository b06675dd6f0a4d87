#include "landscape/brush_kernel.hpp"

namespace terrane {
namespace {

TERRANE_MULTIVERSION void changeTreeDensity(const BrushInput& input, Channels& layer)
{
    layer.trees.blend(input.weights, 0, input.stroke.brush.amount);
}

} // namespace

constexpr BrushType treesBrush{.id = "trees",
                               .number = 5,
                               .help = "Grow more or fewer trees",
                               .mode = {"More Trees", "Plant", "plant", "more trees", 70},
                               .opposite = BrushType::Mode{"Fewer Trees", "Clear", "fell", "fewer trees"},
                               .amount = BrushType::Amount::Share,
                               .amountHelp = "From -100 for none to 100 for a dense wood",
                               .effect = BrushType::Effect::Dresses,
                               .apply = sdk::dispatch<changeTreeDensity, const BrushInput&, Channels&>};

} // namespace terrane
