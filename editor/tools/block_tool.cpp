#include "tools/block_tool.hpp"

namespace terrane {

std::optional<BlockEdit> editForClick(BlockTool tool, const std::optional<RayHit>& hit, const Ray& ray, Block held,
                                      bool worldIsEmpty)
{
    constexpr double armsLength = 8;
    if (tool == BlockTool::Break && hit)
        return BlockEdit{hit->voxel, Block()};
    if (tool != BlockTool::Place)
        return std::nullopt;
    if (hit)
        return BlockEdit{hit->form == Form::Plant ? hit->voxel : hit->voxel + hit->normal, held};
    if (worldIsEmpty)
        return BlockEdit{glm::floor(ray.origin + ray.direction * armsLength), held};
    return std::nullopt;
}

} // namespace terrane
