#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace terrane::worldgen {

/// These are the places of a climate's values. Depth is last, since it is the one that usually changes with y.
namespace climate {
inline constexpr int temperature = 0, humidity = 1, continents = 2, erosion = 3, ridges = 4, depth = 5, count = 6;
} // namespace climate

/// A climate's values are in ten-thousandths.
using Climate = std::array<int, climate::count>;

/// Rounds a value as the game does. It is limited to 400, far beyond any biome, so that squares cannot overflow.
inline int climateValueOf(double value)
{
    const float scaled = static_cast<float>(value) * 10000;
    return std::isnan(scaled) ? 0 : static_cast<int>(std::clamp(scaled, -4e6f, 4e6f));
}

struct ClimateRange {
    int low = 0, high = 0;

    std::int64_t squaredGap(int value) const
    {
        const std::int64_t gap = std::max({low - value, value - high, 0});
        return gap * gap;
    }
    auto operator<=>(const ClimateRange&) const = default;
};

/// The climates that suit a biome. The offset counts against it like a gap on one more axis.
struct ClimateBox {
    std::array<ClimateRange, climate::count> ranges{};
    int offset = 0;

    std::int64_t squaredGap(const Climate& values) const;
};

/// Finds the box that is nearest to a climate. Among equally near ones it takes the first.
class ClimateIndex {
public:
    static constexpr std::size_t maxBoxes = 1 << 16;

    explicit ClimateIndex(std::span<const ClimateBox> boxes);

    std::size_t nearest(const Climate& values) const;
    /// Does the same for each of some depths, with the other values unchanged.
    void nearestByDepth(const Climate& values, std::span<const int> depths, std::span<std::uint16_t> out) const;

private:
    /// Holds a squared gap and then a box's number, so that the least is the best.
    using Score = std::int64_t;
    static constexpr int fanOut = 8;

    /// A node of a bounding volume hierarchy over all axes but depth. A negative child is the complement of a box.
    struct Branch {
        std::array<std::array<double, fanOut>, climate::depth> lows{}, highs{};
        std::array<double, fanOut> penalties{};
        std::array<int, fanOut> children{};
    };
    /// Answers at once where some boxes without offsets tile all the space between their outer ends, as the game's do.
    struct Chart {
        static constexpr int maxCuts = 16;

        /// Each axis is cut at the boxes' inner ends, in rising order. The unused cuts lie beyond all values.
        std::array<std::array<int, maxCuts>, climate::depth> cuts{};
        std::array<int, climate::depth> strides{};
        std::array<ClimateRange, climate::depth> extent{};
        std::vector<std::uint16_t> cells;

        /// Returns nothing if the boxes are not like that.
        static std::optional<Chart> of(std::span<const ClimateBox> boxes, std::span<const int> members);
        /// Returns nothing for a climate on a cut, where boxes are tied.
        std::optional<Score> find(const Climate& values) const;
    };
    /// The boxes with one range of depths.
    struct Layer {
        ClimateRange depths;
        std::optional<Chart> chart;
        int root;
    };

    int build(std::span<const ClimateBox> boxes, std::span<int> members);
    Score nearestIn(const Layer& layer, const Climate& values) const;
    static Score search(const Branch* branches, int root, const Climate& values);

    std::vector<Branch> branches_;
    std::vector<Layer> layers_;
};

} // namespace terrane::worldgen
