// Records which build and data of a generator a world's edits were made on. Failures throw Exception.
#pragma once

#include "world/world.hpp"

namespace terrane {

/// Identifies what decides a generator's land besides its recipe. Machines with the same files get the same values.
struct Provenance {
    std::uint64_t build = 0, data = 0;

    /// Reads the files that the generator watches, or only their starts if they are large.
    static Provenance of(const Generator& generator);
    std::string text() const { return std::format("{:016x} {:016x}", build, data); }
};

struct ProvenanceChange {
    Provenance present;
    std::string message;
};

/// Returns a value if the edits were made on another build or on other data.
std::optional<ProvenanceChange> changeOfProvenance(WorldReader& world, const Generator& generator);

/// Returns true if a change made the first edit, or left edits on a recipe that has no record yet. Later edits keep the
/// record, since the earlier ones were made on what it names.
bool needsProvenance(World& world, const WorldState& before, const Change& change);
/// Records that the edits were made on this generator. It makes no undo step.
void recordProvenance(World& world, const Generator& generator);

} // namespace terrane
