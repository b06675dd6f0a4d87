#include "landscape/course.hpp"
#include "world/layer.hpp"

namespace terrane {
namespace {

SettingSpecs courseLayerSettings()
{
    return {maskSetting()};
}

} // namespace

constexpr LayerKind waterLayers{.id = "water",
                                .adjective = "water",
                                .contents = "lakes and rivers",
                                .defaultName = "Water",
                                .icon = "river",
                                .addHelp = "Lakes and rivers",
                                .settings = courseLayerSettings};

constexpr LayerKind pathLayers{.id = "paths",
                               .adjective = "paths",
                               .contents = "roads, walls and tunnels",
                               .defaultName = "Paths",
                               .icon = "road",
                               .addHelp = "Roads, walls and tunnels",
                               .settings = courseLayerSettings};

const LayerKind& layerKindOf(const CourseKind& kind)
{
    return kind.isWater() ? waterLayers : pathLayers;
}

} // namespace terrane
