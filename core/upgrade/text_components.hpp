// The game's formatted text: JSON in a string before 1.21.5, and NBT since.
#pragma once

#include "upgrade/conversion.hpp"

namespace terrane {

/// Returns a component that shows exactly `text`, whatever characters it has.
nbt::Value literalComponent(std::string_view text, int dataVersion);
/// Returns the text that a component shows, without its formatting.
std::string plainTextOf(const nbt::Value& component, int dataVersion);

/// Converts a text component in place. Does nothing if `component` is null.
void convertComponent(nbt::Value* component, const Conversion& conversion);
/// Converts a name or a line of lore, which was plain text before the data version `formatted`.
void convertFormerPlainText(nbt::Value* text, int formatted, const Conversion& conversion);

} // namespace terrane
