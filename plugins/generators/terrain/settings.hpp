#pragma once

#include <terrane/setup.hpp>

#include <array>

namespace terrain {

/// Both versions have these settings, so that a world keeps them when it changes version.
inline constexpr std::array sharedSettings{
    terrane::sdk::numberSetting("scale", "Scale", "1", 0.25, 8, "The size of continents, ranges and climates."),
    terrane::sdk::numberSetting("land", "Land", "0.65", 0.1, 1, "Roughly the share of the world that is dry."),
    terrane::sdk::integerSetting("mountains", "Mountain height", "230", 0, 2000,
                                 "Metres from the sea to the high peaks, as far as the world's height allows."),
    terrane::sdk::integerSetting("sea_level", "Sea level", "62", -2016, 2015,
                                 "The y of the top layer of water. The land moves with it."),
    terrane::sdk::numberSetting("warmth", "Warmth", "0", -1, 1, "From an ice age to the tropics."),
    terrane::sdk::numberSetting("trees", "Trees", "1", 0, 2, "How densely trees grow."),
    terrane::sdk::toggleSetting("caves", "Caves", true, "Tunnels and caverns."),
};

} // namespace terrain
