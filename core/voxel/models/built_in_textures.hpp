#pragma once

#include "voxel/models/texture.hpp"

namespace terrane {

/// Names one of Terrane's own textures. Those up to `Glass` span four blocks each way, and the rest are plants.
enum class Pattern : std::uint8_t {
    Plain,
    Fine,
    Snow,
    SandTop,
    SandSide,
    Soil,
    Gravel,
    RockTop,
    RockSide,
    Strata,
    TurfTop,
    TurfSide,
    Ore,
    Bark,
    LyingBark,
    Birch,
    LyingBirch,
    Rings,
    Planks,
    Floorboards,
    Bricks,
    Ashlar,
    Cobbles,
    Leaves,
    Needles,
    Water,
    Glass,
    Blades,
    Stalks,
    Fronds,
    Twigs,
    Flower,
};

/// Returns a texture at half of its light, which varies a block's colour and keeps its mean. Only a flower has colours
/// of its own, with `petals` among them.
Texture paintPattern(Pattern pattern, Colour petals = 0);

} // namespace terrane
