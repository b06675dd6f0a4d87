#pragma once

#include "formats/anvil_chunk.hpp"

namespace terrane {

/// What to write over one section.
struct SectionChange {
    static constexpr std::uint16_t unchanged = 0xffff;

    int y = 0;
    /// Already named for the chunk's data version. Empty if only the biomes change.
    std::vector<const StateText*> palette;
    /// Empty if every cell takes the first entry.
    std::vector<std::uint16_t> indices;
    /// As `AnvilChunk::biomeIdsIn` gives them, and empty for a cell that stays. A chunk from before 1.18 takes only
    /// those that had a number.
    std::optional<std::array<std::string_view, 64>> biomes;
};

struct ChunkChange {
    std::vector<SectionChange> sections;
    /// Whole payloads, of all that it is to hold.
    std::vector<std::string> blockEntities, entities;
    /// Marks it as finished, so that the game generates nothing in it.
    bool finishes = false;
};

/// A finished chunk with nothing in it, in the layout of that version.
std::string blankChunk(int x, int z, int dataVersion);

/// Keeps the chunk's layout and its other tags, but for the light and the heightmaps, which the game makes anew.
std::string rewriteChunk(const AnvilChunk& chunk, const ChunkChange& change);

/// Makes a chunk for the regions of entities that saves have from 1.17 on.
std::string entityChunk(int x, int z, int dataVersion, std::span<const std::string> entities);

} // namespace terrane
