#pragma once

#include "relief.hpp"

#include <terrane/setup.hpp>

namespace heightmap {

/// An elevation file laid out in the world, with a sea bed around it. Places and heights are in metres.
class Topography {
public:
    struct Point {
        /// Above the sea's surface, before it is rounded down.
        float height;
        float steepness;
    };

    /// The file must be chosen. `seaLevel` is within the world's height.
    Topography(const terrane::sdk::Setup& setup, int seaLevel);

    int lastX() const { return lastX_; }
    int lastZ() const { return lastZ_; }
    bool covers(double x, double z) const { return x >= 0 && z >= 0 && x <= lastX_ && z <= lastZ_; }
    float summit() const { return heightOf(relief_->range().highest); }
    /// `swell`, from -1 to 1, makes the sea bed uneven.
    Point at(double x, double z, float swell) const;
    /// Covers all that decides `at` within an inclusive rectangle.
    std::uint64_t digest(int x0, int z0, int x1, int z1) const;

private:
    float heightOf(float sample) const;
    /// Past the image, this is the height of its nearest edge.
    float imageHeightAt(double x, double z) const { return heightOf(relief_->at(x / stepX_, z / stepZ_)); }
    void warnOfClipping(const terrane::sdk::Setup& setup) const;

    std::shared_ptr<const Relief> relief_;
    int seaLevel_;
    /// A sample's y is `offset_ + factor_ * sample`.
    double offset_ = 0, factor_ = 1;
    /// From one pixel to the next.
    double stepX_, stepZ_;
    int lastX_, lastZ_;
    float seaBed_ = 0;
};

} // namespace heightmap
