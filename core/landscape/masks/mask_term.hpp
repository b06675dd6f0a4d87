#pragma once

#include "landscape/asset_file.hpp"
#include "voxel/block_filter.hpp"

namespace terrane {

/// One step of a mask, in postfix order. A value is a number for each site, and a truth is a number from 0 to 1.
struct MaskTerm {
    enum class Kind : std::uint8_t {
        Number,
        Height,
        Slope,
        WaterDistance,
        X,
        Z,
        Noise,
        Image,
        Biome,
        Block,
        Underwater,
        Painted,
        // These take their operands from the stack.
        Not,
        And,
        Or,
        Less,
        AtMost,
        Greater,
        AtLeast,
        Equal,
        Unequal,
    };

    Kind kind;
    /// Holds a number's value, the arguments of a noise or an image, a comparison's fade, or how far to look for water.
    std::vector<double> numbers{};
    /// Holds the ids of biomes, or the name of an image.
    std::vector<std::string> names{};
    BlockFilter blocks{};
    std::shared_ptr<const AssetFile> file{};
};

} // namespace terrane
