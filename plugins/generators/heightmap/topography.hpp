#pragma once

#include "relief.hpp"

#include <terrane/setup.hpp>

namespace heightmap {

/// Places an elevation file in the world, with a sea bed around it. Places and heights are in metres.
class Topography {
public:
    struct Point {
        /// The height is above sea level, and not yet rounded down.
        float height;
        float steepness;
    };

    /// The `file` setting must not be empty, and `seaLevel` must be within the world's height.
    Topography(const terrane::sdk::Setup& setup, int seaLevel);

    int lastX() const { return lastX_; }
    int lastZ() const { return lastZ_; }
    bool covers(double x, double z) const { return x >= 0 && z >= 0 && x <= lastX_ && z <= lastZ_; }
    float summit() const { return heightOf(relief_->range().highest); }
    /// `swell`, from -1 to 1, makes the sea bed uneven.
    Point at(double x, double z, float swell) const;
    /// Hashes everything that affects `at` within an inclusive rectangle.
    std::uint64_t digest(int x0, int z0, int x1, int z1) const;

private:
    float heightOf(float sample) const;
    /// Outside the image, returns the height of its nearest edge.
    float imageHeightAt(double x, double z) const { return heightOf(relief_->at(x / stepX_, z / stepZ_)); }
    void warnOfClipping(const terrane::sdk::Setup& setup) const;

    std::shared_ptr<const Relief> relief_;
    int seaLevel_;
    /// A sample's y is `offset_ + factor_ * sample`.
    double offset_ = 0, factor_ = 1;
    /// Pixels lie this many metres apart.
    double stepX_, stepZ_;
    int lastX_, lastZ_;
    float seaBed_ = 0;
};

} // namespace heightmap
