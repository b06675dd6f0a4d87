#include "support/checks.hpp"
#include "world/world.hpp"

#include <hwy/highway.h>

#include <set>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Returns far tiles over a square of 32 km.
std::vector<Tile> overview(const Generator& generator)
{
    std::vector<Tile> tiles;
    tiles.reserve(64);
    for (int at = 0; at < 64; ++at)
        tiles.push_back(valueOrThrow(generator.tile({{at % 8 - 4, at / 8 - 4}, 128, true})));
    return tiles;
}

/// Holds the voxels of the 5 x 5 tiles around a position.
class Plot {
public:
    Plot(const Generator& generator, glm::ivec3 centre) : centre_(columnOf(centre))
    {
        for (int at = 0; at < 25; ++at) {
            const ColumnPos position{centre_.x + at % 5 - 2, centre_.z + at / 5 - 2};
            tiles_.emplace(position, valueOrThrow(generator.tile({position})));
        }
    }

    Block at(glm::ivec3 voxel) const
    {
        return tiles_.at(columnOf(voxel)).at({withinChunk(voxel.x), voxel.y, withinChunk(voxel.z)});
    }
    const Surface& surface(glm::ivec3 voxel) const
    {
        return tiles_.at(columnOf(voxel)).surfaces[pillarAt(withinChunk(voxel.x), withinChunk(voxel.z))];
    }
    /// Returns the box of the middle three by three tiles.
    Box inner(int lowest, int highest) const
    {
        return {{(centre_.x - 1) * chunkSide, lowest, (centre_.z - 1) * chunkSide},
                {(centre_.x + 2) * chunkSide - 1, highest, (centre_.z + 2) * chunkSide - 1}};
    }

private:
    ColumnPos centre_;
    std::map<ColumnPos, Tile> tiles_;
};

glm::ivec3 findSurface(const Generator& generator, const std::function<bool(const Surface&)>& wanted)
{
    for (const auto& [index, tile] : overview(generator) | std::views::enumerate)
        if (const auto found = std::ranges::find_if(tile.surfaces, wanted); found != tile.surfaces.end()) {
            const auto pillar = found - tile.surfaces.begin();
            return {((index % 8 - 4) * chunkSide + pillar % chunkSide) * 128, present(found->ground),
                    ((index / 8 - 4) * chunkSide + pillar / chunkSide) * 128};
        }
    throwError(ErrorCode::Invalid, "there is no such place");
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(terrain_suite, Scratch)

BOOST_AUTO_TEST_CASE(an_island_fills_much_of_its_size_and_has_nothing_but_sea_around_it)
{
    for (int seed = 1; seed <= 20; ++seed) {
        const int width = 512 << seed % 5;
        BOOST_TEST_INFO_SCOPE(std::format("seed {}, {} m", seed, width));
        const auto generator = start(recipeOf("terrain", seed, {std::format("island={}", width)}));
        // The samples cover a square twice as wide as the island.
        const int step = width / 64;
        int inside = 0;
        int outside = 0;
        for (int at = 0; at < 16; ++at) {
            const ColumnPos position{at % 4 - 2, at / 4 - 2};
            const bool isInside = std::max(std::abs(2 * position.x + 1), std::abs(2 * position.z + 1)) == 1;
            for (const Tile tile = valueOrThrow(generator->tile({position, step, true}));
                 const Surface& surface : tile.surfaces)
                (isInside ? inside : outside) += surface.ground >= 62 ? 1 : 0;
        }
        BOOST_TEST(outside == 0);
        BOOST_TEST(inside > 64 * 64 / 6);
        const glm::ivec3 spawn = valueOrThrow(generator->spawn()).voxel;
        BOOST_TEST((std::max(std::abs(spawn.x), std::abs(spawn.z)) < width / 2 && spawn.y > 63));
    }
}

BOOST_AUTO_TEST_CASE(digests_are_the_same_on_any_thread_count_and_instruction_set)
{
    const PluginHost baseline(std::array<std::filesystem::path, 1>{FIXTURE_FOLDER "/baseline"}, hostPaths(),
                              {.inProcess = true});
    valueOrThrow(World::create(folder, recipeOf("terrain", 42)));
    const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    const auto digest = [&](const char* version, const GeneratorCatalogue& catalogue, unsigned threads) {
        const auto generator = start(recipeOf(version, 42), catalogue);
        std::uint64_t sum = 0;
        for (int place = 0; place < 40; ++place) {
            const glm::ivec3 corner(place < 20 ? place * 613 : worldReach - place * 997, -64, place * -389);
            sum += valueOrThrow(
                       countBlocks(*generator, *reader, {corner, corner + glm::ivec3(40, 383, 40)}, Executor(threads)))
                       .digest;
        }
        return sum;
    };
    // Changed output needs a new generator version.
    for (const auto& [version, expected] : {std::pair<const char*, std::uint64_t>("terrain@1", 8108786484861474534U),
                                            {"terrain@2", 1989954203811631103U}}) {
        BOOST_TEST_INFO_SCOPE(version);
        for (const unsigned threads : {1U, 2U, 7U})
            BOOST_TEST(digest(version, shippedGenerators(), threads) == expected);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            BOOST_TEST(digest(version, baseline.generators(), 2) == expected, hwy::TargetName(target));
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

BOOST_AUTO_TEST_CASE(a_column_is_the_same_at_every_step)
{
    const auto generator = start(recipeOf("terrain", 3));
    SeededRandom rng(1);
    for (const int step : {2, 4, 16, 64, 512, 4096})
        for (int trial = 0; trial < 6; ++trial) {
            const ColumnPos position{rng.between(-40, 40), rng.between(-40, 40)};
            const Tile far = valueOrThrow(generator->tile({position, step, true}));
            for (int sample = 0; sample < 8; ++sample) {
                const glm::ivec3 cell = rng.within({{0, 0, 0}, {31, 0, 31}});
                const glm::ivec3 voxel = (glm::ivec3(position.x, 0, position.z) * chunkSide + cell) * step;
                const Tile near = valueOrThrow(generator->tile({columnOf(voxel)}));
                const Surface& surface = far.surfaces[pillarAt(cell.x, cell.z)];
                BOOST_TEST((surface == near.surfaces[pillarAt(withinChunk(voxel.x), withinChunk(voxel.z))]),
                           "step " << step);
                const int y = present(surface.ground);
                BOOST_TEST(far.at({cell.x, y, cell.z}).state() ==
                           near.at({withinChunk(voxel.x), y, withinChunk(voxel.z)}).state());
            }
        }
}

BOOST_AUTO_TEST_CASE(it_has_seas_peaks_and_many_biomes_and_trees)
{
    for (const int seed : {1, 2, 3}) {
        const auto generator = start(recipeOf("terrain", seed));
        std::set<std::string> biomes;
        std::set<Block> canopies;
        std::vector<int> heights;
        for (const Tile& tile : overview(*generator))
            for (const Surface& surface : tile.surfaces) {
                biomes.insert(generator->biomes()[surface.biome].id);
                canopies.insert(surface.canopy);
                heights.push_back(present(surface.ground));
            }
        BOOST_TEST(biomes.size() >= 18U);
        BOOST_TEST((biomes.contains("minecraft:river") && biomes.contains("minecraft:beach") &&
                    biomes.contains("minecraft:snowy_slopes")));
        BOOST_TEST(canopies.size() >= 7U);
        std::ranges::sort(heights);
        BOOST_TEST(heights[heights.size() / 6] < 62);
        BOOST_TEST(heights[heights.size() / 2] >= 62);
        BOOST_TEST((heights.back() > 240 && heights.back() < 319));
    }
}

BOOST_AUTO_TEST_CASE(it_spawns_on_dry_land)
{
    for (int seed = 0; seed < 12; ++seed) {
        const auto generator = start(recipeOf("terrain", seed, {seed % 4 == 0 ? "land=0.1" : "land=0.65"}));
        const glm::ivec3 feet = valueOrThrow(generator->spawn()).voxel;
        const Tile tile = valueOrThrow(generator->tile({columnOf(feet)}));
        const Surface& surface = tile.surfaces[pillarAt(withinChunk(feet.x), withinChunk(feet.z))];
        BOOST_TEST((surface.ground == feet.y - 1 && !surface.water), "seed " << seed);
    }
}

BOOST_AUTO_TEST_CASE(trees_are_not_cut_at_tile_borders)
{
    // A cut crown would end at a border far more often than at any other line.
    const auto generator = start(recipeOf("terrain", 1));
    const Block leaves = block("oak_leaves[persistent=true]");
    const glm::ivec3 wood = findSurface(*generator, [&](const Surface& surface) {
        return surface.canopy == leaves && surface.canopyCover > 50 && surface.ground > 80;
    });
    const Plot plot(*generator, wood);
    std::array<int, chunkSide> ends{};
    forEachIn(plot.inner(62, 200), [&](glm::ivec3 at) {
        for (const int axis : {0, 2}) {
            glm::ivec3 before = at;
            --before[axis];
            ends[withinChunk(at[axis])] += static_cast<int>((plot.at(at) == leaves) != (plot.at(before) == leaves));
        }
    });
    BOOST_TEST(ends[0] > 100);
    BOOST_TEST(ends[0] < std::ranges::max(std::span(ends).subspan(1)) * 5 / 4);
}

BOOST_AUTO_TEST_CASE(caves_and_ores_lie_underground_and_water_never_stands_in_a_wall)
{
    const auto generator = start(recipeOf("terrain", 2));
    const Block water = block("water");
    for (const std::string biome : {"minecraft:river", "minecraft:stony_shore", "minecraft:swamp"}) {
        const Plot plot(*generator, findSurface(*generator, [&](const Surface& surface) {
            return generator->biomes()[surface.biome].id == biome;
        }));
        std::set<Block> buried;
        int leaks = 0;
        forEachIn(plot.inner(-60, 62), [&](glm::ivec3 at) {
            if (at.y < 20)
                buried.insert(plot.at(at));
            if (plot.at(at) == water)
                for (const glm::ivec3 side : {glm::ivec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}})
                    leaks += static_cast<int>(plot.at(at + side) == Block());
        });
        BOOST_TEST(leaks == 0, biome);
        for (const char* state : {"air", "coal_ore", "iron_ore", "diamond_ore", "deepslate"})
            BOOST_TEST(buried.contains(block(state)), state);
    }
}

BOOST_AUTO_TEST_CASE(rivers_come_down_from_high_lakes_over_falls_and_stay_in_their_beds)
{
    const auto generator = start(recipeOf("terrain", 2));
    const Block water = block("water");
    const Block falling = block("water[level=8]");
    int highWaters = 0;
    int highestFall = 0;
    int leaks = 0;
    for (int at = 0; at < 24 * 24; ++at) {
        const Tile far = valueOrThrow(generator->tile({{at % 24 - 12, at / 24 - 12}, 8, true}));
        const auto found = std::ranges::max_element(far.surfaces, {}, &Surface::water);
        if (found->water < 100 || ++highWaters > 60)
            continue;
        const auto pillar = static_cast<int>(found - far.surfaces.begin());
        const int level = present(found->water);
        const Plot plot(*generator, 8 * glm::ivec3((at % 24 - 12) * chunkSide + pillar % chunkSide, 0,
                                                   (at / 24 - 12) * chunkSide + pillar / chunkSide));
        int lowest = level;
        int highest = 0;
        forEachIn(plot.inner(level - 50, level + 1), [&](glm::ivec3 voxel) {
            if (plot.at(voxel) == falling) {
                lowest = std::min(lowest, voxel.y);
                highest = std::max(highest, voxel.y);
            }
            if (plot.at(voxel) != water && plot.at(voxel) != falling)
                return;
            leaks += static_cast<int>(plot.at(voxel - glm::ivec3(0, 1, 0)) == Block());
            // Water may step down to more water, and never onto dry land.
            for (const glm::ivec3 side : {glm::ivec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
                glm::ivec3 beside = voxel + side;
                while (plot.at(beside) == Block())
                    --beside.y;
                leaks += static_cast<int>(beside.y < voxel.y && !plot.surface(beside).water);
            }
        });
        highestFall = std::max(highestFall, highest - lowest);
    }
    BOOST_TEST(highWaters >= 10);
    BOOST_TEST(highestFall >= 15);
    BOOST_TEST(leaks == 0);
}

BOOST_AUTO_TEST_CASE(cliffs_overhang_and_trees_come_in_many_heights)
{
    const auto generator = start(recipeOf("terrain", 1, {"caves=off"}));
    SeededRandom rng(2);
    int overhangs = 0;
    std::set<int> trunks;
    for (int trial = 0; trial < 400; ++trial) {
        const Tile tile = valueOrThrow(generator->tile({{rng.between(-300, 300), rng.between(-300, 300)}}));
        forEachIn({{0, 0, 0}, {chunkSide - 1, 0, chunkSide - 1}}, [&](glm::ivec3 column) {
            const int ground = present(tile.surfaces[pillarAt(column.x, column.z)].ground);
            overhangs += static_cast<int>(tile.at({column.x, ground - 4, column.z}).isAir());
            int trunk = 0;
            while (ground + trunk < 319 && tile.at({column.x, ground + trunk + 1, column.z}).name().ends_with("_wood"))
                ++trunk;
            trunks.insert(trunk);
        });
    }
    BOOST_TEST(overhangs > 100);
    BOOST_TEST(trunks.size() > 18U);
    BOOST_TEST(*trunks.rbegin() > 22);
}

BOOST_AUTO_TEST_CASE(every_shipped_generator_copes_with_any_height)
{
    for (const GeneratorType& type : generatorsWithoutGame())
        for (const HeightRange height : {HeightRange{0, 0}, {5, 20}, {-2016, 2015}, {1000, 1100}, {-500, -400}}) {
            Recipe recipe = recipeOf(type.plugin.id);
            recipe.height = height; // This overrides any height that it proposes.
            const auto generator = start(recipe);
            // These two generators make no land without a file.
            const bool isEmpty = type.plugin.id == "heightmap" || type.plugin.id == "minecraft";
            const glm::ivec3 feet = valueOrThrow(generator->spawn()).voxel;
            BOOST_TEST((feet.y >= height.min && feet.y <= height.max + 1));
            BOOST_TEST(valueOrThrow(generator->tile({columnOf(feet)})).at({0, height.min, 0}).isAir() ==
                       (type.plugin.id == "void" || isEmpty));
        }
}

BOOST_AUTO_TEST_SUITE_END()
