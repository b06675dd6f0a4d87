// Remembers which build and data of a generator a world's edits were made on. Failures throw Exception.
#pragma once

#include "world/world.hpp"

namespace terrane {

/// What decides a generator's land beside its recipe. It is the same on every machine that has the same files.
struct Provenance {
    std::uint64_t build = 0, data = 0;

    /// Reads the files that the generator watches, or the starts of them if they are large.
    static Provenance of(const Generator& generator);
    std::string text() const { return std::format("{:016x} {:016x}", build, data); }
};

/// Returns a line for the user if the edits were made on another build or on other data.
std::optional<std::string> changeOfProvenance(WorldReader& world, const Generator& generator);

/// Whether a change calls for a record: it made the first edit, or left edits on a recipe that has no record yet. Later
/// edits leave the record alone, since the earlier ones still lie on what it names.
bool needsProvenance(World& world, const WorldState& before, const Change& change);
/// Records that the edits belong on this generator. It is no undo step.
void recordProvenance(World& world, const Generator& generator);

} // namespace terrane
