#include "formats/anvil_writer.hpp"

#include "base/text.hpp"
#include "formats/packing.hpp"
#include "formats/vanilla_biomes.hpp"

#include <algorithm>
#include <deque>

namespace terrane {
namespace {

using OldSection = AnvilChunk::Section;

std::string_view finishedStatusOf(int dataVersion)
{
    if (dataVersion < dataVersions::java114)
        return "postprocessed";
    return dataVersion < dataVersions::flatChunks ? "full" : "minecraft:full";
}

/// Before 1.18 a chunk has a number for each column, or from 1.15 for each cell.
void writeNumberedBiomes(nbt::Writer& out, nbt::Tag old, std::span<const SectionChange> sections)
{
    std::string numbers(old.body());
    const std::size_t count = numbers.empty() ? 0 : old.size();
    const auto set = [&](std::size_t at, std::string_view id) {
        const std::string_view known = vanillaBiomes()[nearestVanillaBiome(id)].numbers;
        if (const auto number = parseNumber<int>(known.substr(0, known.find(' '))); number && at < count) {
            const std::size_t width = numbers.size() / count;
            numbers.replace(at * width, width, std::string(width - 1, '\0') + static_cast<char>(*number));
        }
    };
    for (const SectionChange& section : sections) {
        const std::array<std::string_view, 64> ids = section.biomes.value_or(std::array<std::string_view, 64>());
        for (std::size_t cell = 0; section.y >= 0 && cell < ids.size(); ++cell) {
            const std::string_view id = ids[cell];
            if (!id.empty() && count != 256)
                set(64 * static_cast<std::size_t>(section.y) + cell, id);
            for (std::size_t column = 0; !id.empty() && count == 256 && column < 16; ++column)
                set(cell % 4 * 4 + column % 4 + 16 * (cell / 4 % 4 * 4 + column / 4), id);
        }
    }
    out.head(old.type(), "Biomes");
    out.bytes.append(old.payload().substr(0, old.payload().size() - numbers.size())).append(numbers);
}

void writeBiomes(nbt::Writer& out, const AnvilChunk& chunk, const SectionChange& change)
{
    std::array<std::string_view, 64> cells = change.biomes.value_or(std::array<std::string_view, 64>());
    if (std::ranges::any_of(cells, &std::string_view::empty))
        for (const auto& [cell, old] : std::views::zip(cells, chunk.biomeIdsIn(change.y)))
            cell = cell.empty() ? old : cell;
    std::vector<std::string_view> palette;
    std::array<std::uint16_t, 64> indices{};
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        indices[cell] = static_cast<std::uint16_t>(std::ranges::find(palette, cells[cell]) - palette.begin());
        if (indices[cell] == palette.size())
            palette.push_back(cells[cell]);
    }
    out.open("biomes");
    out.texts("palette", palette);
    if (palette.size() > 1)
        Packing::forPalette(palette.size(), 1, false).write(out, "data", indices);
    out.close();
}

/// A section's old blocks with a change laid over them, and only the entries that are used.
class MergedSection {
public:
    MergedSection(const AnvilChunk& chunk, const OldSection& old, const SectionChange& change)
    {
        if (change.indices.empty()) {
            palette = {change.palette.front()};
            return;
        }
        std::vector<const StateText*> entries = change.palette;
        indices = change.indices;
        // The compiler vectorizes `max`, but not a search.
        if (std::ranges::max(indices) == SectionChange::unchanged)
            fillUnchangedCells(chunk, old, entries);
        std::vector<std::uint16_t> newIndices(entries.size(), SectionChange::unchanged);
        for (const std::uint16_t index : indices)
            newIndices[index] = 0;
        bool isRenumbered = false;
        for (std::size_t entry = 0; entry < entries.size(); ++entry)
            if (newIndices[entry] == 0) {
                newIndices[entry] = findOrAdd(*entries[entry]);
                isRenumbered = isRenumbered || newIndices[entry] != entry;
            }
        if (isRenumbered)
            for (std::uint16_t& index : indices)
                index = newIndices[index];
    }

    std::vector<const StateText*> palette;
    std::vector<std::uint16_t> indices;

private:
    void fillUnchangedCells(const AnvilChunk& chunk, const OldSection& old, std::vector<const StateText*>& entries)
    {
        const auto add = [&](const std::string& state) {
            entries.push_back(&oldStates_.emplace_back(state));
            return static_cast<std::uint32_t>(entries.size() - 1);
        };
        Cube cube{};
        StateNumberCache numbers(add);
        chunk.read(old, numbers, cube);
        if (cube.palette.empty())
            cube.palette = {add("minecraft:air")};
        for (int cell = 0; cell < cubeVolume; ++cell)
            if (indices[cell] == SectionChange::unchanged)
                indices[cell] = static_cast<std::uint16_t>(cube.palette[cube.indexAt(cell)]);
    }

    std::uint16_t findOrAdd(const StateText& state)
    {
        const auto found = std::ranges::find_if(palette, [&](const StateText* other) { return *other == state; });
        if (found != palette.end())
            return static_cast<std::uint16_t>(found - palette.begin());
        palette.push_back(&state);
        return static_cast<std::uint16_t>(palette.size() - 1);
    }

    std::deque<StateText> oldStates_;
};

void writeNamedBlocks(nbt::Writer& out, const AnvilChunk& chunk, const OldSection& old, const SectionChange& change)
{
    MergedSection merged(chunk, old, change);
    const bool flat = chunk.hasFlatLayout;
    if (flat)
        out.open("block_states");
    writePalette(out, flat ? "palette" : "Palette", merged.palette, chunk.dataVersion);
    if (!flat || merged.palette.size() > 1) {
        merged.indices.resize(cubeVolume);
        Packing::forPalette(merged.palette.size(), 4, chunk.dataVersion < dataVersions::paddedLongs)
            .write(out, flat ? "data" : "BlockStates", merged.indices);
    }
    if (flat)
        out.close();
}

void writeNumberedBlocks(nbt::Writer& out, const OldSection& old, const SectionChange& change)
{
    constexpr LegacyBlock stone = 16;
    std::vector<LegacyBlock> palette;
    palette.reserve(change.palette.size());
    for (const StateText* state : change.palette)
        palette.push_back(legacyBlockOf(state->text()).value_or(stone));
    std::string ids(cubeVolume, '\0');
    std::string data(cubeVolume / 2, '\0');
    std::string highIds = data;
    for (int cell = 0; cell < cubeVolume; ++cell) {
        const std::uint16_t index = change.indices.empty() ? 0 : change.indices[cell];
        const LegacyBlock block = index == SectionChange::unchanged ? old.legacyAt(cell) : palette[index];
        ids[cell] = static_cast<char>(block >> 4);
        data[cell / 2] = static_cast<char>(data[cell / 2] | (block & 15) << cell % 2 * 4);
        highIds[cell / 2] = static_cast<char>(highIds[cell / 2] | block >> 12 << cell % 2 * 4);
    }
    const auto writeArray = [&](std::string_view name, const std::string& bytes) {
        out.array(nbt::Type::Bytes, name, bytes.size());
        out.bytes.append(bytes);
    };
    writeArray("Blocks", ids);
    writeArray("Data", data);
    if (highIds.find_first_not_of('\0') != std::string::npos)
        writeArray("Add", highIds);
}

/// Copies the old section if `change` is null.
void writeSection(nbt::Writer& out, const AnvilChunk& chunk, const OldSection& old, const SectionChange* change)
{
    const bool setsBlocks = change != nullptr && !change->palette.empty();
    const bool setsBiomes = chunk.hasFlatLayout && change != nullptr && (change->biomes || !old.biomes);
    // Before 1.14 the game requires stored light.
    const bool keepsLight = chunk.dataVersion < dataVersions::java114;
    constexpr std::array<std::string_view, 6> blockTags{"block_states", "Palette", "BlockStates",
                                                        "Blocks",       "Data",    "Add"};
    out.byte("Y", old.y);
    old.compound.forEachMember([&](std::string_view name, nbt::Tag tag) {
        const bool isLight = name == "BlockLight" || name == "SkyLight";
        if (name != "Y" && !(setsBlocks && std::ranges::contains(blockTags, name)) &&
            !(setsBiomes && name == "biomes") && (keepsLight || !isLight))
            out.copy(name, tag);
    });
    if (setsBlocks && chunk.isLegacy())
        writeNumberedBlocks(out, old, *change);
    else if (setsBlocks)
        writeNamedBlocks(out, chunk, old, *change);
    if (setsBiomes)
        writeBiomes(out, chunk, *change);
    if (keepsLight && !old.compound)
        for (const auto& [name, level] : {std::pair("BlockLight", '\0'), {"SkyLight", '\xff'}}) {
            out.array(nbt::Type::Bytes, name, cubeVolume / 2);
            out.bytes.append(cubeVolume / 2, level);
        }
    out.close();
}

} // namespace

std::string blankChunk(int x, int z, int dataVersion, int lowestSection)
{
    const bool flat = dataVersion >= dataVersions::flatChunks;
    nbt::Writer out = nbt::Writer::root();
    out.integer("DataVersion", dataVersion);
    if (!flat)
        out.open("Level");
    out.integer("xPos", x);
    out.integer("zPos", z);
    if (flat)
        out.integer("yPos", lowestSection);
    if (dataVersion < dataVersions::namedBlocks)
        out.byte("TerrainPopulated", 1);
    else
        out.text("Status", finishedStatusOf(dataVersion));
    out.longInteger("LastUpdate", 0);
    out.longInteger("InhabitedTime", 0);
    if (!flat)
        out.close();
    out.close();
    return std::move(out.bytes);
}

std::string rewriteChunk(const AnvilChunk& chunk, const ChunkChange& change)
{
    const bool flat = chunk.hasFlatLayout;
    nbt::Writer out = nbt::Writer::root();
    if (!flat) {
        out.copyMembers(chunk.root, {"Level"});
        out.open("Level");
    }
    out.copyMembers(chunk.level,
                    {"sections", "Sections", "block_entities", "TileEntities", "entities", "Entities", "Heightmaps",
                     "isLightOn", "LightPopulated", "Biomes", change.marksFinished ? "Status" : "Biomes"});
    if (change.marksFinished)
        out.text("Status", finishedStatusOf(chunk.dataVersion));
    if (const nbt::Tag numbers = chunk.level["Biomes"])
        writeNumberedBiomes(out, numbers, change.sections);
    out.byte(chunk.isLegacy() ? "LightPopulated" : "isLightOn", 0);

    std::map<int, const SectionChange*> changes;
    for (const OldSection& section : chunk.sections)
        changes[section.y] = nullptr;
    for (const SectionChange& section : change.sections)
        changes[section.y] = &section;
    out.list(flat ? "sections" : "Sections", nbt::Type::Compound, changes.size());
    for (const auto& [y, sectionChange] : changes) {
        OldSection none;
        none.y = y;
        const OldSection* old = chunk.sectionAt(y);
        writeSection(out, chunk, old ? *old : none, sectionChange);
    }

    out.compounds(flat ? "block_entities" : "TileEntities", change.blockEntities);
    if (!change.entities.empty() || chunk.entities || chunk.dataVersion < dataVersions::entityRegions)
        out.compounds(flat ? "entities" : "Entities", change.entities);
    if (!flat)
        out.close();
    out.close();
    return std::move(out.bytes);
}

std::string entityChunk(int x, int z, int dataVersion, std::span<const std::string> entities)
{
    nbt::Writer out = nbt::Writer::root();
    out.integer("DataVersion", dataVersion);
    out.integers("Position", {x, z});
    out.compounds("Entities", entities);
    out.close();
    return std::move(out.bytes);
}

} // namespace terrane
