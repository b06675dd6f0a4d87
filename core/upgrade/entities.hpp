#pragma once

#include "upgrade/conversion.hpp"

namespace terrane {

/// Converts an entity's id, name, items, displayed data and riders. The game gives defaults for the rest.
void convertEntity(nbt::Value& entity, Conversion& conversion);

/// Before 1.13, an item frame counted its four headings as a painting does. Since then it has six directions.
inline constexpr std::array<int, 4> frameFacingByHeading{3, 4, 2, 5};

} // namespace terrane
