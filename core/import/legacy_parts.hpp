#pragma once

#include "edit/clip.hpp"

namespace terrane {

/// Completes blocks from before 1.13 with the parts of their states that were in their block entities or their other
/// halves.
void applyLegacyParts(Clip& clip);

} // namespace terrane
