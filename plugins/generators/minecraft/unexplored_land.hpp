#pragma once

#include "chunk_reader.hpp"
#include "datapack/land.hpp"

namespace minecraft {

/// The land that the game will make where a save has not been explored, from the save's own seed and packs.
class UnexploredLand {
public:
    /// The vanilla biomes must have been declared, in their order. The packs' own are added to `packBiomes`.
    UnexploredLand(const terrane::sdk::Setup& setup, bool followsGuides, ChunkReader::PackBiomes& packBiomes);

    void fill(terrane::sdk::Tile& tile, const terrane::worldgen::Land::ChunkFilter& isUnexplored) const
    {
        land_->fill(tile, isUnexplored);
    }
    /// Hashes what the land depends on besides the game's and the packs' data.
    std::uint64_t fingerprint() const { return fingerprint_; }

private:
    std::unique_ptr<const terrane::worldgen::Land> land_;
    std::uint64_t fingerprint_ = 0;
};

} // namespace minecraft
