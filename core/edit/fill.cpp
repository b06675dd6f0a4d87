#include "edit/fill.hpp"

namespace terrane {
namespace {

Edit stampShape(std::string label, const Shape& shape, const Mix& mix, const Mask& mask, bool erases)
{
    const Box bounds = shape.bounds().clippedTo(mask.within.value_or(shape.bounds()));
    return {std::move(label), bounds, [=](const Pen& pen) {
                forEachChunk(bounds, pen.world.height(), pen.job, [&](ChunkPos at) {
                    if (const VoxelBits voxels = voxelsToEdit(shape, mask, at, pen.world); !isEmpty(voxels))
                        pen.put(at, {mix.over(voxels, at), erases});
                });
            }};
}

} // namespace

VoxelBits voxelsToEdit(const Shape& shape, const Mask& mask, ChunkPos at, WorldVoxels& world)
{
    VoxelBits voxels = shape.in(at);
    if (const Box limits = world.height().bounds(); !limits.contains(Box::ofChunk(at)))
        keepOnly(voxels, Shape::box(limits).in(at));
    mask.restrict(voxels, at, world);
    return voxels;
}

Edit fillShape(std::string label, const Shape& shape, const Mix& mix, const Mask& mask)
{
    return stampShape(std::move(label), shape, mix, mask, false);
}

Edit restoreShape(const Shape& shape, const Mask& mask)
{
    return stampShape("Restore", shape, Mix(), mask, true);
}

Result<Change> fillBox(World& world, const Box& box, Block block, std::string_view layerName, const JobControl& job)
{
    const Recipe& recipe = world.state().recipe;
    return recipe.height.requireInside(box).and_then([&] {
        return applyEdit({world, *Generator::standIn(recipe), job},
                         fillShape(block.isAir() ? "Clear Box" : "Fill Box", Shape::box(box), Mix(block)), layerName);
    });
}

} // namespace terrane
