#pragma once

#include "landscape/lattice.hpp"
#include "landscape/tile.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <functional>
#include <limits>

namespace terrane {

inline constexpr std::int16_t noGround = std::numeric_limits<std::int16_t>::min();

/// What masks, courses and objects need to know of one place.
struct Spot {
    /// Each is a y, or `noGround`.
    std::int16_t ground = noGround, water = noGround;
    std::uint32_t biome = 0;
    Block top;
    /// The top block belongs to a building of a Minecraft save.
    bool isBuilt = false;
    bool isRoad = false;
    /// A building or a path is here, so no object may be.
    bool isTaken = false;

    bool hasGround() const { return ground != noGround; }
    bool isWet() const { return water != noGround; }
};

/// Describes a tile's surface without its voxels.
struct Survey {
    /// The spots are indexed by pillar.
    std::array<Spot, chunkArea> spots;
    /// Each row has a bit for each spot that is wet, or taken.
    std::array<std::uint32_t, chunkSide> wet{}, taken{};

    /// Only a save has buildings that can be told from its land. The result still needs `summarise`.
    static Survey of(const Tile& tile, bool isSave);
    /// Sets `wet` and `taken` from the spots.
    void summarise();
};

/// Reads the land at one step, and surveys tiles as it reaches them. Use it from one thread. Failures throw Exception.
class LandReader {
public:
    using Fetch = std::function<std::shared_ptr<const Survey>(ColumnPos, int step)>;

    LandReader(Fetch fetch, int step, std::span<const Biome> biomes)
        : fetch_(std::move(fetch)), shift_(std::countr_zero(static_cast<unsigned>(step))), biomes_(biomes)
    {
    }

    int step() const { return 1 << shift_; }
    std::span<const Biome> biomes() const { return biomes_; }
    /// Returns a reader of the same land.
    LandReader withStep(int step) const { return {fetch_, step, biomes_}; }
    /// Supplies a tile's survey. With `isConfined`, a spot outside it is read at its border, which saves making the
    /// tiles around.
    void startFrom(ColumnPos tile, std::shared_ptr<const Survey> survey, bool isConfined);

    glm::ivec2 cellOf(glm::ivec2 place) const { return confined((place + step() / 2) >> shift_); }
    glm::ivec2 confined(glm::ivec2 cell) const { return limits_ ? glm::clamp(cell, limits_->min, limits_->max) : cell; }
    bool isWithinLimits(ColumnPos tile) const { return !limits_ || limits_->touches(Area::ofColumn(tile)); }
    /// This ignores any confinement.
    const Survey& survey(ColumnPos tile)
    {
        return last_.second != nullptr && last_.first == tile ? *last_.second : find(tile);
    }
    Spot atCell(glm::ivec2 cell) { return spotIn(confined(cell)); }
    /// The cell must be confined already. The reference is valid until the next call.
    const Spot& spotIn(glm::ivec2 cell)
    {
        return survey({chunkOf(cell.x), chunkOf(cell.y)}).spots[pillarAt(withinChunk(cell.x), withinChunk(cell.y))];
    }
    /// Returns the nearest spot.
    Spot at(glm::ivec2 place) { return atCell(cellOf(place)); }
    std::vector<Spot> over(const Lattice& lattice);
    /// Interpolates the height of the ground, or of the water over it. Returns nothing beside a place with neither.
    std::optional<float> levelAt(glm::dvec2 place);
    /// Returns whether an area has a spot whose bit is set in `Survey::wet` or `Survey::taken`.
    bool hasAny(std::array<std::uint32_t, chunkSide> Survey::* rows, const Area& area);

private:
    const Survey& find(ColumnPos tile);

    Fetch fetch_;
    int shift_;
    std::span<const Biome> biomes_;
    std::optional<Area> limits_;
    boost::unordered_flat_map<ColumnPos, std::shared_ptr<const Survey>> surveys_;
    std::pair<ColumnPos, const Survey*> last_{};
};

} // namespace terrane
