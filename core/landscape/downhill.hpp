#pragma once

#include "landscape/survey.hpp"

namespace terrane {

/// The land must be read at this step.
inline constexpr int downhillStep = 8;

/// Returns the way that water would take from a spring to a lake, a river or the sea, filling each hollow until it
/// spills. Without water in reach, it ends at the lowest place found. Throws if there is no way down.
std::vector<glm::ivec2> pathDownhill(LandReader& land, glm::ivec2 spring);

} // namespace terrane
