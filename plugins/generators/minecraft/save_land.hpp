#pragma once

#include "earthworks.hpp"
#include "far_chunk.hpp"
#include "unexplored_land.hpp"

#include <terrane/generator.hpp>

#include <set>

namespace minecraft {

/// Fills tiles from a save. It is thread-safe.
class SaveLand {
public:
    /// Without `followsGuides`, the host shifts whole columns.
    SaveLand(const terrane::sdk::Setup& setup, bool followsGuides);

    void fill(terrane::sdk::Tile& tile) const;
    terrane::sdk::Spawn spawn() const { return dimension_.spawn(); }
    std::uint64_t fingerprint(int x0, int z0, int x1, int z1) const noexcept
    {
        return dimension_.fingerprint(x0, z0, x1, z1) + (unexplored_ ? unexplored_->fingerprint() : 0);
    }

private:
    std::unique_ptr<ChunkReader> borrowReader() const;
    /// Both return the chunks that they have filled, at least if unexplored land is shown.
    std::set<ChunkPlace> fillNear(terrane::sdk::Tile& tile, ChunkReader& reader) const;
    std::set<ChunkPlace> fillFar(terrane::sdk::Tile& tile, ChunkReader& reader) const;
    std::shared_ptr<const FarChunk> farChunkAt(terrane::sdk::Tile& tile, ChunkPlace place, ChunkReader& reader) const;

    terrane::sdk::Setup setup_;
    Dimension dimension_;
    ChunkReader::PackBiomes packBiomes_;
    std::optional<UnexploredLand> unexplored_;
    bool followsGuides_;
    mutable FarChunkCache farChunks_;
    mutable SiteCache siteCache_;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<ChunkReader>> idleReaders_;
};

} // namespace minecraft
