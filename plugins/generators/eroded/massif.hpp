#pragma once

#include <cstdint>
#include <vector>

namespace eroded {

/// Describes the land at one place of a massif, in metres above the sea.
struct Relief {
    float height = 0, slopeX = 0, slopeZ = 0;
    /// A lake or river here or close by has this level; 0 means none.
    float water = 0;
    /// Runs from 0 at water, where the height must stay as it is, to 1.
    float detailWeight = 0;
    /// Runs from 0 on a crest to 1 where much water gathers.
    float wetness = 0;
};

/// Holds the eroded land of one region, with its rivers and lakes.
class Massif {
public:
    /// The nodes lie this many metres apart. Only a sketch has them further apart, and it has no rivers.
    static constexpr int cell = 16;

    struct Node {
        /// Both are in sixteenths of a metre. `lake` is 0 for none.
        std::uint16_t height, lake;
        /// Slopes are in fiftieths.
        std::int8_t slopeX, slopeZ;
        /// Flow is the square root of the area drained, in units of 16 m.
        std::uint8_t flow;
        std::uint8_t outflow : 3, besideLake : 1;
    };

    Massif() = default;
    /// `west` and `north` place the first node in warped space.
    Massif(double west, double north, int spacing, int width, std::vector<Node> nodes, int minRiver)
        : west_(west), north_(north), spacing_(spacing), width_(width), minRiver_(minRiver), nodes_(std::move(nodes))
    {
    }

    Relief at(double x, double z) const;

private:
    void carveRivers(float u, float v, Relief& relief) const;

    double west_ = 0, north_ = 0;
    int spacing_ = cell, width_ = 1, minRiver_ = 0;
    std::vector<Node> nodes_;
};

} // namespace eroded
