#include "export/chunk_merge.hpp"

#include "export/whole_chunk.hpp"
#include "formats/vanilla_biomes.hpp"

#include <ranges>

namespace terrane {
namespace {

/// Returns the NBT of the stored entities that the edits have not removed.
std::vector<std::string> remainingEntities(nbt::Tag list, const ColumnChanges& changes, const Box& part)
{
    std::multiset<std::string_view> removed;
    for (const auto& [voxel, entity] : changes.removed)
        if (part.contains(voxel))
            removed.insert(entity.nbt);
    std::vector<std::string> payloads;
    list.forEachItem([&](nbt::Tag entity) {
        if (const auto found = removed.find(withoutPosition(entity)); found != removed.end())
            removed.erase(found);
        else
            payloads.emplace_back(entity.payload());
    });
    return payloads;
}

/// The game looks again for beds, workstations and portals only in sections that are not marked valid.
std::string withStaleSections(std::string_view stored, std::span<const SectionChange> changes)
{
    nbt::Value root(nbt::Tag::checkedRootOf(stored));
    nbt::Value* sections = (root["Data"] ? *root.find("Data") : root).find("Sections");
    bool isChanged = false;
    for (const SectionChange& change : changes)
        if (nbt::Value* section = sections ? sections->find(std::to_string(change.y)) : nullptr;
            section != nullptr && !change.palette.empty()) {
            section->set("Valid", nbt::Value::byte(0));
            isChanged = true;
        }
    return isChanged ? root.file() : std::string();
}

} // namespace

Box ChunkMerger::partWithin(const ColumnChanges& changes, const AnvilChunk& chunk, const Box& quarter)
{
    HeightRange height = chunk.dataVersion < dataVersions::entityRegions ? HeightRange{0, 255} : height_;
    if (!chunk.hasFlatLayout && height == HeightRange())
        height = {0, 255};
    for (const AnvilChunk::Section& section : chunk.sections)
        if (section.hasBlocks())
            height = {std::min(height.min, cubeSide * section.y),
                      std::max(height.max, cubeSide * section.y + cubeSide - 1)};

    for (const Box& outside : {Box{quarter.min, {quarter.max.x, height.min - 1, quarter.max.z}},
                               Box{{quarter.min.x, height.max + 1, quarter.min.z}, quarter.max}})
        if (changes.changesBlocks(outside) || changes.changesEntities(outside)) {
            const std::string ranges = std::format("the height runs from {} to {} here, and from {} to {} in the save",
                                                   job_.box.min.y, job_.box.max.y, height.min, height.max);
            if (!job_.request.clips)
                throwError(ErrorCode::OutOfRange,
                           "{}, and there are edits outside that, near x = {}, z = {}; remove them", ranges,
                           quarter.min.x + cubeSide / 2, quarter.min.z + cubeSide / 2);
            job_.warn(ranges + ", so the edits outside that are left out");
        }
    return {{quarter.min.x, height.min, quarter.min.z}, {quarter.max.x, height.max, quarter.max.z}};
}

void ChunkMerger::repaint(SectionChange& section, const ColumnChanges& changes, const AnvilChunk& chunk,
                          const Box& quarter)
{
    const std::array<std::string_view, 64> old = chunk.biomeIdsIn(section.y);
    for (std::size_t cell = 0; cell < old.size(); ++cell) {
        const glm::ivec3 place = middleOfBiomeCell(quarter, cell);
        const std::string& painted = changes.biomes[pillarOf(place)];
        if (painted.empty() || painted == old[cell] || (isCaveBiome(old[cell]) && !isCaveBiome(painted)))
            continue;
        // A data pack's biome that differs from the surface's is assumed to be a cave biome.
        const int ground = changes.blocks.surfaces[pillarOf(place)].ground.value_or(quarter.min.y);
        if (vanillaName(old[cell]).empty() && section.y < ground >> 4 &&
            old[cell] != chunk.biomeIdsIn(ground >> 4)[cell % 16 + 16 * static_cast<std::size_t>((ground & 15) / 4)])
            continue;
        (section.biomes ? *section.biomes : section.biomes.emplace())[cell] =
            converter_.biomeFor(painted, chunk.effectiveVersion(), {place.x, ground, place.z});
    }
}

std::vector<std::string> ChunkMerger::mergedBlockEntities(const Slice& slice, const AnvilChunk& chunk, const Box& part)
{
    std::vector<std::string> payloads;
    chunk.blockEntities.forEachItem([&](nbt::Tag entry) {
        const auto voxel =
            entry.triple().transform([](const auto& place) { return std::make_from_tuple<glm::ivec3>(place); });
        const Patch* patch = voxel && part.contains(*voxel) ? slice.at(chunkOf(voxel->y)) : nullptr;
        if (patch == nullptr || patch->blocks.at(voxel.value_or(glm::ivec3()) & (chunkSide - 1)) == Block::unwritten())
            payloads.emplace_back(entry.payload());
    });
    payloads.append_range(blockEntityPayloads(slice, part, converter_, chunk.effectiveVersion()));
    return payloads;
}

ChunkChange ChunkMerger::blockChange(const ColumnChanges& changes, const AnvilChunk& chunk, const Box& part,
                                     std::deque<StateText>& states)
{
    const Slice& slice = changes.blocks;
    // The generator renames blocks from before 1.14, so those must be converted back.
    const auto isNative = [&](Block block) {
        return chunk.dataVersion >= dataVersions::java114 && changes.native.contains(block);
    };
    const bool changesBiomes = changes.changesBiomes(part);
    ChunkChange change;
    for (glm::ivec3 corner = part.min; corner.y <= part.max.y; corner.y += cubeSide) {
        SectionChange section;
        section.y = corner.y >> 4;
        if (const Patch* patch = slice.at(chunkOf(corner.y));
            changes.changesBlocks({corner, corner + (cubeSide - 1)})) {
            section = sectionOf(patch, corner, converter_, chunk.effectiveVersion());
            const std::span<const Block> palette = patch->blocks.palette();
            for (const auto& [state, block] : std::views::zip(section.palette, palette))
                if (isNative(block))
                    state = &states.emplace_back(block.state());
            section.indices.resize(cubeVolume);
            for (std::uint16_t& index : section.indices)
                index = palette[index] == Block::unwritten() ? SectionChange::unchanged : index;
        } else if (chunk.sections.empty() && chunk.hasFlatLayout) {
            // A new chunk gets all of its sections, which other programs expect.
            section = sectionOf(nullptr, corner, converter_, chunk.effectiveVersion());
        }
        if (changesBiomes &&
            (!chunk.hasFlatLayout || chunk.sectionAt(section.y) != nullptr || !section.palette.empty()))
            repaint(section, changes, chunk, part);
        if (!section.palette.empty() || section.biomes)
            change.sections.push_back(std::move(section));
    }

    Slice foreign{slice.position, slice.firstChunk, {}, {}};
    for (const Patch& patch : slice.patches)
        foreign.patches.emplace_back(patch.blocks, std::vector<Attachment>(), patch.dataVersion)
            .erase(patch.blocks.where(isNative));
    converter_.warnAboutBlocks(foreign, part, chunk.effectiveVersion());
    change.blockEntities = mergedBlockEntities(slice, chunk, part);
    return change;
}

std::vector<std::string> ChunkMerger::addedEntities(const ColumnChanges& changes, const Box& part, int dataVersion)
{
    // An entity that has only moved keeps its UUID, so that its owner and its lead still know it.
    std::multiset<std::string_view> movable(std::from_range, changes.removed | std::views::values |
                                                                 std::views::transform(&Attachment::nbt));
    std::vector<std::string> payloads;
    for (const auto& [voxel, entity] : changes.added) {
        const bool isOriginal = !movable.extract(entity.nbt).empty();
        if (const auto placed =
                part.contains(voxel) ? converter_.entityFor(entity, voxel, dataVersion, isOriginal) : std::nullopt)
            payloads.push_back(placed->fields.payload());
    }
    return payloads;
}

std::string ChunkMerger::mergedEntities(const ColumnChanges& changes, const Box& part, std::string_view stored,
                                        int dataVersion)
{
    const nbt::Tag root = stored.empty() ? nbt::Tag() : nbt::Tag::checkedRootOf(stored);
    const int version = root["DataVersion"].smallInteger(dataVersion);
    std::vector<std::string> payloads = remainingEntities(root["Entities"], changes, part);
    payloads.append_range(addedEntities(changes, part, version));
    if (!root)
        return payloads.empty() ? "" : entityChunk(part.min.x >> 4, part.min.z >> 4, version, payloads);
    nbt::Writer out = nbt::Writer::root();
    out.copyMembers(root, {"Entities"});
    out.compounds("Entities", payloads);
    out.close();
    return std::move(out.bytes);
}

std::string ChunkMerger::unexploredChunk(const ColumnChanges& changes, const Box& quarter, std::string_view stored)
{
    const Declarations& declared = job_.generator.declarations();
    if (!declared.gameVersion || (!stored.empty() && AnvilChunk(stored).finished))
        return {};
    const HeightRange height = declared.proposedHeight.value_or(height_);
    const Box whole{{quarter.min.x, height.min & -cubeSide, quarter.min.z},
                    {quarter.max.x, height.max | (cubeSide - 1), quarter.max.z}};
    job_.warn("unexplored chunks with edits are written with the land that Terrane shows, which lacks structures", {},
              glm::ivec3(quarter.min.x, 0, quarter.min.z), "explore there in the game first to have those");
    // An older save may have another height, and the game upgrades each chunk by itself.
    const int version = dataVersion_ >= dataVersions::java118 ? dataVersion_ : *declared.gameVersion;
    nbt::Value chunk(
        nbt::Tag::checkedRootOf(WholeChunk(job_.generator, changes.before, whole).nbt(converter_, version)));
    // The chunks around may refer to a structure that starts in this one.
    if (!stored.empty())
        chunk.set("structures", nbt::Value(nbt::Tag::checkedRootOf(stored))["structures"]);
    return chunk.file();
}

ChunkFiles ChunkMerger::merged(const ColumnChanges& changes, const Box& quarter, const ChunkFiles& stored)
{
    std::string unexplored = unexploredChunk(changes, quarter, stored.terrain);
    if (unexplored.empty())
        return mergedWith(changes, quarter, stored);
    ChunkFiles result = mergedWith(changes, quarter, {unexplored, stored.entities, stored.pointsOfInterest});
    if (result.terrain.empty())
        result.terrain = std::move(unexplored);
    return result;
}

ChunkFiles ChunkMerger::mergedWith(const ColumnChanges& changes, const Box& quarter, const ChunkFiles& stored)
{
    const std::string blank = blankChunk(quarter.min.x >> 4, quarter.min.z >> 4, dataVersion_);
    const AnvilChunk chunk(stored.terrain.empty() ? blank : stored.terrain);
    const Box part = partWithin(changes, chunk, quarter);
    const bool changesBlocks = changes.changesBlocks(part);
    if (stored.terrain.empty() && !changesBlocks && !changes.changesEntities(part))
        return {};

    std::deque<StateText> states;
    ChunkChange change = blockChange(changes, chunk, part, states);
    change.entities = remainingEntities(chunk.entities, changes, part);
    bool changesEntities = change.entities.size() != chunk.entities.size();
    ChunkFiles result;
    if (chunk.effectiveVersion() < dataVersions::entityRegions) {
        change.entities.append_range(addedEntities(changes, part, chunk.effectiveVersion()));
        changesEntities = changes.changesEntities(part);
    } else if (changes.changesEntities(part)) {
        result.entities = mergedEntities(changes, part, stored.entities, chunk.effectiveVersion());
    }

    if (changesBlocks && !chunk.finished) {
        // With no land yet, the game would generate it right through the edits.
        change.marksFinished = !chunk.hasLand();
        job_.warn(change.marksFinished
                      ? "chunks with edits that the game had not yet given land stay without it"
                      : "some edits lie in unfinished chunks, where the game may still add caves and trees",
                  {}, glm::ivec3(part.min.x, 0, part.min.z), "explore there in the game first");
    } else if (chunk.awaitsRetrogen && changes.changesBlocks({part.min, {part.max.x, -1, part.max.z}})) {
        job_.warn(
            "the game has yet to generate what lies below y = 0 in upgraded chunks, and may cover the edits there", {},
            glm::ivec3(part.min.x, 0, part.min.z), "explore there in the game first");
    }
    if (!change.sections.empty() || changesEntities)
        result.terrain = rewriteChunk(chunk, change);
    if (!stored.pointsOfInterest.empty())
        result.pointsOfInterest = withStaleSections(stored.pointsOfInterest, change.sections);
    return result;
}

} // namespace terrane
