#pragma once

#include "edit/fill.hpp"

namespace terrane {

/// Fills like `fillShape`, but a new block inherits the old one's values for the properties that it leaves unstated.
/// Entities stay, and so do sign text and items where the new block can hold them.
Edit replaceInShape(const Shape& shape, const Mix& mix, const Mask& mask);

} // namespace terrane
