// NBT as text, which the game calls SNBT.
#pragma once

#include "formats/nbt_value.hpp"

namespace terrane::nbt {

/// Whether a file that starts so holds a compound as text.
bool resemblesText(std::string_view start);
/// Aborts on a mistake, and names its line.
Value parseText(std::string_view text);

} // namespace terrane::nbt
