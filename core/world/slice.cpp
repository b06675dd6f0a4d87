#include "world/slice.hpp"

#include "voxel/chunk_builder.hpp"
#include "voxel/collision.hpp"

#include <ranges>

namespace terrane {

Slice Slice::of(ColumnPos position, Tile tile, const ColumnEdits& edits)
{
    Slice slice{
        position, tile.firstChunk, {}, std::move(tile.surfaces), std::move(tile.warnings), std::move(tile.biomeCells)};
    for (int y = tile.firstChunk; y < tile.firstChunk + std::ssize(tile.chunks); ++y)
        slice.patches.push_back(composePatch(y, edits, takePatch(tile, y)));
    return slice;
}

Slice Slice::read(const Generator& generator, WorldReader* reader, ColumnPos position, const std::stop_token& stop)
{
    Result<Tile> tile = generator.tile({position}, stop);
    if (stop.stop_requested()) // The tile may be incomplete.
        throwError(ErrorCode::Cancelled, "it was cancelled");
    Tile land = valueOrThrow(std::move(tile));
    return of(position, std::move(land), reader ? valueOrThrow(reader->editsIn(position, generator)) : ColumnEdits());
}

const Patch* Slice::at(int chunkY) const
{
    return chunkY >= firstChunk && chunkY - firstChunk < std::ssize(patches) ? &patches[chunkY - firstChunk] : nullptr;
}

std::uint32_t Slice::biomeAt(glm::ivec3 voxel) const
{
    return biomeCells.at({withinChunk(voxel.x), voxel.y, withinChunk(voxel.z)})
        .value_or(surfaces[pillarOf(voxel)].biome);
}

Colour Slice::tintAt(glm::ivec3 voxel) const
{
    const std::optional<std::uint32_t> own = biomeCells.at({withinChunk(voxel.x), voxel.y, withinChunk(voxel.z)});
    return own ? biomeCells.tints[*own] : surfaces[pillarOf(voxel)].tint;
}

void Slice::clipTo(const Box& box)
{
    for (std::size_t index = 0; index < patches.size(); ++index) {
        const ChunkPos place = placeOf(index);
        if (!box.chunks().contains(place)) {
            patches[index] = {Chunk()};
        } else if (!box.contains(Box::ofChunk(place))) {
            ChunkBuilder outside;
            outside.fill(box.within(place), Block::unwritten());
            patches[index].overlay({std::move(outside).finish()});
        }
    }
}

void Slice::forEachAttachment(const std::function<void(glm::ivec3, const Attachment&)>& visit) const
{
    for (std::size_t index = 0; index < patches.size(); ++index)
        for (const Attachment& attachment : patches[index].attachments)
            visit(placeOf(index) * chunkSide + attachment.voxel, attachment);
}

std::optional<glm::ivec3> Slice::findPlaceToStand(glm::ivec3 wanted, const Box& within, const BlockLooks& looks) const
{
    constexpr glm::ivec3 up(0, 1, 0);
    const auto blockAt = [&](glm::ivec3 voxel) {
        const Patch* patch = at(chunkOf(voxel.y));
        return patch ? patch->blocks.at(voxel & (chunkSide - 1)) : Block();
    };
    const auto isClear = [&](glm::ivec3 voxel) {
        const Block block = blockAt(voxel);
        return collisionOf(block, looks.of(block)).empty() && !block.name().ends_with("fire");
    };
    std::vector<glm::ivec3> pillars;
    forEachIn(Box::ofChunk({position.x, 0, position.z})
                  .clippedTo({{within.min.x, 0, within.min.z}, {within.max.x, 0, within.max.z}}),
              [&](glm::ivec3 place) { pillars.push_back(place); });
    std::ranges::stable_sort(
        pillars, {}, [&](glm::ivec3 place) { return std::abs(place.x - wanted.x) + std::abs(place.z - wanted.z); });
    for (glm::ivec3 place : pillars)
        for (place.y = within.max.y; place.y >= within.min.y; --place.y) {
            const BlockLook look = looks.of(blockAt(place));
            if (look.hasBulk() && !look.vegetation) {
                if (isLava(blockAt(place)) || !isClear(place + up) || !isClear(place + 2 * up))
                    break;
                return place + up;
            }
            if (at(chunkOf(place.y))->blocks.palette().size() == 1)
                place.y &= -chunkSide;
        }
    return std::nullopt;
}

Tile Slice::toTile() const
{
    return {firstChunk, {std::from_range, patches | std::views::transform(&Patch::blocks)}, surfaces, {}, {},
            biomeCells};
}

std::size_t Slice::bytes() const
{
    std::size_t total = std::span(surfaces).size_bytes() + std::span(patches).size_bytes() +
                        std::span(biomeCells.numbers.values).size_bytes();
    for (const Patch& patch : patches) {
        total += patch.blocks.planes().size_bytes() + patch.blocks.palette().size_bytes();
        for (const Attachment& attachment : patch.attachments)
            total += sizeof(attachment) + attachment.nbt.size();
    }
    return total;
}

void forEachColumnIn(const Box& box, const JobControl& job, const std::function<void(std::size_t, ColumnPos)>& work)
{
    const Box chunks = box.chunks();
    const std::size_t width = chunks.size().x;
    const auto workOn = [&](std::size_t number) {
        work(number,
             {chunks.min.x + static_cast<int>(number % width), chunks.min.z + static_cast<int>(number / width)});
    };
    valueOrThrow(parallelFor(width * chunks.size().z, job.executor, workOn, [&](double done) { job.report(done); }));
}

} // namespace terrane
