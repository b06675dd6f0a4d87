#include "landscape/brush_kernel.hpp"

namespace terrane {
namespace {

TERRANE_MULTIVERSION void paintBiome(const BrushInput& input, Channels& layer)
{
    paintOver(layer.biomes, input.stroke.extra, input.weights, input.layerStrength, input.places.thresholds());
}

TERRANE_MULTIVERSION void paintSurface(const BrushInput& input, Channels& layer)
{
    paintOver(layer.surfaces, input.stroke.extra, input.weights, input.layerStrength, input.places.thresholds());
}

} // namespace

constexpr BrushType biomeBrush{.id = "biome",
                               .number = 3,
                               .help = "Paint a biome",
                               .mode = {"Paint Biome", "Biome", "biome", "paint the biome"},
                               .paint = BrushType::Paint::Biome,
                               .effect = BrushType::Effect::Dresses,
                               .apply = sdk::dispatch<paintBiome, const BrushInput&, Channels&>};

constexpr BrushType surfaceBrush{.id = "surface",
                                 .number = 4,
                                 .help = "Paint the top block of the land",
                                 .mode = {"Paint Surface", "Surface", "paint", "paint the surface"},
                                 .paint = BrushType::Paint::Block,
                                 .effect = BrushType::Effect::Dresses,
                                 .minRadius = 1,
                                 .apply = sdk::dispatch<paintSurface, const BrushInput&, Channels&>};

} // namespace terrane
