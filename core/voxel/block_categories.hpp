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
/// Returns a word such as "bed", by which a category keeps like blocks together. It is empty where a category goes by
/// material.
std::string_view kindWithinCategory(Block block);

} // namespace terrane
