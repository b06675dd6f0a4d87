#pragma once

#include <terrane/noise.h>

namespace terrane {

/// Returns the table that plugins get, for the widest instruction set that the CPU has.
const TerraneNoiseAbility& noiseTable();

} // namespace terrane
