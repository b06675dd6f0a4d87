#pragma once

#include "edit/copy_box.hpp"

namespace terrane {

/// Completes pre-1.13 block states with the properties that their block entities or other halves held.
void applyLegacyParts(Clip& clip);

} // namespace terrane
