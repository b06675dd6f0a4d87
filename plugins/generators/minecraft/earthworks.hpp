#pragma once

#include "site.hpp"

#include <glm/vec2.hpp>
#include <terrane/random.hpp>
#include <terrane/tile.hpp>

namespace minecraft {

/// Returns how far a guide moves ground that is at that y.
inline int riseUnder(const terrane::sdk::Guide& guide, int ground)
{
    return terrane::sdk::floorToInt(std::clamp(terrane::sdk::steer(guide, ground + 0.5), -1e5, 1e5)) - ground;
}

/// Returns whether a guide clears the tree that stands at a place.
inline bool clearsTreeAt(const terrane::sdk::Guide& guide, int x, int z)
{
    return terrane::sdk::Random(0, x, z).chance(-guide.trees);
}

/// Describes how one column moves. Only its crust moves, so bedrock, ores, caves and mines stay where they are.
struct Shift {
    Site site;
    /// Blocks from `cut` up move by `rise`, except that water keeps its level and the canopy follows its tree.
    int cut = 0, rise = 0, canopyRise = 0;
    /// These flags are set if the column's tree, or the tree that owns its canopy, is cleared.
    bool losesTrunk = false, losesCanopy = false;

    bool changesAnything() const { return rise != 0 || canopyRise != 0 || losesTrunk || losesCanopy; }

    /// Returns the moved pillar from `minY` up. Rock fills the gap under a crust that rises.
    std::vector<terrane::sdk::Block> moved(std::span<const terrane::sdk::Block> pillar, int bottom, int minY, int maxY,
                                           ChunkReader& reader) const;
    /// Returns the new y of a block, or nothing if it is dug away or buried.
    std::optional<int> landingOf(int y) const;
};

/// Plans how a tile's guides move its columns, so that each tree and each building moves whole or not at all. Tiles
/// that share a tree or a building reach the same answers for it.
class Earthworks {
public:
    /// A wider building does not move.
    static constexpr int maxBuildingWidth = 32;
    /// Around a building, the ground blends from the building's rise to its own over this distance.
    static constexpr int skirt = 6;
    static constexpr int maxCrownRadius = 8;
    static constexpr int reach = maxBuildingWidth + skirt + maxCrownRadius + 2;

    /// Returns nothing if the guides within reach of the tile move no ground and clear no tree.
    static std::optional<Earthworks> plan(terrane::sdk::Tile& tile, SiteCache& siteCache, ChunkReader& reader);

    /// i and j count columns from the tile's corner.
    Shift shiftAt(int i, int j) const;

private:
    static constexpr int side = terrane::sdk::Tile::side + 2 * reach;

    struct ColumnPlan {
        Site site;
        /// The guide asks for this rise. All columns of a building get the same rise.
        int rise = 0;
        /// The column's building has its lowest block at this y.
        std::int16_t foundation = Site::none;
        bool isCleared = false;
    };

    static std::size_t indexOf(glm::ivec2 place)
    {
        return place.x + reach + side * static_cast<std::size_t>(place.y + reach);
    }
    const ColumnPlan& columnAt(glm::ivec2 place) const { return columns_[indexOf(place)]; }
    void settleBuilding(glm::ivec2 start, std::vector<bool>& isSettled);
    /// Returns the nearest place within a distance that passes a test.
    std::optional<glm::ivec2> nearest(glm::ivec2 place, int distance, const auto& test) const;
    Shift groundShiftAt(glm::ivec2 place) const;
    /// Returns how low ground may go without letting out the water near it.
    int lowestBankAt(glm::ivec2 place) const;
    /// Returns the trunk column that decides for the whole of a thick tree.
    glm::ivec2 firstTrunkOf(glm::ivec2 trunk) const;

    std::vector<ColumnPlan> columns_;
    int minY_ = 0, maxY_ = 0;
};

} // namespace minecraft
