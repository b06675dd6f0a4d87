#pragma once

#include "formats/save_folder.hpp"

#include <terrane/generator.hpp>

namespace minecraft {

/// In chunks of 16 x 16.
struct ChunkPlace {
    int x, z;

    auto operator<=>(const ChunkPlace&) const = default;
    terrane::RegionFile::Position region() const { return {x >> 5, z >> 5}; }
    int slot() const { return terrane::RegionFile::slotOf(x, z); }
};

/// One folder of regions, as it was when the generator started. With no path it is empty.
class Dimension {
public:
    explicit Dimension(const terrane::sdk::Setup& setup);

    /// These two give null if there is none.
    const std::filesystem::path* fileOf(terrane::RegionFile::Position region) const;
    const std::filesystem::path* entityFileOf(terrane::RegionFile::Position region) const;
    terrane::sdk::Spawn spawn() const;
    /// Of the regions that a rectangle of metres touches.
    std::uint64_t fingerprint(int x0, int z0, int x1, int z1) const;

private:
    struct Region {
        std::filesystem::path file;
        std::uint64_t stamp;
    };

    void open(const terrane::sdk::Setup& setup);
    /// None if its header cannot be read.
    std::vector<ChunkPlace> chunksIn(terrane::RegionFile::Position region) const;
    void declareBounds(const terrane::sdk::Setup& setup) const;

    std::map<terrane::RegionFile::Position, Region> regions_;
    std::map<terrane::RegionFile::Position, std::filesystem::path> entityRegions_;
    /// The player, and then the world's spawn, if they are in this dimension.
    std::vector<terrane::SaveFolder::Location> starts_;
};

} // namespace minecraft
