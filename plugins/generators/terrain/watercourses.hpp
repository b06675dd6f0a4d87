#pragma once

#include "uplands.hpp"

#include <vector>

namespace terrain {

/// Measures how far places are from the rivers and lakes around them.
class Watercourses {
public:
    /// A valley's side ends at most this many metres from the bank.
    static constexpr float valleyWidth = 240;

    /// Two batches hold a near tile's lattice.
    static constexpr std::size_t batch = 160;
    using Field = std::array<float, batch>;

    struct Valleys {
        /// Holds the metres from the nearest bank, negative in the water and at most `valleyWidth`.
        Field bank;
        /// These point away from the water. Their length means nothing.
        Field awayX, awayZ;
        /// The water's surface is this far above the sea's, and falls by `drop` in a metre. Away from the banks, both
        /// blend those of the rivers around.
        Field level, drop;
    };

    /// Measures up to a batch of places. `swell`, from -0.5 to 0.5, widens the water by that part.
    void measure(std::span<const double> x, std::span<const double> z, const Field& swell, Valleys& out) const;

    /// A river from one node to the next, or with no length a lake. It is level near both ends, so rivers meet level.
    struct Reach {
        double x, z;
        float toX = 0, toZ = 0;
        float startHalfWidth = 0, endHalfWidth = 0;
        /// The water starts at `level`, and falls by `fall` at `lip` metres along. Then it loses `rapids` by `foot`.
        float level = 0, fall = 0, rapids = 0, lip = 0, foot = 1;
    };

    /// The spans hold every place that will be measured. The reaches include all that come near them.
    Watercourses(std::span<const Reach> reaches, std::span<const double> x, std::span<const double> z);

private:
    std::vector<Reach> reaches_;
};

} // namespace terrain
