#pragma once

#include "edit/fill.hpp"

namespace terrane {

inline constexpr int longestFloodReach = 256;

enum class Flood : std::uint8_t {
    /// Air, plants and the generator's trees, no higher than the start: a hollow fills up to there.
    Pour,
    /// The block that is at the start, whatever its properties.
    Recolour,
    /// Water and lava, which become air whatever the mix.
    Drain,
};

/// Spreads from face to face, at most `reach` from its start. The mask limits what it writes, not where it passes.
Edit floodFrom(Flood kind, glm::ivec3 start, int reach, const Mix& mix, const Mask& mask = {});

} // namespace terrane
