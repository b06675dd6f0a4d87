#pragma once

#include "voxel/raycast.hpp"

namespace terrane {

enum class BlockTool : std::uint8_t { Place, Break, Pick };

struct BlockEdit {
    glm::ivec3 voxel;
    Block block;
};

/// What a click writes, if anything. A ray that hits nothing places a block a few metres out in a world with nothing in
/// it to build on.
std::optional<BlockEdit> editForClick(BlockTool tool, const std::optional<RayHit>& hit, const Ray& ray, Block held,
                                      bool worldIsEmpty);

} // namespace terrane
