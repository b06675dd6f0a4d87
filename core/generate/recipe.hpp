#pragma once

#include "generate/settings.hpp"
#include "voxel/space.hpp"

namespace terrane {

/// All that decides the terrain under a world's edits.
struct Recipe {
    std::string generator;
    std::uint32_t version = 1;
    std::int64_t seed = 0;
    Settings settings;
    HeightRange height;

    bool operator==(const Recipe&) const = default;
};

/// A whole number stands for itself. Other text is hashed to 48 bits, which JSON readers keep exactly.
std::int64_t seedFromText(std::string_view text);
std::int64_t randomSeed();

} // namespace terrane
