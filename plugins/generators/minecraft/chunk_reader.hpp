#pragma once

#include "block_roles.hpp"
#include "dimension.hpp"
#include "formats/anvil_chunk.hpp"
#include "formats/joins.hpp"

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

    /// Returns the root of that chunk in the regions of entities, if there is one. Good until the next call.
    terrane::nbt::Tag entitiesOf(ChunkPlace place);

    /// These are for the blocks that this reader has given.
    bool isAir(terrane::sdk::Block block) const { return roleOf(block) == Role::Air; }
    /// What land is made of, so that nothing under a few metres of it shows from afar.
    bool isEarth(terrane::sdk::Block block) const { return known_[block].isEarth; }
    Role roleOf(terrane::sdk::Block block) const { return known_[block].role; }
    const terrane::ResolvedState& factsOf(terrane::sdk::Block block) const { return *known_[block].facts; }

    terrane::sdk::Block numberOf(const std::string& state);

private:
    struct Known {
        Role role = Role::Air;
        bool isEarth = false;
        std::unique_ptr<const terrane::ResolvedState> facts;
    };

    terrane::sdk::Setup setup_;
    const Dimension& dimension_;
    bool showsUnfinished_;
    /// The second is for 1.13, whose stone slab is another block.
    std::array<terrane::StateNumberCache, 2> numbers_;
    std::vector<Known> known_;
    std::map<terrane::RegionFile::Position, terrane::RegionFile> files_;
    std::string buffer_, entityBuffer_;
    std::vector<terrane::Cube> cubes_;
    std::vector<bool> decoded_;
};

/// For each 4 x 4 columns, as places in `vanillaBiomes`.
using SurfaceBiomes = std::array<std::uint8_t, 16>;
/// Those at the top of the highest section with blocks, since caves have their own.
SurfaceBiomes surfaceBiomesOf(const terrane::AnvilChunk& chunk, ChunkReader& reader);

} // namespace minecraft
