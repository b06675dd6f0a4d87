// The game's formatted text: JSON in a string before 1.21.5, and NBT since.
#pragma once

#include "upgrade/conversion.hpp"

namespace terrane {

/// Shows exactly that text, whatever is in it.
nbt::Value literalComponent(std::string_view text, int dataVersion);
/// Returns what it shows, without its formatting.
std::string plainTextOf(const nbt::Value& component, int dataVersion);

/// Does nothing with null.
void convertComponent(nbt::Value* component, const Conversion& conversion);
/// For a name or a line of lore, which was plain text before the data version `formatted`.
void convertOncePlainText(nbt::Value* text, int formatted, const Conversion& conversion);

} // namespace terrane
