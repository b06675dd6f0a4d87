#pragma once

#include "upgrade/conversion.hpp"

namespace terrane {

/// Converts its id, its name, what it holds and shows, and its riders. The game gives defaults for the rest.
void convertEntity(nbt::Value& entity, Conversion& conversion);

/// Before 1.13, an item frame counted its four headings as a painting does. Since then it has six directions.
inline constexpr std::array<int, 4> frameFacingByHeading{3, 4, 2, 5};

} // namespace terrane
