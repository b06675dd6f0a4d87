#include "formats/anvil_chunk.hpp"

#include "formats/packing.hpp"
#include "formats/vanilla_biomes.hpp"

#include <algorithm>
#include <utility>

namespace terrane {
namespace {

AnvilChunk::Section sectionFrom(nbt::Tag compound)
{
    AnvilChunk::Section section;
    const auto readField = [&](std::string_view name, nbt::Tag tag) {
        tag = tag.checked();
        if (name == "palette" || name == "Palette")
            section.palette = tag;
        else if (name == "data" || name == "BlockStates")
            section.states = tag;
        else if (name == "Y")
            section.y = std::clamp(tag.smallInteger(), -128, 127);
        else if (name == "biomes")
            section.biomes = tag;
        else if (name == "Blocks")
            section.ids = tag;
        else if (name == "Data")
            section.data = tag;
        else if (name == "Add")
            section.highIds = tag;
        return tag.payload().size();
    };
    const std::size_t length = compound.enterMembers([&](std::string_view name, nbt::Tag tag) {
        return name == "block_states" ? tag.enterMembers(readField) : readField(name, tag);
    });
    section.compound = {compound.type(), compound.payload().substr(0, length)};
    if (section.ids && (section.ids.body().size() != cubeVolume || section.data.body().size() != cubeVolume / 2 ||
                        (section.highIds && section.highIds.body().size() != cubeVolume / 2)))
        throwError(ErrorCode::Damaged, "it is damaged: a section has the wrong size");
    return section;
}

std::array<std::uint16_t, 64> biomeIndicesOf(nbt::Tag biomes)
{
    const nbt::Tag palette = biomes["palette"];
    if (palette.type() != nbt::Type::List)
        throwError(ErrorCode::Damaged, "it is damaged: a section's palette of biomes is not a list");
    std::array<std::uint16_t, 64> indices{};
    if (const std::size_t size = palette.size(); size > 1)
        Packing::forPalette(size, 1, false).unpack(biomes["data"], size, indices);
    return indices;
}

} // namespace

std::uint32_t StateNumberCache::of(nbt::Tag paletteEntry)
{
    if (const auto found = byBytes_.find(paletteEntry.payload()); found != byBytes_.end())
        return found->second;
    return byBytes_.emplace(paletteEntry.payload(), number_(StateText(paletteEntry).text())).first->second;
}

std::uint32_t StateNumberCache::of(LegacyCell cell)
{
    if (const auto found = byLegacy_.find(cell.key()); found != byLegacy_.end())
        return found->second;
    return byLegacy_.emplace(cell.key(), number_(cell.state().value_or(cell.placeholderState()))).first->second;
}

std::uint32_t StateNumberCache::of(LegacyCell cell, nbt::Tag blockEntity)
{
    return number_(withBlockEntityApplied(cell.state().value_or(cell.placeholderState()), blockEntity));
}

LegacyBlock AnvilChunk::Section::legacyAt(int cell) const
{
    const auto nibble = [cell](nbt::Tag array) {
        return array ? array.payload()[4 + cell / 2] >> cell % 2 * 4 & 15 : 0;
    };
    return ids ? static_cast<LegacyBlock>(nibble(highIds) << 12 | (ids.payload()[4 + cell] & 255) << 4 | nibble(data))
               : 0;
}

AnvilChunk::AnvilChunk(std::string_view nbt) : root(nbt::Tag::rootOf(nbt)), level(root)
{
    const auto read = [this](std::string_view name, nbt::Tag tag) { return readField(name, tag); };
    root.enterMembers([&](std::string_view name, nbt::Tag tag) {
        if (name != "Level" || !std::exchange(hasFlatLayout, false))
            return read(name, tag);
        level = {tag.type(), tag.payload().substr(0, tag.enterMembers(read))};
        return level.payload().size();
    });
    if (holdsOnlyEntities_)
        throwError(ErrorCode::Unsupported,
                   "it holds only entities or points of interest; a save's blocks are in its folder called region");
    std::ranges::sort(sections, {}, &Section::y);
    awaitsRetrogen = static_cast<bool>(retrogen_);
    finished = isFinished();
}

bool AnvilChunk::isFinished() const
{
    // Upgrading a chunk from before 1.18 resets its status, and stores the real status separately.
    std::string_view status = retrogen_["target_status"].orElse(status_).body();
    status.remove_prefix(status.find(':') + 1);
    constexpr std::array<std::string_view, 7> finishedStatuses{
        "full", "postprocessed", "fullchunk", "finalized", "heightmaps", "spawn", "mobs_spawned"};
    if (!status_ || std::ranges::contains(finishedStatuses, status))
        return true;
    // Other editors leave an early status so that the game adds trees and ores to their land.
    return !isSavedByGame_ && hasLand();
}

bool AnvilChunk::hasLand() const
{
    return std::ranges::any_of(sections, [](const Section& section) {
        return section.palette.size() > 1 || (section.hasBlocks() && !section.palette.payload().contains(":air"));
    });
}

std::size_t AnvilChunk::readField(std::string_view name, nbt::Tag tag)
{
    if ((name == "sections" || name == "Sections") && tag.type() == nbt::Type::List)
        return tag.enterItems([this](nbt::Tag compound) {
            if (sections.size() > 256)
                throwError(ErrorCode::Damaged, "it is damaged: it has more than 256 sections");
            return sections.emplace_back(sectionFrom(compound)).compound.payload().size();
        });
    tag = tag.checked();
    if (name == "DataVersion")
        dataVersion = tag.smallInteger();
    else if (name == "xPos")
        x = tag.smallInteger();
    else if (name == "zPos")
        z = tag.smallInteger();
    else if (name == "Status")
        status_ = tag;
    else if (name == "below_zero_retrogen")
        retrogen_ = tag;
    else if (name == "PostProcessing")
        isSavedByGame_ = true;
    else if (name == "block_entities" || name == "TileEntities")
        blockEntities = tag;
    else if (name == "entities" || name == "Entities")
        entities = tag;
    else if (name == "Biomes")
        biomeNumbers_ = tag;
    else if (name == "Position" || name == "Sections")
        holdsOnlyEntities_ = true;
    return tag.payload().size();
}

const AnvilChunk::Section* AnvilChunk::sectionAt(int sectionY) const
{
    const auto found = std::ranges::lower_bound(sections, sectionY, {}, &Section::y);
    return found != sections.end() && found->y == sectionY ? &*found : nullptr;
}

void AnvilChunk::read(const Section& section, StateNumberCache& numbers, Cube& cube) const
{
    cube.palette.clear();
    cube.legacy.clear();
    if (section.ids) {
        readLegacy(section, numbers, cube);
        return;
    }
    if (section.palette.size() > std::size_t{cubeVolume} + 1)
        throwError(ErrorCode::Damaged, "it is damaged: a section's palette is longer than the section");
    section.palette.forEachItem([&](nbt::Tag entry) { cube.palette.push_back(numbers.of(entry)); });
    if (cube.palette.size() > 1)
        Packing::forPalette(cube.palette.size(), 4, dataVersion < dataVersions::paddedLongs)
            .unpack(section.states, cube.palette.size(), cube.indices);
}

void AnvilChunk::readLegacy(const Section& section, StateNumberCache& numbers, Cube& cube) const
{
    constexpr int layer = cubeSide * cubeSide;
    boost::unordered_flat_map<std::uint32_t, std::uint16_t> indexByKey;
    const auto indexOf = [&](int cell) {
        const LegacyCell legacy = LegacyCell::of(section.legacyAt(cell), [&](int rise) {
            const int other = cell + rise * layer;
            const Section* holder = sectionAt(section.y + (other >> 12));
            return holder ? holder->legacyAt(other & (cubeVolume - 1)) : LegacyBlock();
        });
        const auto [entry, isNew] = indexByKey.emplace(legacy.key(), static_cast<std::uint16_t>(indexByKey.size()));
        if (isNew) {
            cube.palette.push_back(numbers.of(legacy));
            cube.legacy.push_back(legacy.block);
        }
        return entry->second;
    };

    // Most blocks have a one-byte id and no other half, so a table of index + 1 is quicker for them.
    std::array<std::uint16_t, 256 * 16> seen{};
    const std::string_view ids = section.ids.body();
    const std::string_view data = section.data.body();
    for (std::size_t pair = 0; pair < cubeVolume / 2; ++pair)
        for (const std::size_t half : {0, 1})
            cube.indices[2 * pair + half] =
                static_cast<LegacyBlock>((ids[2 * pair + half] & 255) << 4 | (data[pair] >> 4 * half & 15));
    for (int cell = 0; cell < cubeVolume; ++cell) {
        const LegacyBlock block = cube.indices[cell];
        if (seen[block] != 0) [[likely]] {
            cube.indices[cell] = seen[block] - 1;
            continue;
        }
        cube.indices[cell] = indexOf(cell);
        if (!section.highIds && !LegacyCell::needsOtherHalf(block))
            seen[block] = cube.indices[cell] + 1;
    }
    if (std::ranges::any_of(cube.legacy, isDecidedByBlockEntity))
        applyBlockEntities(section, numbers, cube);
}

void AnvilChunk::applyBlockEntities(const Section& section, StateNumberCache& numbers, Cube& cube) const
{
    blockEntities.forEachItem([&](nbt::Tag entry) {
        const int y = entry["y"].smallInteger();
        const int cell =
            (entry["x"].smallInteger() & 15) + cubeSide * ((entry["z"].smallInteger() & 15) + cubeSide * (y & 15));
        const LegacyBlock block = section.legacyAt(cell);
        if (y >> 4 != section.y || !isDecidedByBlockEntity(block))
            return;
        const std::uint32_t number = numbers.of(LegacyCell{block}, entry);
        const auto found = std::ranges::find(cube.palette, number);
        cube.indices[cell] = static_cast<std::uint16_t>(found - cube.palette.begin());
        if (found == cube.palette.end()) {
            cube.palette.push_back(number);
            cube.legacy.push_back(block);
        }
    });
}

std::array<std::string_view, 64> AnvilChunk::biomeIdsIn(int sectionY) const
{
    std::array<std::string_view, 64> cells{};
    const Section* section = sectionAt(sectionY);
    if (section == nullptr || section->biomes["palette"].size() == 0) {
        std::ranges::transform(biomesIn(sectionY), cells.begin(), vanillaBiomeId);
        return cells;
    }
    std::vector<std::string_view> palette;
    section->biomes["palette"].forEachItem([&](nbt::Tag id) { palette.push_back(id.body()); });
    std::ranges::transform(biomeIndicesOf(section->biomes), cells.begin(),
                           [&](std::uint16_t index) { return palette[index]; });
    return cells;
}

std::array<std::uint8_t, 64> AnvilChunk::biomesIn(int sectionY) const
{
    std::array<std::uint8_t, 64> cells{};
    if (const Section* section = sectionAt(sectionY); section != nullptr && section->biomes["palette"].size() > 0) {
        std::vector<std::uint8_t> palette;
        section->biomes["palette"].forEachItem(
            [&](nbt::Tag id) { palette.push_back(static_cast<std::uint8_t>(nearestVanillaBiome(id.body()))); });
        std::ranges::transform(biomeIndicesOf(section->biomes), cells.begin(),
                               [&](std::uint16_t index) { return palette[index]; });
        return cells;
    }
    // Older chunks have one number for each column, or from 1.15 for each cell.
    const std::size_t count = biomeNumbers_.size();
    const std::string_view numbers = biomeNumbers_.body();
    for (std::size_t cell = 0; cell < cells.size() && count >= 256 && !numbers.empty(); ++cell) {
        const std::size_t at = count == 256
                                   ? cell % 4 * 4 + cell / 4 % 4 * 64
                                   : std::min(64 * static_cast<std::size_t>(std::max(sectionY, 0)) + cell, count - 1);
        const std::size_t width = numbers.size() / count;
        cells[cell] = static_cast<std::uint8_t>(vanillaBiomeNumbered(numbers[at * width + width - 1] & 255));
    }
    return cells;
}

std::string withoutPosition(nbt::Tag compound, std::string_view id)
{
    nbt::Writer out;
    if (!id.empty() && !compound["id"])
        out.text("id", id);
    const bool isEntity = compound["Pos"].type() == nbt::Type::List;
    out.copyMembers(compound, {"x", "y", "z", isEntity ? "x" : "Pos", id.empty() ? "x" : "Id"});
    out.close();
    return std::move(out.bytes);
}

} // namespace terrane
