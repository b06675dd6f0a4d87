#pragma once

#include "landscape/survey.hpp"

#include <map>

namespace terrane {

/// The places at which a mask is worked out. It reads only as much of the land as is asked for.
class Sites {
public:
    static constexpr int maxWaterDistance = 256;
    /// A slope is measured this many steps to each side.
    static constexpr int slopeReach = 2;

    /// A far tile does not look into the tiles around it for water that matters within this many cells.
    static constexpr int unseenWaterReach = 4;

    /// There must be at least one place.
    Sites(LandReader& land, Places places);

    const Places& places() const { return places_; }
    std::size_t size() const { return places_.size(); }
    const Area& bounds() const { return bounds_; }
    int step() const { return land_.step(); }
    std::span<const Biome> biomes() const { return land_.biomes(); }
    /// A cover changes the spots' top blocks, so that the masks above it see them.
    std::vector<Spot>& spots();
    /// Returns degrees.
    const std::vector<float>& slopes();
    /// Returns metres, and more than `limit` where no water is that near.
    const std::vector<float>& waterDistances(int limit);
    /// Returns the y of the lowest ground at each place or at the four beside it.
    const std::vector<std::int16_t>& lowestGrounds();
    /// Returns whether each place gets something that has this weight. Weights between 0 and 1 give blotches.
    std::vector<bool> chosenBy(std::span<const float> weights);

    /// For a fill, the sites are voxels at this y, which hold these blocks.
    struct Slice {
        int y;
        std::vector<Block> blocks;
    };
    std::optional<Slice> slice;
    /// Keeps the values of slow terms, by their address, while `slice` moves.
    std::map<const void*, std::vector<float>> remembered;

private:
    /// Returns the cell in which each place is read.
    const std::vector<glm::ivec2>& cells();
    /// Returns the ground of the cells around the places.
    const Field& grounds();

    LandReader& land_;
    Places places_;
    Area bounds_;
    std::vector<glm::ivec2> cells_;
    std::vector<Spot> spots_;
    Field grounds_;
    std::vector<float> slopes_, thresholds_;
    std::vector<std::int16_t> lowestGrounds_;
    std::map<int, std::vector<float>> waterDistances_;
};

} // namespace terrane
