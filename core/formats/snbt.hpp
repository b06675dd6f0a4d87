// NBT as text, which the game calls SNBT.
#pragma once

#include "formats/nbt_value.hpp"

namespace terrane::nbt {

/// Whether a file that begins with `start` holds a compound as text.
bool resemblesText(std::string_view start);
/// Throws on a syntax error, and names its line.
Value parseText(std::string_view text);

} // namespace terrane::nbt
