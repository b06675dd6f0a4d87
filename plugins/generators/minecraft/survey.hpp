#pragma once

#include "dense_chunk.hpp"

#include <deque>
#include <mutex>

namespace minecraft {

/// What stands in one column of a save. Each level is a y, or `none`.
struct Site {
    static constexpr std::int16_t none = std::numeric_limits<std::int16_t>::min();

    /// A stroke moves this much of the earth.
    static constexpr int crustDepth = 4;

    /// The top of the earth, which lies under anything that is built.
    std::int16_t ground = none;
    std::int16_t top = none, bedrock = none, water = none;
    /// The top of any water or lava that lies within the crust, as under an overhang.
    std::int16_t pool = none;
    /// The lowest block of a building. What lies under several metres of earth is no part of one.
    std::int16_t foundation = none;
    /// All from here up belongs to a tree that stands elsewhere.
    std::int16_t canopy = none;
    bool hasTrunk = false;

    static Site of(std::span<const terrane::sdk::Block> pillar, int bottom, const ChunkReader& reader);
    bool isBuilt() const { return foundation != none; }
};

/// Keeps the sites of the chunks that were looked at last, since each is needed by many tiles. Any thread.
class Survey {
public:
    /// At x + 16 z.
    using Sites = std::array<Site, std::size_t{terrane::cubeSide} * terrane::cubeSide>;

    std::shared_ptr<const Sites> of(ChunkPlace place, ChunkReader& reader);

private:
    std::mutex mutex_;
    std::map<ChunkPlace, std::shared_ptr<const Sites>> chunks_;
    std::deque<ChunkPlace> oldestFirst_;
};

} // namespace minecraft
