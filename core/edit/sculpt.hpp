#pragma once

// These edits reshape the ground with its own blocks. They leave trees alone, keep the top block on top, and let
// adjacent water into what they lower.

#include "edit/fill.hpp"

namespace terrane {

/// The ground moves by at most this many metres.
inline constexpr int maxSculptStrength = 6;

Edit smoothShape(const Shape& shape, int strength, const Mask& mask = {});
Edit roughenShape(const Shape& shape, int strength, std::uint64_t seed, const Mask& mask = {});

} // namespace terrane
