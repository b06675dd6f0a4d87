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
    /// As `AnvilChunk::biomesIn` gives them. Only a chunk from 1.18 on takes these.
    std::optional<std::array<std::uint8_t, 64>> biomes;
};

struct ChunkChange {
    std::vector<SectionChange> sections;
    /// Whole payloads: all of its block entities, and the entities to add.
    std::vector<std::string> blockEntities, entities;
};

/// A finished chunk with nothing in it, in the layout of that version.
std::string blankChunk(int x, int z, int dataVersion);

/// Keeps the chunk's layout and its other tags, but for the light and the heightmaps, which the game makes anew.
std::string rewriteChunk(const AnvilChunk& chunk, const ChunkChange& change);

} // namespace terrane
