#include "export/chunk_merge.hpp"

#include <algorithm>

namespace terrane {
namespace {

std::vector<std::pair<glm::ivec3, Attachment>> attachmentsWithin(const Slice& slice, const Box& box)
{
    std::vector<std::pair<glm::ivec3, Attachment>> found;
    slice.forEachAttachment([&](glm::ivec3 voxel, const Attachment& attachment) {
        if (box.contains(voxel))
            found.emplace_back(voxel, attachment);
    });
    return found;
}

int labelOf(const AnvilChunk& chunk)
{
    return chunk.dataVersion > 0 ? chunk.dataVersion : dataVersions::java112;
}

} // namespace

ChunkMerger::ChunkMerger(ExportJob& job, int dataVersion, bool isOverworld)
    : job_(job),
      untouched_(job.generator.under(std::make_shared<Landscape>())),
      terms_(job, true),
      biomes_(vanillaBiomesOf(job)),
      dataVersion_(dataVersion),
      isOverworld_(isOverworld)
{
}

ChunkMerger::Column ChunkMerger::columnAt(ColumnPos position) const
{
    return {Slice::of(position, orAbort(untouched_->tile({position}, job_.control.stop)), {}),
            job_.wholeSlice(position)};
}

std::vector<bool> ChunkMerger::differencesIn(const Column& column, glm::ivec3 corner) const
{
    const Chunk& before = column.before.at(chunkOf(corner.y))->blocks;
    const Chunk& now = column.now.at(chunkOf(corner.y))->blocks;
    const CubeIndices old = indicesOfCube(before, corner);
    const CubeIndices fresh = indicesOfCube(now, corner);
    std::vector<bool> differs;
    for (int cell = 0; cell < cubeVolume; ++cell)
        if (before.palette()[old[cell]] != now.palette()[fresh[cell]] &&
            job_.box.contains(corner +
                              glm::ivec3(cell % cubeSide, cell / (cubeSide * cubeSide), cell / cubeSide % cubeSide))) {
            differs.resize(cubeVolume);
            differs[cell] = true;
        }
    return differs;
}

bool ChunkMerger::repaints(const Column& column, const Box& quarter, std::size_t cell) const
{
    const int pillar = pillarOfBiomeCell(quarter, cell);
    return column.before.surfaces[pillar].biome != column.now.surfaces[pillar].biome &&
           job_.box.contains(Box::ofChunk(column.now.placeOf(0)).min * glm::ivec3(1, 0, 1) +
                             glm::ivec3(pillar % chunkSide, job_.box.min.y, pillar / chunkSide));
}

bool ChunkMerger::touches(const Column& column, const Box& quarter) const
{
    for (glm::ivec3 corner = quarter.min & ~15; corner.y <= quarter.max.y; corner.y += cubeSide)
        if (!differencesIn(column, corner).empty())
            return true;
    const Box part = quarter.clippedTo(job_.box);
    return std::ranges::any_of(std::views::iota(0U, 16U),
                               [&](std::size_t cell) { return repaints(column, quarter, cell); }) ||
           (!part.empty() && attachmentsWithin(column.before, part) != attachmentsWithin(column.now, part));
}

/// A data pack may have changed it, and the chunk then has a section for all of it.
HeightRange ChunkMerger::heightOf(const AnvilChunk& chunk) const
{
    HeightRange height = chunk.hasFlatLayout && isOverworld_ ? HeightRange{-64, 319} : HeightRange{0, 255};
    for (const AnvilChunk::Section& section : chunk.sections)
        if (section.hasBlocks())
            height = {std::min(height.min, cubeSide * section.y),
                      std::max(height.max, cubeSide * section.y + cubeSide - 1)};
    return height;
}

void ChunkMerger::repaint(SectionChange& section, const Column& column, const AnvilChunk& chunk, glm::ivec3 corner)
{
    for (std::size_t cell = 0; cell < 64; ++cell)
        if (const Box cube{corner, corner}; repaints(column, cube, cell)) {
            std::array<std::uint8_t, 64>& cells =
                section.biomes ? *section.biomes : section.biomes.emplace(chunk.biomesIn(section.y));
            cells[cell] = biomes_[column.now.surfaces[pillarOfBiomeCell(cube, cell)].biome];
        }
    if (section.biomes && !chunk.hasFlatLayout) {
        job_.warn("painted biomes are left out of chunks from before Minecraft 1.18");
        section.biomes.reset();
    }
}

std::optional<SectionChange> ChunkMerger::changeOf(const Column& column, const AnvilChunk& chunk, glm::ivec3 corner)
{
    const std::vector<bool> differs = differencesIn(column, corner);
    if (const HeightRange height = heightOf(chunk); corner.y < height.min || corner.y > height.max) {
        const std::string ranges = std::format("the height runs from {} to {} here, and from {} to {} in the save",
                                               job_.box.min.y, job_.box.max.y, height.min, height.max);
        if (!differs.empty() && !job_.request.clips)
            abortWith("{}, and there are edits outside that; remove them, or give --clip", ranges);
        if (!differs.empty())
            job_.warn(ranges + ", so the edits outside that are left out");
        return std::nullopt;
    }
    SectionChange section;
    section.y = corner.y >> 4;
    if (!differs.empty()) {
        section = sectionOf(column.now.at(chunkOf(corner.y)), corner, terms_, labelOf(chunk));
        section.indices.resize(cubeVolume);
        std::set<std::uint16_t> used;
        for (int cell = 0; cell < cubeVolume; ++cell)
            used.insert(section.indices[cell] = differs[cell] ? section.indices[cell] : SectionChange::unchanged);
        used.erase(SectionChange::unchanged);
        for (const std::uint16_t index : used)
            if (chunk.isLegacy() && !legacyBlockOf(section.palette[index]->text()))
                job_.warn("blocks that Minecraft 1.12 lacks become stone", section.palette[index]->name);
    }
    repaint(section, column, chunk, corner);
    // A new chunk gets all of its sections, which other programs expect.
    if (section.palette.empty() && chunk.sections.empty() && chunk.hasFlatLayout)
        section.palette = {&terms_.stateOf(Block(), 0, labelOf(chunk))};
    return section.palette.empty() && !section.biomes ? std::nullopt : std::optional(std::move(section));
}

void ChunkMerger::addAttachments(ChunkChange& change, const Column& column, const AnvilChunk& chunk, const Box& quarter)
{
    const Box part = quarter.clippedTo(job_.box).clippedTo(heightOf(chunk).bounds());
    chunk.blockEntities.forEachItem([&](nbt::Tag entry) {
        if (const auto place = entry.triple(); !place || !part.contains(std::make_from_tuple<glm::ivec3>(*place)))
            change.blockEntities.emplace_back(entry.payload());
    });
    for (const auto& [voxel, attachment] : attachmentsWithin(column.now, part))
        addAttachment(change, voxel, attachment, terms_, labelOf(chunk));
}

std::string ChunkMerger::merged(const Column& column, const Box& quarter, std::string_view stored)
{
    const std::string blank = blankChunk(quarter.min.x >> 4, quarter.min.z >> 4, dataVersion_);
    const AnvilChunk chunk(stored.empty() ? blank : stored);
    ChunkChange change;
    for (glm::ivec3 corner = quarter.min & ~15; corner.y <= quarter.max.y; corner.y += cubeSide)
        if (std::optional<SectionChange> section = changeOf(column, chunk, corner))
            change.sections.push_back(*std::move(section));
    addAttachments(change, column, chunk, quarter);
    return rewriteChunk(chunk, change);
}

} // namespace terrane
