#pragma once

#include "dimension.hpp"
#include "formats/anvil_chunk.hpp"

namespace minecraft {

/// Reads a dimension's chunks, in the host's block numbers. One thread at a time. Aborts on a damaged chunk.
class ChunkReader {
public:
    ChunkReader(const terrane::sdk::Setup& setup, const Dimension& dimension);
    ChunkReader(const ChunkReader&) = delete;
    ChunkReader& operator=(const ChunkReader&) = delete;

    /// Nothing if there is none, or if it is hidden. Good until the next call.
    std::optional<terrane::AnvilChunk> open(ChunkPlace place);
    /// Of the chunk that is open, by its place among the sections. Each is decoded once.
    const terrane::Cube& cube(const terrane::AnvilChunk& chunk, std::size_t section);

    bool isAir(terrane::sdk::Block block) const { return kinds_[block] == Kind::Air; }
    /// What land is made of, so that nothing under a few metres of it shows from afar.
    bool isEarth(terrane::sdk::Block block) const { return kinds_[block] == Kind::Earth; }

private:
    enum class Kind : std::uint8_t { Other, Air, Earth };

    terrane::sdk::Block numberOf(const std::string& state);

    terrane::sdk::Setup setup_;
    const Dimension& dimension_;
    bool showsUnfinished_;
    /// The second is for 1.13, whose stone slab is another block.
    std::array<terrane::StateNumbers, 2> numbers_;
    std::vector<Kind> kinds_{Kind::Air};
    std::map<terrane::RegionFile::Place, terrane::RegionFile> files_;
    std::string buffer_;
    std::vector<terrane::Cube> cubes_;
    std::vector<bool> decoded_;
};

/// For each 4 x 4 columns, as places in `vanillaBiomes`.
using SurfaceBiomes = std::array<std::uint8_t, 16>;
/// Those at the top of the highest section with blocks, since caves have their own.
SurfaceBiomes surfaceBiomesOf(const terrane::AnvilChunk& chunk, ChunkReader& reader);

} // namespace minecraft
