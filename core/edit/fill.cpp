#include "edit/fill.hpp"

#include "voxel/mix_pattern.hpp"

namespace terrane {
namespace {

Edit stampShape(std::string label, const Shape& shape, const Mix& mix, const Mask& mask, bool erases)
{
    const Box bounds = shape.bounds().clippedTo(mask.within.value_or(shape.bounds()));
    return {std::move(label), bounds, [=](const EditTarget& target) {
                const MixPattern pattern(mix);
                forEachChunk(bounds, target.world.height(), target.job, [&](ChunkPos at) {
                    if (const VoxelBits voxels = voxelsToEdit(shape, mask, at, target.world); !isEmpty(voxels))
                        target.put(at, {{pattern.over(voxels, at)}, erases});
                });
            }};
}

/// Returns the y of the first opaque block under `y`.
std::optional<int> groundBelow(const Column& column, int pillar, int y)
{
    for (int chunkY = chunkOf(y - 1); chunkY >= chunkOf(y - 1 - maxFoundationDepth); --chunkY)
        if (const std::uint32_t solid = column.section(chunkY).bits(Form::Opaque)[pillar] &
                                        bitRange(0, std::min(y - 1 - chunkY * chunkSide, chunkSide - 1)))
            return chunkY * chunkSide + std::bit_width(solid) - 1;
    return std::nullopt;
}

void addFoundation(VoxelBits& bits, const Shape& shape, ChunkPos at, WorldVoxels& world)
{
    const int base = shape.bounds().min.y;
    const int high = std::min(base - 1 - at.y * chunkSide, chunkSide - 1);
    if (high < 0)
        return;
    const VoxelBits footprint = shape.in({at.x, chunkOf(base), at.z});
    if (isEmpty(footprint))
        return;
    const auto column = world.column({at.x, at.z});
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        if ((footprint[pillar] >> withinChunk(base) & 1) == 0)
            continue;
        const std::optional<int> ground = groundBelow(*column, pillar, base);
        if (const int low = std::max(ground.value_or(base) + 1 - at.y * chunkSide, 0);
            low <= high && ground >= base - 1 - maxFoundationDepth)
            bits[pillar] |= bitRange(low, high);
    }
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
    // Digging, and repainting what is there, build nothing.
    const bool builds =
        !std::ranges::all_of(mix.parts(), &Block::isAir, &Mix::Part::block) && (mask.onlyAir || !mask.readsWorld());
    return stampShape(std::move(label), shape, mix, mask, false).whole(builds).about(mix.summary());
}

Edit fillShapeOnGround(std::string label, const Shape& shape, const Mix& mix, const Mask& mask)
{
    const Box bounds = shape.bounds().joinedWith(shape.bounds().movedBy({0, -maxFoundationDepth, 0}));
    const auto draw = [=](const EditTarget& target) {
        const Shape withFoundation(bounds, [&](ChunkPos at, VoxelBits& bits) {
            bits = shape.in(at);
            addFoundation(bits, shape, at, target.world);
        });
        fillShape({}, withFoundation, mix, mask).draw(target);
    };
    return {.label = std::move(label),
            .bounds = bounds,
            .draw = draw,
            .staysWhole = true,
            .subject = mix.summary(),
            .place = glm::floor(shape.bounds().centre())};
}

Edit restoreShape(const Shape& shape, const Mask& mask)
{
    return stampShape("Restore", shape, Mix(), mask, true);
}

} // namespace terrane
