#pragma once

#include "upgrade/conversion.hpp"

namespace terrane {

/// Converts a living entity's attributes, effects, owner, variant and home. `name` is its id without the namespace.
void convertCreature(nbt::Value& entity, std::string_view name, const Conversion& conversion);

/// A beacon names its effects as a creature does.
void convertBeaconEffects(nbt::Value& fields, const Conversion& conversion);

} // namespace terrane
