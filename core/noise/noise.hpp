#pragma once

#include <terrane/noise.h>

namespace terrane {

/// The table that plugins get. Each call runs the widest instruction set that the CPU has.
const TerraneNoiseAbility& noiseTable();

} // namespace terrane
