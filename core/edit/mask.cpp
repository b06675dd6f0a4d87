#include "edit/mask.hpp"

#include "edit/shape.hpp"
#include "formats/joins.hpp"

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

} // namespace

Result<BlockFilter> BlockFilter::parse(std::string_view text, const IsOwnBlock& isOwn)
{
    return attempt([&] {
        const std::vector<std::string_view> items = splitBlockList(text);
        if (items.empty() || items.size() > Mix::maxParts)
            throwError(ErrorCode::Invalid, "name the blocks to look for: up to {}, such as stone, dirt", Mix::maxParts);
        BlockFilter filter;
        for (const std::string_view item : items)
            filter.blocks_.push_back(valueOrThrow(parseTypedBlock(item, isOwn)));
        return filter;
    });
}

bool BlockFilter::matches(Block block) const
{
    return std::ranges::any_of(blocks_, [&](Block wanted) {
        if (wanted == Block())
            return block.isAir();
        if (wanted.name() != block.name())
            return false;
        // A state that leaves a property out has its default.
        const ResolvedState facts(block.state(), true);
        return std::ranges::all_of(wanted.properties(),
                                   [&](const auto& entry) { return facts[entry.first] == entry.second; });
    });
}

void Mask::restrict(VoxelBits& voxels, ChunkPos at, WorldVoxels& world) const
{
    if (within)
        keepOnly(voxels, Shape::box(*within).in(at));
    if (const Box chunk = Box::ofChunk(at); ceiling && *ceiling < chunk.max.y)
        keepOnly(voxels, Shape::box({chunk.min, {chunk.max.x, *ceiling, chunk.max.z}}).in(at));
    if (!readsWorld() || isEmpty(voxels))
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
