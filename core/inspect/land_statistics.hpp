#pragma once

#include "base/parallel.hpp"
#include "generate/generator.hpp"

namespace terrane {

/// Describes the land in a square, without the voxel layers. Shares are of all the sampled columns.
struct LandStatistics {
    /// Both ends are included.
    struct Band {
        int low, high;
        double share;
    };

    /// The commonest comes first.
    std::vector<std::pair<std::string, double>> biomes{};
    /// The bands of the ground's y are equally high. There are none if there is no ground.
    std::vector<Band> histogram{};
    int lowest = 0, highest = 0;
    double meanHeight = 0, water = 0;

    /// Samples up to `columnsAcross` columns along each side, or every one. Throws if the generator fails.
    static LandStatistics of(const Generator& generator, glm::dvec2 centre, double radius, int columnsAcross,
                             const JobControl& job);
};

} // namespace terrane
