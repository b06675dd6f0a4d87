#pragma once

#include "voxel/block.hpp"

#include <array>

namespace terrane {

/// The groups in which a palette offers blocks.
enum class BlockCategory : std::uint8_t {
    Ground,
    Stone,
    Wood,
    Plants,
    Colours,
    Metals,
    Lights,
    Furniture,
    Redstone,
    Other
};

inline constexpr std::array blockCategoryNames{"Ground", "Stone",  "Wood",      "Plants",   "Colours",
                                               "Metals", "Lights", "Furniture", "Redstone", "Other"};

/// Goes by the words of the block's name, so that mods' and generators' blocks find their place too.
BlockCategory categoryOf(Block block);

} // namespace terrane
