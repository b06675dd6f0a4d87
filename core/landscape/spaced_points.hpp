#pragma once

#include "landscape/area.hpp"

namespace terrane {

/// An endless set of places that lie at least a spacing apart, and about as close together as chance allows. It is one
/// square of them, repeated.
class SpacedPoints {
public:
    SpacedPoints(double spacing, std::uint64_t seed);

    /// Returns the points in a square metre.
    double density() const { return static_cast<double>(count_) / side() / side(); }
    /// Lists any two points in the same order, whatever the area.
    std::vector<glm::ivec2> within(const Area& area) const;

private:
    static constexpr int bucketsAcross = 64;

    int side() const { return bucketsAcross * bucketSide_; }
    void forEachNear(const Area& area, const auto& visit) const;

    /// A bucket is as wide as the spacing, or a little wider.
    int bucketSide_;
    /// Holds the points of each bucket, from its own corner.
    std::vector<std::vector<glm::ivec2>> buckets_;
    std::size_t count_ = 0;
};

} // namespace terrane
