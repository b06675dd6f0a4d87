#pragma once

// These functions parse text as mapping programs write it, on any system and in any locale.

#include "formats/bytes.hpp"

#include <optional>
#include <vector>

namespace terrane {

inline constexpr double metresPerFoot = 0.3048;
inline constexpr double metresPerSurveyFoot = 1200.0 / 3937;

/// Removes the next word from `text` and returns it, or returns an empty view at the end.
std::string_view takeWord(std::string_view& text);
/// Accepts a decimal comma. The words for a missing number, such as "nan", "null" and "1.#QNAN", give NaN.
std::optional<double> parseGisNumber(std::string_view text);
/// Returns the length in metres of a unit such as "ft", if it is known.
std::optional<double> metresOfUnit(std::string_view name);

} // namespace terrane
