#pragma once

#include "base/parallel.hpp"
#include "generate/generator_type.hpp"

namespace terrane {

struct GeneratorVerdict {
    std::vector<std::string> problems;
    /// On one thread, once any slow regional work is done. 0 if it failed first.
    double nearTilesPerSecond = 0, farTilesPerSecond = 0;
};

/// Samples a generator around its spawn for what would spoil a world: tiles that differ between runs or threads,
/// features cut at tile borders, and a far view that disagrees with the near one.
GeneratorVerdict checkGenerator(const GeneratorType& type, const Recipe& recipe, const Executor& executor,
                                const Progress& progress = {});

} // namespace terrane
