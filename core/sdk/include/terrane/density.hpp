#pragma once

#include "noise.hpp"
#include "spline.hpp"
#include "voxel_mask.hpp"

#include <bit>
#include <climits>

namespace terrane::sdk {

namespace detail {

TERRANE_MULTIVERSION inline void addWeighted(std::span<float> sums, std::span<const float> values, float weight)
{
    for (std::size_t at = 0; at < sums.size(); ++at)
        sums[at] += weight * values[at];
}

/// The corners are north-west, north-east, south-west and south-east.
TERRANE_MULTIVERSION inline void blendCorners(std::array<const float*, 4> corners, float east, float south,
                                              std::span<float> out)
{
    for (std::size_t at = 0; at < out.size(); ++at) {
        const float northern = corners[0][at] + east * (corners[1][at] - corners[0][at]);
        const float southern = corners[2][at] + east * (corners[3][at] - corners[2][at]);
        out[at] = northern + south * (southern - northern);
    }
}

} // namespace detail

/// The size of a density's cells, in metres, from 1 to 256. Far tiles are quickest if the width is a power of two.
struct DensityCells {
    int width = 4, height = 8;
};

/// A value for the voxels between two heights above each of some places. It is worked out only at the corners of cells,
/// and interpolated between them. The cells are fixed in the world, so a place gets the same voxels from any list: in a
/// tile, in the far view, or alone under a tree. The values start at 0.
class Density {
public:
    static constexpr std::size_t maxPoints = std::size_t{1} << 24;
    using Numbers = std::span<const double>;

    /// The spans are of equal length. A place costs nothing if no whole y lies from its `low` to its `high`.
    Density(Numbers x, Numbers z, Numbers low, Numbers high, DensityCells cells = {}) : cells_(cells)
    {
        if (z.size() != x.size() || low.size() != x.size() || high.size() != x.size())
            throw std::invalid_argument("a density's lists must be of equal length");
        if (std::min(cells.width, cells.height) < 1 || std::max(cells.width, cells.height) > 256)
            throw std::invalid_argument("a density's cells must be from 1 to 256 m wide and high");
        std::vector<std::uint32_t> table(std::bit_ceil(8 * x.size() + 1));
        places_.reserve(x.size());
        for (std::size_t at = 0; at < x.size(); ++at)
            addPlace(floorWithin(x[at], maxCoordinate), floorWithin(z[at], maxCoordinate), low[at], high[at], table);
        listPoints();
    }

    /// These are the corners of the cells, for working out values in some other way.
    Numbers x() const { return x_; }
    Numbers y() const { return y_; }
    Numbers z() const { return z_; }
    std::span<float> values() { return values_; }

    void add(const Noise& noise, float weight = 1)
    {
        std::vector<float> sampled(values_.size());
        noise.sample(x_, y_, z_, sampled);
        add(sampled, weight);
    }
    void add(std::span<const float> more, float weight = 1)
    {
        if (more.size() != values_.size())
            throw std::invalid_argument("a density needs one value for each of its points");
        dispatch<detail::addWeighted>(values_, more, weight);
    }
    /// Moves the points at which later noises are sampled.
    void warp(const Noise& noise, float metres) { noise.warp(metres, x_, y_, z_); }
    void map(const Spline& spline) { spline.apply(std::span(values_)); }

    /// Gives each place's value at a height of its own, or NaN outside its two heights.
    void sample(Numbers heights, std::span<float> out) const
    {
        if (heights.size() != places_.size() || out.size() != places_.size())
            throw std::invalid_argument("a density needs one height for each of its places");
        std::vector<float> levels;
        for (std::size_t at = 0; at < out.size(); ++at) {
            const int y = floorWithin(heights[at], VoxelMask::beyondWorld);
            out[at] = std::nanf("");
            if (y < places_[at].bottom || y > places_[at].top)
                continue;
            const int rise = y - cells_.height * interpolate(places_[at], y, y, levels);
            out[at] =
                levels[0] + (levels[1] - levels[0]) * static_cast<float>(rise) / static_cast<float>(cells_.height);
        }
    }

    /// Returns the voxels between the two heights whose value is above a threshold, such as caves.
    VoxelMask above(double threshold) const
    {
        VoxelMask mask;
        std::vector<float> levels;
        for (const Place& place : places_) {
            addRuns(place, {0, threshold, 0}, levels, mask);
            mask.endPlace();
        }
        return mask;
    }

    /// Returns ground with overhangs: solid up to `low`, open above `high`, and between them solid where the value is
    /// above a threshold that rises from -1 to 1. With values of 0, the ground ends half way.
    VoxelMask ground() const
    {
        VoxelMask mask;
        std::vector<float> levels;
        for (Place place : places_) {
            const int solid = floorWithin(place.low, VoxelMask::beyondWorld);
            mask.add(-VoxelMask::beyondWorld, solid);
            place.bottom = solid + 1;
            if (place.bottom <= place.top)
                addRuns(place, {place.low, -1, 2 / (place.high - place.low)}, levels, mask);
            mask.endPlace();
        }
        return mask;
    }

private:
    static constexpr int maxCoordinate = 1'000'000'000;

    /// A vertical line of cell corners. Its levels count cells from y = 0.
    struct Post {
        int x, z;
        int firstLevel = INT_MAX, lastLevel = INT_MIN;
        std::size_t firstPoint = 0;
    };
    struct Place {
        double low, high;
        /// These are the whole heights between those two.
        int bottom, top;
        std::array<std::uint32_t, 4> posts{};
        float east = 0, south = 0;
    };
    struct Threshold {
        double y, value, slope;
    };

    static int floorWithin(double value, int limit)
    {
        if (std::isnan(value))
            throw std::invalid_argument("a place or a height of a density is not a number (NaN)");
        const double within = std::clamp<double>(value, -limit, limit);
        const int whole = static_cast<int>(within);
        return whole - (within < whole ? 1 : 0);
    }
    static int floorDivide(int value, int divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }

    /// `table` is a hash table of places in `posts_`, counted from 1.
    std::uint32_t postAt(int x, int z, std::vector<std::uint32_t>& table)
    {
        std::size_t slot =
            (static_cast<std::uint64_t>(x) * 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(z) * 0xc2b2ae3d27d4eb4f) >>
            32;
        for (;; ++slot) {
            std::uint32_t& entry = table[slot & (table.size() - 1)];
            if (entry == 0) {
                posts_.push_back({x, z});
                entry = static_cast<std::uint32_t>(posts_.size());
            }
            if (posts_[entry - 1].x == x && posts_[entry - 1].z == z)
                return entry - 1;
        }
    }

    void addPlace(int x, int z, double low, double high, std::vector<std::uint32_t>& table)
    {
        Place& place = places_.emplace_back(
            Place{low, high, -floorWithin(-low, VoxelMask::beyondWorld), floorWithin(high, VoxelMask::beyondWorld)});
        if (place.bottom > place.top)
            return;
        const int west = floorDivide(x, cells_.width) * cells_.width;
        const int north = floorDivide(z, cells_.width) * cells_.width;
        place.east = static_cast<float>(x - west) / static_cast<float>(cells_.width);
        place.south = static_cast<float>(z - north) / static_cast<float>(cells_.width);
        place.posts.fill(postAt(west, north, table));
        if (x != west)
            place.posts[1] = place.posts[3] = postAt(west + cells_.width, north, table);
        if (z != north) {
            place.posts[2] = postAt(west, north + cells_.width, table);
            place.posts[3] = x != west ? postAt(west + cells_.width, north + cells_.width, table) : place.posts[2];
        }
        const int firstLevel = floorDivide(place.bottom, cells_.height);
        const int lastLevel = floorDivide(place.top, cells_.height) + 1;
        for (const std::uint32_t index : place.posts) {
            posts_[index].firstLevel = std::min(posts_[index].firstLevel, firstLevel);
            posts_[index].lastLevel = std::max(posts_[index].lastLevel, lastLevel);
        }
    }

    void listPoints()
    {
        std::size_t count = 0;
        for (Post& post : posts_) {
            post.firstPoint = count;
            count += static_cast<std::size_t>(post.lastLevel - post.firstLevel + 1);
        }
        if (count > maxPoints)
            throw std::length_error("a density may have 16 million points; give it fewer places or larger cells");
        values_.resize(count);
        for (std::vector<double>* axis : {&x_, &y_, &z_})
            axis->resize(count);
        for (const Post& post : posts_)
            for (int level = post.firstLevel; level <= post.lastLevel; ++level) {
                const std::size_t at = post.firstPoint + static_cast<std::size_t>(level - post.firstLevel);
                x_[at] = post.x;
                y_[at] = level * cells_.height;
                z_[at] = post.z;
            }
    }

    /// Gives the values above a place at the levels around two heights, and returns the first level.
    int interpolate(const Place& place, int bottom, int top, std::vector<float>& levels) const
    {
        const int firstLevel = floorDivide(bottom, cells_.height);
        levels.resize(static_cast<std::size_t>(floorDivide(top, cells_.height) - firstLevel) + 2);
        std::array<const float*, 4> corners{};
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const Post& post = posts_[place.posts[corner]];
            corners[corner] = &values_[post.firstPoint + static_cast<std::size_t>(firstLevel - post.firstLevel)];
        }
        dispatch<detail::blendCorners>(corners, place.east, place.south, levels);
        return firstLevel;
    }

    /// Within a cell both the value and the threshold are linear, so most cells are decided by their two ends.
    void addRuns(const Place& place, Threshold threshold, std::vector<float>& levels, VoxelMask& mask) const
    {
        if (place.bottom > place.top)
            return;
        const int firstLevel = interpolate(place, place.bottom, place.top, levels);
        const double perMetre = 1.0 / cells_.height;
        int floor = firstLevel * cells_.height;
        for (std::size_t level = 0; level + 1 < levels.size(); ++level, floor += cells_.height) {
            const double rise = (levels[level + 1] - levels[level]) * perMetre;
            const auto isInside = [&](int y) {
                return levels[level] + rise * (y - floor) > threshold.value + threshold.slope * (y - threshold.y);
            };
            const int low = std::max(floor, place.bottom);
            const int high = std::min(floor + cells_.height - 1, place.top);
            const bool startsInside = isInside(low);
            int turn = startsInside == isInside(high) ? high + 1 : low + 1;
            while (turn < high && isInside(turn) == startsInside)
                ++turn;
            mask.add(startsInside ? low : turn, startsInside ? turn - 1 : high);
        }
    }

    DensityCells cells_;
    std::vector<Place> places_;
    std::vector<Post> posts_;
    std::vector<double> x_, y_, z_;
    std::vector<float> values_;
};

} // namespace terrane::sdk
