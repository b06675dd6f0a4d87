#include "base/text.hpp"
#include "edit/fill.hpp"
#include "lod/builder.hpp"
#include "lod/coverage.hpp"
#include "lod/far_mesher.hpp"
#include "lod/far_slopes.hpp"
#include "lod/layer_stack.hpp"
#include "lod/plan.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct FarWorld : Scratch {
    std::optional<World> opened;

    World& create(const Recipe& recipe) { return opened.emplace(valueOrThrow(World::create(folder, recipe))); }

    FarLandscape landscape(RegionPos region) const
    {
        const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
        const auto generator = start(valueOrThrow(reader->state()).recipe);
        return {valueOrThrow(buildRegion(*generator, region)), region, *generator,
                EditSummaries(reader).of(region, *generator)};
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(far_terrain_suite, FarWorld)

BOOST_AUTO_TEST_CASE(far_cells_match_the_voxels_at_their_sampled_columns)
{
    const auto generator = start(recipeOf("terrain", 4));
    SeededRandom rng(6);
    for (int level = 0; level <= coarsestLevel; ++level) {
        const RegionPos region{level, rng.between(-9, 9), rng.between(-9, 9)};
        const LodSource source = valueOrThrow(buildRegion(*generator, region));
        BOOST_TEST_REQUIRE(source.valid());
        const auto names = split(source.names, '\n');
        for (int sample = 0; sample < 25; ++sample) {
            const int cell = rng.between(0, regionArea - 1);
            const glm::ivec3 voxel =
                glm::ivec3(region.x * regionSide + cell % regionSide, 0, region.z * regionSide + cell / regionSide) *
                region.cellSize();
            const Tile tile = valueOrThrow(generator->tile({columnOf(voxel)}));
            const Surface& surface = tile.surfaces[pillarAt(withinChunk(voxel.x), withinChunk(voxel.z))];
            const TerraneLodProfile& profile = source.profiles[source.profileNumbers[cell]];
            const int ground = present(surface.ground);
            BOOST_TEST(source.grounds[cell] == ground);
            BOOST_TEST(names[profile.top_block] ==
                       tile.at({withinChunk(voxel.x), ground, withinChunk(voxel.z)}).state());
            BOOST_TEST(names[profile.biome] == generator->biomes()[surface.biome].id);
            BOOST_TEST(profile.water == (surface.water ? present(surface.water) - ground : TERRANE_LOD_NONE));
            BOOST_TEST(std::abs(profile.canopy_cover - surface.canopyCover) <= 5);
        }
    }
}

BOOST_AUTO_TEST_CASE(simplifying_keeps_the_widest_gaps_and_stays_small)
{
    const std::vector<BlockLook> looks(2);
    std::vector<TerraneLodSpan> runs;
    for (int top = 2000, run = 0; run < 400; ++run, top -= run == 150 ? 300 : 2 + run % 2)
        runs.push_back(
            {static_cast<std::int16_t>(top), static_cast<std::int16_t>(top - 1), static_cast<std::uint16_t>(run % 2)});
    const TerraneLodSpan aboveGap = runs[149];
    const TerraneLodSpan belowGap = runs[150];
    const int bottom = runs.back().bottom;
    simplifyLayers(runs, looks);
    BOOST_TEST(runs.size() <= std::size_t{TERRANE_LOD_MAX_SPANS});
    BOOST_TEST((runs.front().top == 2000 && runs.back().bottom == bottom));
    BOOST_TEST(std::ranges::contains(runs, aboveGap.bottom, &TerraneLodSpan::bottom));
    BOOST_TEST(std::ranges::contains(runs, belowGap.top, &TerraneLodSpan::top));
}

BOOST_AUTO_TEST_CASE(floating_land_from_a_generator_keeps_its_underside)
{
    const PluginHost host(std::array<std::filesystem::path, 1>{FIXTURE_FOLDER "/good"}, hostPaths());
    const auto slab = start(recipeOf("wayward", 1, {}, {}, host.generators()), host.generators());
    const auto quadrants = meshRegion(FarLandscape(valueOrThrow(buildRegion(*slab, {6, 1, 1})), {6, 1, 1}, *slab, {}));
    BOOST_TEST((quadrants[0].bottom == 0 && quadrants[0].top == 4));
    BOOST_TEST(quadrants[0].mesh.ranges.size(static_cast<int>(Face::Down)) == 1U);
    BOOST_TEST(quadrants[0].mesh.ranges.size(static_cast<int>(Face::Up)) == 1U);
}

BOOST_AUTO_TEST_CASE(the_sea_has_no_walls_at_any_level)
{
    create(recipeOf("terrain@1", 1, {"land=0.3"})); // It has no other water than the sea's.
    int surfaces = 0;
    for (int level = 0; level <= 8; ++level)
        for (const MeshUpdate& quadrant : meshRegion(landscape({level, level - 4, 1})))
            for (const Quad& quad :
                 std::span(quadrant.mesh.quads).subspan(quadrant.mesh.ranges.starts[MeshRanges::blended])) {
                ++surfaces;
                if (quad.face() != Face::Up || quad.farTop() != 63)
                    BOOST_FAIL("water stands up at level " << level);
            }
    BOOST_TEST(surfaces > 100);
}

BOOST_AUTO_TEST_CASE(far_slopes_meet_at_their_corners_and_keep_the_summit_and_builds_stay_boxes)
{
    const RegionPos region{6, 0, 0};
    World& world = create(recipeOf("terrain", 1, {"land=1", "trees=0"}));
    valueOrThrow(fillBox(world, {{640, 0, 640}, {703, 318, 703}}, block("#ff0000")));
    const FarLandscape seen = landscape(region);
    const FarSlopes slopes(seen);
    BOOST_TEST(!slopes.isSloped({10, 10}));
    int sloped = 0;
    for (int at = 0; at < regionArea; ++at) {
        const glm::ivec2 cell(at % regionSide, at / regionSide);
        if (!slopes.isSloped(cell) || !slopes.isSloped(cell + 1))
            continue;
        ++sloped;
        const FarSlopes::Cell here = slopes.at(cell);
        BOOST_TEST(here.heights[3] == slopes.at(cell + 1).heights[0]);
        if (const FarLayer& top = seen.at(cell.x, cell.y)[0]; !top.water)
            BOOST_TEST(here.heights[0] == top.top);
    }
    BOOST_TEST(sloped > regionArea * 9 / 10);
}

BOOST_AUTO_TEST_CASE(a_flooded_hollow_under_the_sea_bed_makes_no_hole_in_the_far_sea)
{
    save(root / "plugins/sea.lua", R"(return { id = "sea", create = function(world)
        local stone, water = world:block("stone"), world:block("water")
        return function(tile)
            tile:layers(tile.min_y, 40, stone)
            tile:layers(41, 62, water)
            tile:fill(32 * 5 + 6, 10, 30, water)
        end
    end })");
    const PluginHost host(std::array{root / "plugins", shippedFolder()}, hostPaths());
    const auto generator = start(recipeOf("sea", 1, {}, {}, host.generators()), host.generators());
    const RegionPos region{5, 0, 0};
    const FarLandscape seen(valueOrThrow(buildRegion(*generator, region)), region, *generator, {});
    BOOST_TEST_REQUIRE(seen.at(5, 5).size() == 4U);
    const FarSlopes slopes(seen);
    for (const glm::ivec2 cell : {glm::ivec2(4, 4), glm::ivec2(5, 5)}) {
        BOOST_TEST_REQUIRE(slopes.isSloped(cell));
        BOOST_TEST(slopes.at(cell).water->top == 63);
        BOOST_TEST(slopes.at(cell).heights == slopes.at({20, 20}).heights);
    }
}

BOOST_AUTO_TEST_CASE(thin_towers_bridges_and_pits_show_at_every_level_and_wells_do_not)
{
    World& world = create(recipeOf("flat"));
    valueOrThrow(fillBox(world, {{-4999, 64, 37}, {-4999, 150, 37}}, block("#ff0000")));
    valueOrThrow(fillBox(world, {{1000, 100, 1000}, {1100, 101, 1100}}, block("stone")));
    valueOrThrow(fillBox(world, {{2048, 40, 0}, {2400, 63, 300}}, Block()));
    valueOrThrow(fillBox(world, {{4099, 0, 3}, {4099, 63, 3}}, Block()));
    for (int level = 0; level <= 9; ++level) {
        const auto at = [&](int x, int z) {
            const FarLandscape seen = landscape(RegionPos::holding(columnOf({x, 0, z}), level));
            return std::vector(std::from_range, seen.at(x >> level & 63, z >> level & 63));
        };
        BOOST_TEST_INFO_SCOPE("level " << level);
        BOOST_TEST((at(-4999, 37)[0].top == 151 && at(-4999, 37)[0].topColour == 0xff0000));
        BOOST_TEST((at(1050, 1050)[0].bottom == 100 && at(1050, 1050)[1].top == 64));
        BOOST_TEST(at(2100, 50)[0].top == 40);
        BOOST_TEST(at(4099, 3)[0].top == (level == 0 ? 0 : 64));
    }
}

BOOST_AUTO_TEST_CASE(a_plan_covers_its_disc_once_and_finely_enough)
{
    SeededRandom rng(3);
    for (const double distance : {300.0, 16384.0, 65536.0}) {
        const LodPlan plan{{-1234.5, 29'000'000}, 0, distance, referenceDetail()};
        Coverage coverage;
        for (const RegionPos region : plan.regions())
            for (MeshUpdate& update : removalUpdates(region)) {
                update.presence = Presence::Arrives;
                coverage.apply(update);
            }
        for (int trial = 0; trial < 2000; ++trial) {
            const double range = std::pow(distance, rng.between(0, 999) / 1000.0);
            const glm::ivec2 place(glm::floor(plan.centre + range * glm::dvec2(std::cos(trial), std::sin(trial))));
            std::vector<int> shown;
            for (int level = 0; level <= coarsestLevel; ++level)
                if (coverage.shows(level, place.x >> (5 + level), place.y >> (5 + level)))
                    shown.push_back(level);
            BOOST_TEST_REQUIRE(shown.size() == 1U);
            BOOST_TEST((shown[0] == 0 || (1 << shown[0]) * referenceDetail() <= range + 2));
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
