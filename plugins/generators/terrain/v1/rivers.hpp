#pragma once

#include "terrain/continents.hpp"

#include <vector>

namespace terrain::v1 {

struct Rectangle {
    double minX, minZ, maxX, maxZ;

    static Rectangle around(std::span<const double> x, std::span<const double> z);
};

/// Finds the rivers near one area. Scattered nodes each drain to their steepest neighbour, so streams join, widen, and
/// end in the sea or a lake. A stretch depends only on the nodes near it, so every area agrees on it.
class Rivers {
public:
    /// The valley's side ends this many metres from the bank.
    static constexpr float valleyWidth = 230;

    Rivers(const Continents& continents, std::uint64_t seed, const Rectangle& area);

    struct Valleys {
        /// Holds the metres from the nearest bank, negative in the water and at most `valleyWidth`.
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

} // namespace terrain::v1
