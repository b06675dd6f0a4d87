#pragma once

#include "dense_chunk.hpp"

#include <deque>
#include <mutex>

namespace minecraft {

/// Describes what stands in one column of a save. Each level is a y, or `none`.
struct Site {
    static constexpr std::int16_t none = std::numeric_limits<std::int16_t>::min();

    /// A stroke moves a top layer of earth that is this many metres thick.
    static constexpr int crustDepth = 4;

    /// The ground is the top of the earth, under anything that is built.
    std::int16_t ground = none;
    std::int16_t top = none, bedrock = none, water = none;
    /// The pool is the top of any water or lava within the crust, as under an overhang.
    std::int16_t pool = none;
    /// The foundation is a building's lowest block. Blocks under several metres of earth do not count.
    std::int16_t foundation = none;
    /// Everything from here up belongs to a tree that stands elsewhere.
    std::int16_t canopy = none;
    bool hasTrunk = false;

    static Site of(std::span<const terrane::sdk::Block> pillar, int bottom, const ChunkReader& reader);
    bool isBuilt() const { return foundation != none; }
};

/// Caches the sites of the chunks that were read last, since many tiles need each chunk. It is thread-safe.
class SiteCache {
public:
    /// The index is x + 16 z.
    using Sites = std::array<Site, std::size_t{terrane::cubeSide} * terrane::cubeSide>;

    std::shared_ptr<const Sites> of(ChunkPlace place, ChunkReader& reader);

private:
    std::mutex mutex_;
    std::map<ChunkPlace, std::shared_ptr<const Sites>> chunks_;
    std::deque<ChunkPlace> oldestFirst_;
};

} // namespace minecraft
