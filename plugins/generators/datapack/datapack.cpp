#include "datapack/land.hpp"

#include <ranges>

namespace terrane::worldgen {
namespace {

LandOptions optionsOf(const sdk::Setup& setup)
{
    LandOptions options{setup.text("game"), {}, setup.text("dimension"), setup.worldSeed(), setup.toggle("features")};
    for (const auto line : std::views::split(std::string_view(setup.text("packs")), '\n'))
        if (!line.empty())
            options.packs.emplace_back(std::string_view(line));
    return options;
}

class DataPackGenerator {
public:
    static constexpr sdk::Description description{
        "datapack", "Minecraft Seed", 1, "Minecraft's own land, from a seed, your copy of the game and data packs."};
    static constexpr std::array settings{
        sdk::gameSetting("game", "Game",
                         "The jar of a release from 1.19.4 on, or a folder that holds data/ and version.json."),
        sdk::packsSetting("packs", "Data packs", "Folders or zips. Later packs cover earlier ones."),
        sdk::dimensionSetting("dimension", "Dimension", "overworld, nether, end, or the id of a pack's own dimension."),
        sdk::toggleSetting(
            "features", "Features", true,
            "Trees, plants, ores, lakes and snow. Without them, the land is the game's block for block.")};
    static constexpr int guideReach = Land::guideReach;

    explicit DataPackGenerator(const sdk::Setup& setup) : land_(setup, optionsOf(setup)) {}

    void fill(sdk::Tile& tile) const { land_.fill(tile); }
    sdk::Spawn spawn() const { return land_.spawn(); }

private:
    Land land_;
};

} // namespace
} // namespace terrane::worldgen

TERRANE_EXPORT_GENERATORS(terrane::worldgen::DataPackGenerator)
