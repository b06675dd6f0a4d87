#pragma once

#include "formats/anvil_chunk.hpp"

namespace terrane {

/// Describes what to write over one section.
struct SectionChange {
    static constexpr std::uint16_t unchanged = 0xffff;

    int y = 0;
    /// The states must be named for the chunk's data version. The palette is empty if only biomes change.
    std::vector<const StateText*> palette;
    /// The indices are empty if every cell takes the palette's first entry.
    std::vector<std::uint16_t> indices;
    /// The ids are in the order of `AnvilChunk::biomeIdsIn`, and an empty id leaves its cell unchanged. A chunk from
    /// before 1.18 takes only biomes that had a number.
    std::optional<std::array<std::string_view, 64>> biomes;
};

struct ChunkChange {
    std::vector<SectionChange> sections;
    /// These lists hold the payloads of everything that the chunk is to contain.
    std::vector<std::string> blockEntities, entities;
    /// Marks the chunk as finished, so that the game generates nothing in it.
    bool marksFinished = false;
};

/// Returns an empty, finished chunk in the layout of the given version.
std::string blankChunk(int x, int z, int dataVersion, int lowestSection = -4);

/// Applies a change. Keeps the chunk's layout and other tags, except light and heightmaps, which the game recomputes.
std::string rewriteChunk(const AnvilChunk& chunk, const ChunkChange& change);

/// Makes a chunk for the regions of entities that saves have from 1.17 on.
std::string entityChunk(int x, int z, int dataVersion, std::span<const std::string> entities);

} // namespace terrane
