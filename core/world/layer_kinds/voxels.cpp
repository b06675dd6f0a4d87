#include "landscape/options.hpp"
#include "world/layer.hpp"

namespace terrane {

constexpr LayerKind voxelLayers{.id = "voxels",
                                .adjective = "voxel",
                                .contents = "blocks",
                                .defaultName = "Layer",
                                .icon = "box",
                                .addHelp = "Whatever you place, fill or paste",
                                .settings = [] { return SettingSpecs{maskSetting()}; }};

} // namespace terrane
