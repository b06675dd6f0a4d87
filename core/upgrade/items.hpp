#pragma once

#include "upgrade/conversion.hpp"

namespace terrane {

/// Converts a stack of items. An item that the target version lacks becomes an empty compound.
void convertItem(nbt::Value& item, Conversion& conversion);

/// Converts all the stacks that a block entity or an entity holds.
void convertItemsIn(nbt::Value& holder, Conversion& conversion);

/// Before 1.16, a head's owner had its `Id` as text. Does nothing with null.
void convertOwnerId(nbt::Value* owner, const Conversion& conversion);

} // namespace terrane
