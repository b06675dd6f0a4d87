#pragma once

#include "formats/states.hpp"
#include "upgrade/conversion.hpp"

namespace terrane {

/// Converts a block entity's fields, except its id, which the caller derives from the block.
void convertBlockEntity(nbt::Value& fields, Conversion& conversion);

/// Returns the id of a block's block entity in a version, or an empty string if it has none or is not a vanilla block.
/// Even for 1.12, `state` has today's name.
std::string blockEntityIdOf(const StateText& state, int dataVersion);
/// Whether a block entity id, as any version spelt it, names the given kind.
bool isBlockEntityOfKind(std::string_view id, std::string_view kind);

/// Adds the part of a state that 1.12 keeps in the block entity, such as a bed's colour.
void addLegacyFields(nbt::Value& fields, const StateText& state);

} // namespace terrane
