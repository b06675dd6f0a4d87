#pragma once

// Edits that reshape the ground with the blocks that it has. They leave trees alone, keep the top block on top, and let
// water into what they lower beside it.

#include "edit/fill.hpp"

namespace terrane {

/// In metres: how far the ground may move.
inline constexpr int strongestSculpting = 6;

Edit smoothShape(const Shape& shape, int strength, const Mask& mask = {});
Edit roughenShape(const Shape& shape, int strength, std::uint64_t seed, const Mask& mask = {});

} // namespace terrane
