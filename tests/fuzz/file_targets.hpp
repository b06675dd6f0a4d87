#pragma once

#include "fuzz/targets.hpp"

namespace terrane::testing {

/// Returns the targets whose input is several files that are read together.
std::vector<FuzzTarget> fileSetTargets();

} // namespace terrane::testing
