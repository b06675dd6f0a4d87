#pragma once

#include "edit/fill.hpp"

namespace terrane {

/// Fills as `fillShape` does, but each new block lies as the old one did, in the properties that it has and does not
/// state. Signs keep their text and containers their items, where the new block can hold them, and entities stay.
Edit replaceInShape(const Shape& shape, const Mix& mix, const Mask& mask);

} // namespace terrane
