#include "world/compose.hpp"

#include "base/profiler.hpp"
#include "voxel/chunk_builder.hpp"

#include <algorithm>

namespace terrane {
namespace {

std::span<const ChunkEdit> editsAt(std::span<const ChunkEdit> edits, int chunkY)
{
    return std::ranges::equal_range(edits, chunkY, {}, &ChunkEdit::chunkY);
}

void addEntityPlaces(std::vector<glm::vec3>& places, std::span<const Attachment> attachments, int bottom)
{
    // The position stays inside its voxel, which decides whether an edit covers the entity.
    for (const Attachment& attachment : attachments)
        if (attachment.kind == Attachment::Kind::Entity)
            places.emplace_back(glm::dvec3(attachment.voxel + glm::ivec3(0, bottom, 0)) + 0.5 +
                                0.99 * attachment.offset);
}

std::vector<glm::vec3> entityPlacesWith(const Column& generated, const ColumnEdits& edits)
{
    std::vector places(std::from_range, generated.entities());
    for (const ChunkEdit& edit : edits.edits) {
        const Patch& patch = *edits.patches.at(edit);
        std::erase_if(places, [&](glm::vec3 place) {
            const glm::ivec3 voxel(glm::floor(place));
            return chunkOf(voxel.y) == edit.chunkY && patch.blocks.at(voxel & (chunkSide - 1)) != Block::unwritten();
        });
        addEntityPlaces(places, patch.attachments, edit.chunkY * chunkSide);
    }
    return places;
}

} // namespace

Chunk composeChunk(Chunk generated, int chunkY, const ColumnEdits& edits)
{
    const auto here = editsAt(edits.edits, chunkY);
    if (here.empty())
        return generated;
    ChunkBuilder builder(std::move(generated));
    for (const ChunkEdit& edit : here)
        builder.overlay(edits.patches.at(edit)->blocks);
    return std::move(builder).finish();
}

Patch composePatch(int chunkY, const ColumnEdits& edits, Patch base)
{
    for (const ChunkEdit& edit : editsAt(edits.edits, chunkY))
        base.overlay(*edits.patches.at(edit));
    return base;
}

Patch takePatch(Tile& tile, int chunkY)
{
    Patch patch{std::move(tile.chunks[chunkY - tile.firstChunk])};
    for (const Attachment& attachment : tile.attachments)
        if (chunkOf(attachment.voxel.y) == chunkY)
            patch.attachments.emplace_back(attachment).voxel.y = withinChunk(attachment.voxel.y);
    return patch;
}

void cutAbove(ColumnEdits& edits, int ceiling, HeightRange height)
{
    for (int y = std::max(chunkOf(ceiling + 1), height.firstChunk()); y <= chunkOf(height.max); ++y) {
        const int lowest = std::max(ceiling + 1 - y * chunkSide, 0);
        const BlobId blob = std::numeric_limits<BlobId>::min() + lowest; // No draft's id gets this low.
        VoxelBits cut;
        cut.fill(~0U << lowest);
        edits.patches.emplace(edits.edits.emplace_back(y, blob),
                              std::make_shared<const Patch>(Patch::of(cut, Block())));
    }
    std::ranges::stable_sort(edits.edits, {}, &ChunkEdit::chunkY);
}

void cutInFront(ColumnEdits& edits, const SectionLine& line, ColumnPos position, HeightRange height)
{
    VoxelBits cut{};
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        if (line.isInFront(Area::ofColumn(position).min + glm::ivec2(pillar % chunkSide, pillar / chunkSide)))
            cut[pillar] = ~0U;
    if (isEmpty(cut))
        return;
    const auto patch = std::make_shared<const Patch>(Patch::of(cut, Block()));
    const std::uint64_t mask = digestOf({reinterpret_cast<const char*>(cut.data()), sizeof(cut)});
    for (int y = height.firstChunk(); y <= chunkOf(height.max); ++y)
        edits.patches.emplace(
            edits.edits.emplace_back(ChunkEdit{y, std::numeric_limits<BlobId>::min() + chunkSide, 0, {}, mask}), patch);
    std::ranges::stable_sort(edits.edits, {}, &ChunkEdit::chunkY);
}

ComposedColumn ComposedColumn::from(Tile tile, const BlockLooks& looks)
{
    const ProfileScope scope(Zone::Compose);
    std::vector<std::shared_ptr<const Section>> sections;
    sections.reserve(tile.chunks.size());
    for (Chunk& chunk : tile.chunks) {
        const bool repeats = !sections.empty() && chunk.isUniform() &&
                             std::ranges::equal(chunk.palette(), sections.back()->chunk().palette());
        sections.push_back(repeats ? sections.back() : std::make_shared<Section>(std::move(chunk), looks));
    }
    Tints tints;
    std::ranges::transform(tile.surfaces, tints.begin(), &Surface::tint);
    std::vector<glm::vec3> entities;
    addEntityPlaces(entities, tile.attachments, 0);
    std::shared_ptr<const BiomeCells> biomeCells;
    std::shared_ptr<const Cells<Colour>> cellTints;
    if (!tile.biomeCells.empty()) {
        biomeCells = std::make_shared<const BiomeCells>(std::move(tile.biomeCells));
        cellTints = std::make_shared<const Cells<Colour>>(
            biomeCells->numbers.converted<Colour>([&](std::uint16_t number) { return biomeCells->tints[number - 1]; }));
    }
    const auto column = std::make_shared<const Column>(tile.firstChunk, std::move(sections), tints, std::move(entities),
                                                       std::move(cellTints));
    const auto levels = std::make_shared<Grounds>();
    std::ranges::transform(tile.surfaces, levels->begin(), [](const Surface& surface) {
        return static_cast<std::int16_t>(std::max(surface.ground, surface.water).value_or(noGround));
    });
    return {column, column, {}, levels, biomeCells};
}

ComposedColumn ComposedColumn::withEdits(const ColumnEdits& newEdits, const BlockLooks& looks) const
{
    if (newEdits.edits == edits)
        return *this;
    const ProfileScope scope(Zone::Compose);
    std::vector<std::shared_ptr<const Section>> sections;
    for (int y = generated->firstChunk(); y <= generated->lastChunk(); ++y) {
        const auto here = editsAt(newEdits.edits, y);
        if (std::ranges::equal(here, editsAt(edits, y)))
            sections.push_back(edited->sharedSection(y));
        else if (here.empty())
            sections.push_back(generated->sharedSection(y));
        else
            sections.push_back(
                std::make_shared<Section>(composeChunk(generated->section(y).chunk(), y, newEdits), looks));
    }
    return {generated,
            std::make_shared<const Column>(generated->firstChunk(), std::move(sections), generated->tints(),
                                           entityPlacesWith(*generated, newEdits), generated->cellTints()),
            newEdits.edits, levels, biomeCells};
}

} // namespace terrane
