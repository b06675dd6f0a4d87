#pragma once

#include "edit/fill.hpp"

namespace terrane {

inline constexpr int maxFloodReach = 256;

enum class Flood : std::uint8_t {
    /// Fills air, plants and generated trees, up to the height of the start.
    Pour,
    /// Replaces the block that is at the start, whatever its properties.
    Recolour,
    /// Replaces water and lava with air, and ignores the mix.
    Drain,
};

/// Spreads from face to face, at most `reach` from `start`. The mask limits what is written, not the spreading.
Edit floodFrom(Flood kind, glm::ivec3 start, int reach, const Mix& mix, const Mask& mask = {});

} // namespace terrane
