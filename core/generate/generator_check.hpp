#pragma once

#include "base/parallel.hpp"
#include "generate/generator_type.hpp"

namespace terrane {

struct GeneratorCheckResult {
    std::vector<std::string> problems;
    /// The rates are for one thread, once any slow regional work is done. They are 0 if the generator failed first.
    double nearTilesPerSecond = 0, farTilesPerSecond = 0;
};

/// Samples a generator around its spawn for what would spoil a world: tiles that differ between runs or threads,
/// features cut at tile borders, and a far view that disagrees with the near one.
GeneratorCheckResult checkGenerator(const GeneratorType& type, const Recipe& recipe, const Executor& executor,
                                    const Progress& progress = {}, const Warn& warn = {});

} // namespace terrane
