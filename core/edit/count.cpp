#include "edit/count.hpp"

#include "world/slice.hpp"

#include <terrane/random.hpp>
#include <xxhash.h>

namespace terrane {
namespace {

using sdk::scramble;

std::uint64_t hashOf(int a, int b)
{
    return scramble(std::uint64_t{static_cast<std::uint32_t>(a)} << 32 | static_cast<std::uint32_t>(b));
}

/// The digest is a sum over voxels, so chunks may be added in any order. A voxel's term is the difference of two
/// heights' hashes, so a run of any length costs one term, and where chunk borders cut it does not matter.
void addChunk(BlockCount& count, const Chunk& chunk, ChunkPos at, const Box& box)
{
    if (chunk.isUniform() && chunk.palette().front().isAir())
        return;
    struct Entry {
        std::uint64_t hash;
        std::int64_t voxels;
    };
    std::vector<Entry> entries;
    for (const Block block : chunk.palette())
        entries.push_back({block.isAir() ? 0 : XXH3_64bits(block.state().data(), block.state().size()) | 1, 0});

    const Box local = box.within(at);
    const glm::ivec3 offset = at * chunkSide - box.min;
    for (int z = local.min.z; z <= local.max.z; ++z)
        for (int x = local.min.x; x <= local.max.x; ++x)
            chunk.forEachRun(pillarAt(x, z), [&](int low, int high, std::uint32_t index) {
                low = std::max(low, local.min.y);
                high = std::min(high, local.max.y);
                if (low > high || entries[index].hash == 0)
                    return;
                entries[index].voxels += high - low + 1;
                count.digest += (scramble(entries[index].hash + hashOf(x + offset.x, z + offset.z)) | 1) *
                                (hashOf(1, high + 1 + offset.y) - hashOf(1, low + offset.y));
            });

    for (std::size_t index = 0; index < entries.size(); ++index)
        if (entries[index].voxels > 0)
            count.blocks[chunk.palette()[index].state()] += entries[index].voxels;
}

std::map<std::uint32_t, std::int64_t> countBiomes(const Slice& slice, const Box& box)
{
    constexpr int cellSide = Cells<std::uint16_t>::side;
    std::map<std::uint32_t, std::int64_t> counts;
    const Box columns = Box::ofChunk({slice.position.x, 0, slice.position.z})
                            .clippedTo({{box.min.x, 0, box.min.z}, {box.max.x, 0, box.max.z}});
    auto last = counts.end();
    forEachIn(columns, [&](glm::ivec3 place) {
        for (place.y = box.min.y; place.y <= box.max.y;) {
            const int top = slice.biomeCells.empty() ? box.max.y : std::min(place.y | (cellSide - 1), box.max.y);
            if (const std::uint32_t biome = slice.biomeAt(place); last == counts.end() || last->first != biome)
                last = counts.try_emplace(biome).first;
            last->second += top - place.y + 1;
            place.y = top + 1;
        }
    });
    return counts;
}

} // namespace

Result<BlockCount> countBlocks(const Generator& generator, WorldReader& reader, const Box& box,
                               const Executor& executor, const Progress& progress)
{
    if (const Result<> inside = generator.recipe().height.requireInside(box); !inside)
        return std::unexpected(inside.error());
    const Box chunks = box.chunks();
    const std::int64_t columns = std::int64_t{chunks.size().x} * chunks.size().z;
    if (columns > maxColumnsInCount)
        return failure(ErrorCode::TooLarge,
                       "the box covers {} columns of 32 x 32, and one count may cover {}; count it in parts", columns,
                       maxColumnsInCount);

    BlockCount total{.blocks = {},
                     .digest = scramble(hashOf(box.size().x, box.size().z) + static_cast<std::uint64_t>(box.size().y))};
    std::mutex mutex;
    const auto countColumn = [&](std::size_t index) {
        const std::div_t place = std::div(static_cast<int>(index), chunks.size().x);
        const ColumnPos column{chunks.min.x + place.rem, chunks.min.z + place.quot};
        const Slice slice = Slice::read(generator, &reader, column);
        BlockCount part;
        for (int y = chunks.min.y; y <= chunks.max.y; ++y) {
            const ChunkPos at(column.x, y, column.z);
            const Patch& patch = *slice.at(y);
            addChunk(part, patch.blocks, at, box);
            for (const Attachment& attachment : patch.attachments)
                if (box.contains(at * chunkSide + attachment.voxel))
                    ++(attachment.kind == Attachment::Kind::Entity ? part.entities : part.blockEntities);
        }

        const std::map<std::uint32_t, std::int64_t> biomes = countBiomes(slice, box);

        const std::scoped_lock lock(mutex);
        for (const auto& [biome, voxels] : biomes)
            total.biomes[generator.biomes()[biome].id] += voxels;
        total.digest += part.digest;
        total.blockEntities += part.blockEntities;
        total.entities += part.entities;
        for (const auto& [state, voxels] : part.blocks) {
            total.blocks[state] += voxels;
            total.nonAir += voxels;
        }
    };
    return parallelFor(static_cast<std::size_t>(columns), executor, countColumn, progress).transform([&] {
        return std::move(total);
    });
}

} // namespace terrane
