#include "chunk_reader.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace minecraft {

using namespace terrane;

namespace {

/// Throws on a malformed state, for which the host would otherwise stop the whole generator.
void requireWellFormed(const std::string& state)
{
    constexpr std::size_t maxLength = 500;
    const auto isWord = [](std::string_view text) {
        return !text.empty() && std::ranges::all_of(text, [](char letter) {
            return letter > ' ' && !std::string_view("[]=,#").contains(letter);
        });
    };
    const StateText parts(state);
    if (state.size() > maxLength || parts.text() != state || !isWord(parts.name) || parts.name.starts_with(':') ||
        parts.name.ends_with(':') || parts.name.starts_with("color:") ||
        !std::ranges::all_of(parts.properties,
                             [&](const auto& property) { return isWord(property.first) && isWord(property.second); }))
        throwError(ErrorCode::Damaged, "it is damaged: {:?} is no block", state.substr(0, 60));
}

} // namespace

ChunkReader::ChunkReader(const sdk::Setup& setup, const Dimension& dimension, const PackBiomes& packBiomes)
    : setup_(setup),
      dimension_(dimension),
      packBiomes_(packBiomes),
      showsUnfinished_(setup.toggle("unfinished") && !setup.toggle("unexplored")),
      numbers_{StateNumberCache([this](const std::string& state) { return numberOf(state); }),
               StateNumberCache([this](const std::string& state) {
                   return numberOf(state.starts_with("minecraft:stone_slab")
                                       ? convertState(state, dataVersions::java113, dataVersions::current)
                                       : state);
               })}
{
    numberOf("minecraft:air");
}

sdk::Block ChunkReader::numberOf(const std::string& state)
{
    requireWellFormed(state);
    const sdk::Block block = setup_.block(state.c_str());
    const std::string name = StateText(state).name;

    blocks_.resize(std::max<std::size_t>(blocks_.size(), block + 1));
    if (!blocks_[block].facts)
        blocks_[block] = {terrane::roleOf(name),
                          endsWithAny(name, {"stone", "dirt", "sand", "gravel", "ite", "slate", "rack", "rock",
                                             "terracotta", "_ore", "tuff"}),
                          std::make_unique<ResolvedState>(state, true)};
    return block;
}

std::optional<AnvilChunk> ChunkReader::open(ChunkPlace place)
{
    constexpr std::size_t maxOpenFiles = 4;
    const std::filesystem::path* path = dimension_.fileOf(place.region());
    if (path == nullptr)
        return std::nullopt;
    if (files_.size() == maxOpenFiles && !files_.contains(place.region()))
        files_.clear();
    RegionFile& file = files_.try_emplace(place.region(), *path).first->second;
    if (!file.has(place.slot()))
        return std::nullopt;
    AnvilChunk chunk(file.inflate(place.slot(), buffer_));
    if (!chunk.finished && !showsUnfinished_)
        return std::nullopt;
    cubes_.resize(std::max(cubes_.size(), chunk.sections.size()));
    decoded_.assign(chunk.sections.size(), false);
    return chunk;
}

nbt::Tag ChunkReader::entitiesOf(ChunkPlace place)
{
    const std::filesystem::path* path = dimension_.entityFileOf(place.region());
    if (path == nullptr)
        return {};
    RegionFile file(*path);
    return file.has(place.slot()) ? nbt::Tag::checkedRootOf(file.inflate(place.slot(), entityBuffer_)) : nbt::Tag();
}

const Cube& ChunkReader::cube(const AnvilChunk& chunk, std::size_t section)
{
    if (!decoded_[section]) {
        Cube& cube = cubes_[section];
        const bool hasOldNames = !chunk.isLegacy() && chunk.dataVersion < dataVersions::java114;
        chunk.read(chunk.sections[section], numbers_[hasOldNames ? 1 : 0], cube);
        if (cube.palette.empty())
            cube.palette = {sdk::air};
        decoded_[section] = true;
    }
    return cubes_[section];
}

SurfaceBiomes surfaceBiomesOf(const AnvilChunk& chunk, ChunkReader& reader)
{
    int top = 0;
    for (std::size_t section = chunk.sections.size(); section-- > 0;) {
        top = chunk.sections[section].y;
        if (!std::ranges::all_of(reader.cube(chunk, section).palette,
                                 [&](sdk::Block block) { return reader.isAir(block); }))
            break;
    }
    std::array<std::uint8_t, 64> cells = chunk.biomesIn(top);
    if (!reader.packBiomes().empty())
        for (std::size_t cell = 0; const std::string_view id : chunk.biomeIdsIn(top)) {
            if (const auto own = reader.packBiomes().find(id); own != reader.packBiomes().end())
                cells[cell] = own->second;
            ++cell;
        }
    SurfaceBiomes biomes{};
    std::ranges::copy(std::span(cells).last<biomes.size()>(), biomes.begin());
    return biomes;
}

} // namespace minecraft
