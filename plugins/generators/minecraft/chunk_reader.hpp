#pragma once

#include "dimension.hpp"
#include "formats/anvil_chunk.hpp"
#include "formats/block_roles.hpp"
#include "formats/joins.hpp"

namespace minecraft {

/// Reads a dimension's chunks, in the host's block numbers. It is not thread-safe, and throws on a damaged chunk.
class ChunkReader {
public:
    /// Gives the numbers of the data packs' own biomes, where the packs have been read.
    using PackBiomes = std::map<std::string, std::uint8_t, std::less<>>;

    ChunkReader(const terrane::sdk::Setup& setup, const Dimension& dimension, const PackBiomes& packBiomes);
    ChunkReader(const ChunkReader&) = delete;
    ChunkReader& operator=(const ChunkReader&) = delete;

    /// Returns nothing if the chunk is missing or hidden. The result is valid until the next call.
    std::optional<terrane::AnvilChunk> open(ChunkPlace place);
    /// Returns a section of the open chunk, by index. Each section is decoded only once.
    const terrane::Cube& cube(const terrane::AnvilChunk& chunk, std::size_t section);

    /// Returns the chunk's root tag in the entity regions, if it has one. The result is valid until the next call.
    terrane::nbt::Tag entitiesOf(ChunkPlace place);

    /// On Windows, a file that is open cannot be replaced or removed.
    void closeFiles() { files_.clear(); }

    /// The queries below take only blocks that this reader has returned.
    bool isAir(terrane::sdk::Block block) const { return roleOf(block) == terrane::BlockRole::Air; }
    /// Returns whether a few metres of the block hide everything beneath in the far view.
    bool isEarth(terrane::sdk::Block block) const { return blocks_[block].isEarth; }
    terrane::BlockRole roleOf(terrane::sdk::Block block) const { return blocks_[block].role; }
    const terrane::ResolvedState& factsOf(terrane::sdk::Block block) const { return *blocks_[block].facts; }

    terrane::sdk::Block numberOf(const std::string& state);
    const PackBiomes& packBiomes() const { return packBiomes_; }

private:
    struct BlockInfo {
        terrane::BlockRole role = terrane::BlockRole::Air;
        bool isEarth = false;
        std::unique_ptr<const terrane::ResolvedState> facts;
    };

    terrane::sdk::Setup setup_;
    const Dimension& dimension_;
    const PackBiomes& packBiomes_;
    bool showsUnfinished_;
    /// The second table is for 1.13, whose stone slab is another block.
    std::array<terrane::StateNumberCache, 2> numbers_;
    std::vector<BlockInfo> blocks_;
    std::map<terrane::RegionFile::Position, terrane::RegionFile> files_;
    std::string buffer_, entityBuffer_;
    std::vector<terrane::Cube> cubes_;
    std::vector<bool> decoded_;
};

/// Holds an index into `vanillaBiomes`, or the number of a pack's biome, for each 4 x 4 columns.
using SurfaceBiomes = std::array<std::uint8_t, 16>;
/// Returns the biomes at the top of the highest section with blocks, since caves have their own.
SurfaceBiomes surfaceBiomesOf(const terrane::AnvilChunk& chunk, ChunkReader& reader);

} // namespace minecraft
