#include "edit/mask.hpp"

#include "edit/shape.hpp"

#include <algorithm>

namespace terrane {
namespace {

/// The top of a slice counts as surface, since it shows as one.
VoxelBits surfaceOf(const Neighbourhood& around, int chunkY, std::optional<int> ceiling)
{
    const std::uint32_t sliced = ceiling && chunkOf(*ceiling) == chunkY ? 1U << withinChunk(*ceiling) : 0;
    const auto opaque = [&](int x, int z, int y) {
        return around.at(chunkOf(x), chunkOf(z))
            .section(y)
            .bits(Form::Opaque)[pillarAt(withinChunk(x), withinChunk(z))];
    };
    const Section& section = around.centre().section(chunkY);
    VoxelBits surface{};
    for (int z = 0; z < chunkSide; ++z)
        for (int x = 0; x < chunkSide; ++x) {
            const int pillar = pillarAt(x, z);
            const std::uint32_t here = section.bits(Form::Opaque)[pillar];
            const std::uint32_t buried = opaque(x - 1, z, chunkY) & opaque(x + 1, z, chunkY) &
                                         opaque(x, z - 1, chunkY) & opaque(x, z + 1, chunkY) &
                                         (here >> 1 | opaque(x, z, chunkY + 1) << 31) &
                                         (here << 1 | opaque(x, z, chunkY - 1) >> 31);
            surface[pillar] = (here | section.bits(Form::Cutout)[pillar] | section.bits(Form::Glass)[pillar] |
                               section.bits(Form::Shaped)[pillar]) &
                              (~buried | sliced);
        }
    return surface;
}

void keepWhere(const MaskExpression& where, VoxelBits& voxels, ChunkPos at, WorldVoxels& world)
{
    using enum MaskTerm::Kind;
    LandReader land = world.generator().land().reader(1);
    Sites sites(land, TileRequest{{at.x, at.z}}.lattice().places());
    const auto column = where.uses(Block) ? world.column({at.x, at.z}) : nullptr;
    const bool variesWithHeight = where.uses(Height) || where.uses(Block) || where.uses(Underwater);
    std::vector<float> weights;
    for (std::uint32_t levels = std::ranges::fold_left(voxels, 0U, std::bit_or()); levels != 0; levels &= levels - 1) {
        const int y = std::countr_zero(levels);
        Sites::Slice& slice = sites.slice.emplace(at.y * chunkSide + y, std::vector<terrane::Block>(chunkArea));
        for (int pillar = 0; column && pillar < chunkArea; ++pillar)
            slice.blocks[pillar] = column->section(at.y).chunk().at({pillar % chunkSide, y, pillar / chunkSide});
        if (weights.empty() || variesWithHeight)
            weights = world.generator().landscape().weights(&where, world.layer(), sites);
        const std::vector<bool> chosen = sites.chosenBy(weights);
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            voxels[pillar] &= ~(std::uint32_t{!chosen[pillar]} << y);
    }
}

} // namespace

void Mask::restrict(VoxelBits& voxels, ChunkPos at, WorldVoxels& world) const
{
    if (within)
        keepOnly(voxels, Shape::box(*within).in(at));
    if (const Box chunk = Box::ofChunk(at); ceiling && *ceiling < chunk.max.y)
        keepOnly(voxels, Shape::box({chunk.min, {chunk.max.x, *ceiling, chunk.max.z}}).in(at));
    if (where && !isEmpty(voxels))
        keepWhere(*where, voxels, at, world);
    if ((!blocks && !onlyAir && !onlySurface) || isEmpty(voxels))
        return;
    const auto column = world.column({at.x, at.z});
    if (blocks || onlyAir)
        keepOnly(voxels, column->section(at.y).chunk().where([&](Block block) {
            return (!blocks || blocks->matches(block)) && (!onlyAir || block.isAir());
        }));
    if (onlySurface && !isEmpty(voxels))
        keepOnly(voxels, surfaceOf(world.around(at), at.y, ceiling));
}

} // namespace terrane
