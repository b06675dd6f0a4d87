#pragma once

#include "base/parallel.hpp"
#include "generate/generator_type.hpp"

namespace terrane {

/// Says where a generator's time goes: by function for a script, and by zone for a library.
struct GeneratorProfile {
    /// This is for one thread, without the profiler.
    double tilesPerSecond = 0;
    /// The shares of the time inside the generator add up to 1. The largest comes first.
    std::vector<std::pair<std::string, double>> functions{};

    /// Starts an instance of its own, and makes tiles around its spawn for some seconds: whole ones at step 1, and
    /// those of the far view at any other. Throws if the generator fails.
    static GeneratorProfile of(const GeneratorType& type, const Recipe& recipe, int step, double seconds,
                               const JobControl& job);
};

} // namespace terrane
