// The game's jar names these lists of biomes, but does not hold them as data.
#pragma once

#include "datapack/biomes/climate_index.hpp"

#include <string_view>

namespace terrane::worldgen {

struct PresetBiome {
    /// The name has no namespace.
    std::string_view name;
    ClimateBox box;
};

std::vector<PresetBiome> overworldPreset(int dataVersion);
std::vector<PresetBiome> netherPreset();

} // namespace terrane::worldgen
