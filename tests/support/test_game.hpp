// Reads the small games of our own in fixtures/games, with packs that a test writes.
#pragma once

#include "datapack/terrain/far_shaper.hpp"
#include "datapack/terrain/near_maker.hpp"
#include "support/packs.hpp"

namespace terrane::testing {

inline constexpr const char* classicGame = SOURCE_FOLDER "/tests/fixtures/games/classic";
inline constexpr const char* modernGame = SOURCE_FOLDER "/tests/fixtures/games/modern";

inline std::string densityFile(std::string_view name)
{
    return std::format("data/test/worldgen/density_function/{}.json", name);
}

/// Returns a file of the classic game, with one part of it replaced.
inline std::pair<std::string, std::string> changedFile(const std::string& name, std::string_view old,
                                                       std::string_view fresh)
{
    std::string text = contentsOf(std::filesystem::path(classicGame) / name);
    BOOST_TEST_REQUIRE(text.contains(old));
    return {name, text.replace(text.find(old), old.size(), fresh)};
}

struct TestTerrain {
    worldgen::GameData data;
    worldgen::Terrain terrain;
    worldgen::Stopwatch* stopwatch = nullptr;

    explicit TestTerrain(const std::filesystem::path& game, const std::vector<std::filesystem::path>& packs = {},
                         std::string_view dimension = "overworld", std::uint64_t seed = 7)
        : data(game, packs, {}), terrain(data, worldgen::Dimension::find(data, dimension, ""), seed)
    {
    }
};

/// Returns the share of columns whose far ground lies over 2 m from the near one before the carvers, in seeded tiles.
inline double shareOfFarGroundAstray(const TestTerrain& land, int tiles)
{
    worldgen::NearMaker near(land.terrain, land.stopwatch);
    worldgen::FarShaper far(land.terrain, land.stopwatch);
    worldgen::Lanes<worldgen::FarShaper::Shape> shapes;
    SeededRandom random(5);
    int astray = 0;
    for (int count = 0; count < tiles; ++count) {
        const int x = 32 * random.between(-900, 900);
        const worldgen::TerrainTile tile =
            near.make(x, 32 * random.between(-900, 900), worldgen::NearMaker::Stage::Noise);
        for (const int step : {2, 4}) {
            far.shape(tile.x(), tile.z(), step, shapes);
            for (const auto [lane, shape] : shapes | std::views::enumerate) {
                const int ground = shape.runs.empty() ? tile.minY() - 1 : shape.runs.front().top;
                astray += int{std::abs(ground - tile.grounds[(lane % 8 + 32 * (lane / 8)) * step]) > 2};
            }
        }
    }
    return astray / (2.0 * worldgen::laneCount * tiles);
}

} // namespace terrane::testing
