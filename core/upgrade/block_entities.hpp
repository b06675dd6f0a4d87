#pragma once

#include "formats/states.hpp"
#include "upgrade/conversion.hpp"

namespace terrane {

/// Its id is left to the caller, who knows its block.
void convertBlockEntity(nbt::Value& fields, Conversion& conversion);

/// Returns the id of the block entity that a block has in a version. Empty if it has none, or is not the game's.
/// For 1.12, the state has today's name.
std::string blockEntityIdOf(const StateText& state, int dataVersion);
/// Whether a block entity with that id is of that kind, in whichever version it was named.
bool isBlockEntityOfKind(std::string_view id, std::string_view kind);

/// Adds the part of a state that 1.12 keeps in the block entity, such as a bed's colour.
void addLegacyFields(nbt::Value& fields, const StateText& state);

} // namespace terrane
