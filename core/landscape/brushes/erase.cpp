#include "landscape/brush_kernel.hpp"

namespace terrane {
namespace {

TERRANE_MULTIVERSION void eraseLayer(const BrushInput& input, Channels& layer)
{
    layer.ground.blend(input.weights, 1, 0);
    layer.trees.blend(input.weights, 1, 0);
    if (input.guides.paints())
        for (Paints* paints : {&layer.biomes, &layer.surfaces})
            paintOver(*paints, 0, input.weights, 1, input.places.thresholds());
}

} // namespace

constexpr BrushType eraseBrush{.id = "erase",
                               .number = 6,
                               .help = "Fade out the strokes of a landscape layer",
                               .mode = {"Erase Landscape", "Erase", "erase", "erase the layer's strokes"},
                               .erases = true,
                               .apply = sdk::dispatch<eraseLayer, const BrushInput&, Channels&>};

} // namespace terrane
