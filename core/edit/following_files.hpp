#pragma once

#include "generate/generator_type.hpp"
#include "world/world.hpp"

namespace terrane {

using FindGenerator = std::function<Result<GeneratorType>(const Recipe&)>;

/// Brings a world up to date with the files that its recipe names. It copies those that it has no copy of yet, and
/// notes where they have moved to. An original that was saved again becomes an undo step, unless the generator refuses
/// it or `takesSaves` is false. `tell` is given a line for whatever the user should know.
Result<Change> followFiles(World& world, const FindGenerator& find, const std::function<void(const Error&)>& tell,
                           bool takesSaves = true);

/// Names the files at a recipe's locations, for a message or a label.
std::string namesOfLocatedFiles(const Recipe& recipe);

} // namespace terrane
