#pragma once

#include "generate/generator_type.hpp"
#include "world/world.hpp"

namespace terrane {

using FindGenerator = std::function<Result<GeneratorType>(const Recipe&)>;

/// Updates a world from the files that its recipe names: it copies new ones, and records where moved ones are. A
/// changed original becomes an undo step, unless the generator refuses it or `reloadsChanged` is false. `notify` gets
/// the messages for the user.
Result<Change> followFiles(World& world, const FindGenerator& find, const Warn& notify, bool reloadsChanged = true);

/// Lists the names of the files at a recipe's locations, for a message or a label.
std::string namesOfLocatedFiles(const Recipe& recipe);

/// Renews the world's copies of its data packs. Call it only while the packs work and are those that the edits were
/// made on. A pack that cannot be copied stays linked, which `info` shows.
void keepSparePacks(const World& world, const Result<GeneratorType>& type);

} // namespace terrane
