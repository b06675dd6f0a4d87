#include "save_land.hpp"

#include <algorithm>

namespace minecraft {
namespace {

using namespace terrane::sdk;

constexpr const char* summary = "A Java Edition save from 1.12 on. It is only ever read.";
constexpr std::array saveSettings{
    saveSetting("path", "Save", "The save's folder, its level.dat, or a zip archive of it."),
    dimensionSetting("dimension", "Dimension", "overworld, nether, end, or the id of another."),
    toggleSetting("unfinished", "Unfinished chunks", false,
                  "Shows the bare land that the game has begun around what was explored."),
    toggleSetting("unexplored", "Unexplored land", false,
                  "Shows the land that the game will make from the save's seed and data packs."),
    advanced(gameSetting("game", "Game",
                         "The jar that the unexplored land comes from. It is found if Minecraft is installed.")),
};

/// Under a stroke, trees and buildings move whole or not at all.
struct Minecraft : SaveLand {
    static constexpr Description description{"minecraft", "Minecraft save", 2, summary};
    static constexpr auto settings = saveSettings;
    static constexpr int guideReach = std::max(Earthworks::reach, terrane::worldgen::Land::guideReach);

    explicit Minecraft(const Setup& setup) : SaveLand(setup, true) {}
};

/// Under a stroke, each column moves by itself. Stored worlds use this version.
struct Minecraft1 : SaveLand {
    static constexpr Description description{"minecraft", "Minecraft save", 1, summary};
    static constexpr auto settings = saveSettings;

    explicit Minecraft1(const Setup& setup) : SaveLand(setup, false) {}
};

} // namespace
} // namespace minecraft

TERRANE_EXPORT_GENERATORS(minecraft::Minecraft, minecraft::Minecraft1)
