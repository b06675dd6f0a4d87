#include "world/layer.hpp"

namespace terrane {

constexpr LayerKind voxelLayers{.id = "voxels",
                                .adjective = "voxel",
                                .contents = "blocks",
                                .defaultName = "Layer",
                                .icon = "box",
                                .addIcon = "plus",
                                .addHelp = "Add a layer for blocks",
                                .storage = LayerKind::Storage::Chunks};

} // namespace terrane
