#pragma once

#include "formats/images/elevation.hpp"

#include <span>

namespace terrane {

/// Whether programs write this value for a void, even without saying so.
bool mayMarkVoid(float sample);
/// Turns each value that `mayMarkVoid` accepts into a void, if it lies far from all the real samples.
void findUndeclaredVoids(std::span<float> samples);
/// Returns a value such as 65535, which could be a height or a void mark, if it lies far beyond all other samples.
std::optional<float> suspectedVoidMark(const Elevation& image);

/// Returns the range of the samples, without the few at either end that a wide gap separates from the rest.
ValueRange rangeWithoutOutliers(const Elevation& image);
/// Makes voids of the samples outside a range, and returns how many there were.
std::int64_t voidOutside(ValueRange range, std::span<float> samples);

} // namespace terrane
