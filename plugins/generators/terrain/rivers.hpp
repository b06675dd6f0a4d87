#pragma once

#include "continents.hpp"

#include <vector>

namespace terrain {

struct Rectangle {
    double minX, minZ, maxX, maxZ;

    static Rectangle around(std::span<const double> x, std::span<const double> z);
};

/// The rivers near one area. Scattered nodes each drain to their lowest neighbour, so streams join, widen, and end in
/// the sea or in a lake. Each stretch depends only on the nodes near it, and so is the same from any area.
class Rivers {
public:
    /// Metres from the bank to the top of the valley's side.
    static constexpr float valleyWidth = 230;

    Rivers(const Continents& continents, std::uint64_t seed, const Rectangle& area);

    struct Valleys {
        /// Metres from the nearest bank: negative in the water, and at most `valleyWidth`.
        std::span<float> bank;
        /// Points away from the rivers around, and turns smoothly between them. Its length means nothing.
        std::span<float> awayX, awayZ;
    };

    void measure(std::span<const double> x, std::span<const double> z, const Valleys& out) const;

    struct Stretch {
        double x, z;
        float toX, toZ;
        float startHalfWidth, endHalfWidth;
    };

private:
    std::vector<Stretch> stretches_;
};

} // namespace terrain
