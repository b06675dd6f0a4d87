#include "lod/builder.hpp"
#include "lod/cache_choice.hpp"
#include "lod/fetch.hpp"
#include "lod/plan.hpp"
#include "support/shaped_world.hpp"
#include "world/check.hpp"

#include <set>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct StrokesFixture : ShapedWorld {
    /// Drags a stroke of each brush within about 60 m of `around`.
    void drawEveryBrush(SeededRandom& rng, glm::ivec2 around, std::string_view layer = {})
    {
        const auto near = [&] { return around + glm::ivec2(rng.between(-60, 60), rng.between(-60, 60)); };
        for (LandStroke stroke :
             {dab(raiseBrush, near(), 150, 40), dab(flattenBrush, near(), 30, 90), dab(raiseBrush, near(), 40, -50),
              dab(smoothBrush, near(), 50), dab(biomeBrush, near(), 70, 0, "minecraft:jungle"),
              dab(surfaceBrush, near(), 9, 0, "minecraft:bricks"), dab(treesBrush, near(), 60, 1),
              dab(eraseBrush, near(), 20)}) {
            stroke.path.front().to = near();
            draw(stroke, layer);
        }
    }

    /// Counts the biomes, top blocks, water and canopy in 4 x 4 tiles.
    struct Survey {
        std::map<std::string, int> biomes, tops;
        int wet = 0, wooded = 0;
    };

    Survey survey(glm::ivec2 around, int step)
    {
        const auto generator = land();
        const int shift = std::countr_zero(static_cast<unsigned>(step * chunkSide));
        Survey found;
        for (int at = 0; at < 16; ++at) {
            const Tile tile = valueOrThrow(
                generator->tile({{(around.x >> shift) + at % 4 - 2, (around.y >> shift) + at / 4 - 2}, step, true}));
            for (int pillar = 0; pillar < chunkArea; ++pillar) {
                const Surface& surface = tile.surfaces[pillar];
                ++found.biomes[generator->biomes()[surface.biome].id];
                ++found.tops[std::string(
                    tile.at({pillar % chunkSide, present(surface.ground), pillar / chunkSide}).state())];
                found.wet += static_cast<int>(surface.water.has_value());
                found.wooded += surface.canopyCover;
            }
        }
        return found;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(strokes_suite, StrokesFixture)

BOOST_AUTO_TEST_CASE(over_random_recipes_flattened_ground_keeps_its_height_and_raised_ground_its_gain)
{
    draw(dab(flattenBrush, {-300, 77}, 200, 101));
    draw(dab(raiseBrush, {29'999'000, -4000}, 2000, 37));
    draw(dab(raiseBrush, {900, 900}, 4, -11));
    SeededRandom rng(6);
    for (int turn = 0; turn < 19; ++turn) {
        use(turn == 18 ? recipeOf("eroded", 3, {"mountains=80"}) : randomRecipe(rng, turn));
        BOOST_TEST_INFO_SCOPE(world().state().recipe.generator << ' ' << world().state().recipe.seed);
        for (const glm::ivec2 offset : {glm::ivec2(), {119, 0}, {-80, -80}})
            BOOST_TEST(groundAt(glm::ivec2(-300, 77) + offset) == 101);
        BOOST_TEST(groundAt({29'999'000, -4000}) == generatedAt({29'999'000, -4000}) + 37);
        BOOST_TEST(groundAt({900, 900}) == generatedAt({900, 900}) - 11);
        for (const glm::ivec2 outside : {glm::ivec2(904, 900), {-100, 77}, {29'999'000, -2000}})
            BOOST_TEST(groundAt(outside) == generatedAt(outside));
    }
}

BOOST_AUTO_TEST_CASE(hiding_weakening_erasing_or_undoing_gives_the_generators_own_digest)
{
    const Box box{{-70, -64, -70}, {70, 319, 70}};
    SeededRandom rng(7);
    for (int turn = 0; turn < 4; ++turn) {
        use(randomRecipe(rng, turn));
        const std::uint64_t own = count(box).digest;
        const std::int64_t step = world().state().history.current;
        drawEveryBrush(rng, {0, 0});
        const std::uint64_t shaped = count(box).digest;
        BOOST_TEST(shaped != own);
        valueOrThrow(showLayer(world(), "Landscape", false));
        BOOST_TEST(count(box).digest == own);
        valueOrThrow(world().undo());
        opened.reset();
        BOOST_TEST(count(box, 1).digest == shaped);
        valueOrThrow(setLayerStrength(world(), "Landscape", 0));
        BOOST_TEST(count(box).digest == own);
        valueOrThrow(world().undo());
        draw(dab(eraseBrush, {0, 0}, 400));
        BOOST_TEST(count(box).digest == own);
        BOOST_TEST(checkWorld(folder).empty());
        valueOrThrow(world().travelTo(step));
        BOOST_TEST(count(box).digest == own);
        BOOST_TEST(world().state().layers.size() == 1U);
    }
}

BOOST_AUTO_TEST_CASE(layers_compose_in_order_each_at_its_strength_and_erasing_stays_in_its_own)
{
    draw(dab(raiseBrush, {0, 0}, 50, 20));
    valueOrThrow(addLayer(world(), "Terrace", landscapeLayers));
    draw(dab(flattenBrush, {0, 0}, 50, 123));
    BOOST_TEST(groundAt({0, 0}) == 123);
    valueOrThrow(setLayerStrength(world(), "Terrace", 25));
    BOOST_TEST(groundAt({0, 0}) == 93);
    BOOST_TEST(failsWith(mergeLayerDown({world(), *land()}, "Terrace"), "full strength"));
    valueOrThrow(world().undo());
    valueOrThrow(moveLayer(world(), "Terrace", 0));
    BOOST_TEST(groundAt({0, 0}) == 143);
    draw(dab(eraseBrush, {0, 0}, 50));
    BOOST_TEST(groundAt({0, 0}) == 123);
    BOOST_TEST(failsWith(mergeLayerDown({world(), *land()}, "Landscape"), "erased"));
    valueOrThrow(world().undo());
    valueOrThrow(mergeLayerDown({world(), *land()}, "Landscape"));
    BOOST_TEST(groundAt({0, 0}) == 143);
    BOOST_TEST(failsWith(mergeLayerDown({world(), *land()}, "Edits"), "cannot merge"));
    BOOST_TEST(failsWith(deleteLayer(world(), "Edits"), "only layer"));
    valueOrThrow(deleteLayer(world(), "Terrace"));
    BOOST_TEST(groundAt({0, 0}) == 63);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(smoothing_evens_out_a_step_and_leaves_level_ground_alone)
{
    LandStroke plateau = dab(raiseBrush, {0, 0}, 200, 30);
    plateau.brush.falloff = plateau.brush.roughness = 0;
    draw(plateau);
    const auto steepest = [&] {
        const auto generator = land();
        int maxStep = 0;
        for (int x = 170; x < 230; ++x)
            maxStep = std::max(
                maxStep, std::abs(present(generator->groundAt({x, 0})) - present(generator->groundAt({x + 1, 0}))));
        return maxStep;
    };
    BOOST_TEST(steepest() == 30);
    LandStroke smoothing = dab(smoothBrush, {100, 0}, 40);
    smoothing.path.front().to = {300, 0};
    draw(smoothing);
    BOOST_TEST(steepest() <= 2);
    BOOST_TEST(groundAt({100, 0}) == 93);
    BOOST_TEST(groundAt({300, 0}) == 63);
}

BOOST_AUTO_TEST_CASE(terrain_gives_raised_land_its_biomes_and_floods_lowered_land)
{
    use(recipeOf("terrain", 1));
    const glm::ivec2 sea(3072, 4352);
    BOOST_TEST_REQUIRE(survey(sea, 4).wet == 16 * chunkArea);
    draw(dab(raiseBrush, sea, 400, 75));
    Survey island = survey(sea, 4);
    BOOST_TEST(island.biomes["minecraft:beach"] > 300);
    BOOST_TEST(island.tops["minecraft:grass_block"] > 2000);
    BOOST_TEST(island.wooded > 100'000);

    const glm::ivec2 plain(-896, 0);
    Survey before = survey(plain, 4);
    BOOST_TEST_REQUIRE(before.tops["minecraft:snow_block"] + before.wet == 0);
    draw(dab(raiseBrush, plain, 500, 210));
    Survey mountain = survey(plain, 4);
    BOOST_TEST(mountain.tops["minecraft:snow_block"] > 500);
    BOOST_TEST(mountain.tops["minecraft:stone"] > before.tops["minecraft:stone"] + 500);

    valueOrThrow(world().undo());
    draw(dab(raiseBrush, plain, 300, -90));
    BOOST_TEST(survey(plain, 4).wet > 1000);
    BOOST_TEST(survey(plain, 4).biomes["minecraft:beach"] > 100);
}

BOOST_AUTO_TEST_CASE(paint_outlives_the_generator)
{
    draw(dab(biomeBrush, {0, 0}, 400, 0, "minecraft:desert"));
    draw(dab(surfaceBrush, {1024, 0}, 400, 0, "minecraft:bricks"));
    draw(dab(flattenBrush, {0, 0}, 4000, 80));
    draw(dab(treesBrush, {0, 1024}, 400, 1));
    draw(dab(treesBrush, {0, -1024}, 400, -1));
    for (const char* generator : {"terrain", "terrain@1", "eroded", "flat", "mesas@1"}) {
        use(recipeOf(generator, 4));
        BOOST_TEST_INFO_SCOPE(generator);
        BOOST_TEST(survey({0, 0}, 1).biomes["minecraft:desert"] == 16 * chunkArea);
        BOOST_TEST(survey({0, 0}, 1).tops["minecraft:sand"] == 16 * chunkArea);
        BOOST_TEST(survey({1024, 0}, 1).tops["minecraft:bricks"] == 16 * chunkArea);
        if (land()->guideReach()) {
            BOOST_TEST(count({{-50, 81, 980}, {50, 110, 1080}}).nonAir > 10'000);
            for (const auto& [state, number] : count({{-50, 82, -1080}, {50, 110, -980}}).blocks)
                BOOST_TEST(state.ends_with("[half=upper]"), state); // Only tall grass and ferns are left.
        }
    }
}

BOOST_AUTO_TEST_CASE(trees_stand_whole_on_the_new_ground_across_tile_borders)
{
    // On level ground a tree is the same at any height.
    for (const auto& [version, higher, leaves] : {std::tuple("terrain@1", 131, "minecraft:oak_leaves"),
                                                  {"terrain@2", 91, "minecraft:oak_leaves[persistent=true]"}}) {
        BOOST_TEST_INFO_SCOPE(version);
        use(recipeOf(version, 1));
        LandStroke level = dab(flattenBrush, {0, 0}, 600, 80);
        draw(level);
        draw(dab(biomeBrush, {0, 0}, 600, 0, "minecraft:forest"));
        draw(dab(treesBrush, {0, 0}, 600, 1));
        BlockCount low = count({{-64, 83, -64}, {63, 110, 63}});
        BOOST_TEST(low.blocks[leaves] > 10'000);
        level.brush.amount = static_cast<float>(higher);
        draw(level);
        BOOST_TEST(count({{-64, higher + 3, -64}, {63, higher + 30, 63}}).digest == low.digest);

        // Crowns hang over a ledge that ends at a border, into tiles that its stroke does not reach.
        LandStroke ledge = dab(raiseBrush, {131, -300}, 100, 60);
        ledge.path.front().to = {131, 300};
        ledge.brush.falloff = ledge.brush.roughness = 0;
        draw(ledge);
        BOOST_TEST(count({{25, higher + 61, -64}, {31, higher + 89, 63}}).nonAir > 50);
    }
}

BOOST_AUTO_TEST_CASE(shifted_columns_keep_their_layers_their_floor_and_the_water_level)
{
    use(recipeOf("archipelago@1", 2));
    const Tile before = valueOrThrow(land()->tile({{0, 16}}));
    BOOST_TEST_REQUIRE((!land()->guideReach() && before.surfaces[0].water));
    const int water = present(before.surfaces[0].water);
    const int ground = present(before.surfaces[0].ground);
    for (const int rise : {-7, 1, 2, 90, -1000, 1000}) {
        draw(dab(raiseBrush, {0, 512}, 10, rise));
        const Tile after = valueOrThrow(land()->tile({{0, 16}}));
        const int moved = std::clamp(ground + rise, -64, 319);
        BOOST_TEST(present(after.surfaces[0].ground) == moved);
        BOOST_TEST((after.surfaces[0].water == (moved < water ? std::optional(water) : std::nullopt)));
        int wrong = 0;
        for (int y = -64; y <= 319; ++y) {
            Block expected = y <= water ? block("water") : Block();
            if (y <= moved)
                expected = before.at({0, y == -64 && moved > y ? y : std::max(y - moved + ground, -63), 0});
            wrong += static_cast<int>(after.at({0, y, 0}) != expected);
        }
        BOOST_TEST(wrong == 0, "by " << rise << ", " << wrong << " are wrong");
        valueOrThrow(world().undo());
    }
}

BOOST_AUTO_TEST_CASE(near_and_far_agree)
{
    SeededRandom rng(9);
    drawEveryBrush(rng, {64, 64});
    for (int turn = 0; turn < 4; ++turn) {
        use(randomRecipe(rng, turn));
        const auto generator = land();
        int differing = 0;
        for (const int step : {2, 8, 32}) {
            const Tile far = valueOrThrow(generator->tile({{0, 0}, step, true}));
            for (const ColumnPos column : {ColumnPos{0, 0}, {1, 0}, {1, 1}}) {
                const Tile near = valueOrThrow(generator->tile({column}));
                forEachIn({{0, 0, 0}, {chunkSide / step - 1, 0, chunkSide / step - 1}}, [&](glm::ivec3 at) {
                    const Surface& close = near.surfaces[pillarAt(at.x * step, at.z * step)];
                    const Surface& distant =
                        far.surfaces[pillarAt(column.x * chunkSide / step + at.x, column.z * chunkSide / step + at.z)];
                    differing += static_cast<int>(std::tie(close.ground, close.water, close.biome) !=
                                                  std::tie(distant.ground, distant.water, distant.biome));
                });
            }
        }
        BOOST_TEST(differing == 0);
    }
}

BOOST_AUTO_TEST_CASE(the_output_of_strokes_is_pinned)
{
    SeededRandom rng(10);
    drawEveryBrush(rng, {-29'000'000, 17});
    BOOST_TEST(count({{-29'000'200, 0, -200}, {-28'999'800, 200, 200}}).digest == 15066783542289867160U);
}

BOOST_AUTO_TEST_CASE(a_stroke_misses_only_the_cached_regions_that_it_touches)
{
    use(recipeOf("terrain", 1));
    const auto cache =
        valueOrThrow(openCache(folder, {"files"}, shippedPlugins().cacheBackends(), true, [](const std::string&) {}));
    const std::vector<RegionPos> regions = LodPlan{{}, 0, 4000, 128}.regions();
    const auto fetch = [&](LodCache* from) {
        std::atomic<std::uint64_t> digest = 0;
        const auto add = [&](RegionPos region, const LodSource& source) { digest += digestOf(source, region); };
        const FetchCounts counts = valueOrThrow(fetchRegions(*land(), from, {regions, add, Executor(2), {}}));
        cache->maintain(TERRANE_CACHE_FLUSH);
        return std::pair(counts.generated, digest.load());
    };
    const std::uint64_t own = fetch(cache.get()).second;
    draw(dab(raiseBrush, {168, 96}, 30, 25));
    const auto touched = std::ranges::count_if(regions, [](RegionPos region) {
        return region.distanceTo({168, 96}) < 30 + 23;
    }); // 23 m is the reach at a corner.
    const auto [generated, digest] = fetch(cache.get());
    BOOST_TEST(generated >= 5U);
    BOOST_TEST(std::cmp_less_equal(generated, touched));
    BOOST_TEST(touched < std::ssize(regions) / 10);
    BOOST_TEST(digest == fetch(nullptr).second);
    BOOST_TEST(digest != own);
    valueOrThrow(world().undo());
    BOOST_TEST((fetch(cache.get()) == std::pair(std::size_t(), own)));
}

BOOST_AUTO_TEST_CASE(nan_and_numbers_out_of_range_are_refused_and_leave_nothing)
{
    const auto refuses = [&](const BrushType& kind, const std::function<void(LandStroke&)>& corrupt,
                             std::string_view cause) {
        LandStroke stroke = dab(kind, {0, 0}, 50, 1);
        corrupt(stroke);
        return failsWith(tryStroke(stroke), cause);
    };
    for (const float number : {std::nanf(""), std::numeric_limits<float>::infinity(), -5000.0f, 4097.0f})
        for (const BrushType& kind : {raiseBrush, flattenBrush, smoothBrush, treesBrush}) {
            BOOST_TEST(refuses(
                kind, [&](LandStroke& stroke) { stroke.brush.radius = number; }, "radius must be from 4 to 4096"));
            BOOST_TEST(refuses(kind, [&](LandStroke& stroke) { stroke.brush.amount = number; }, "must be from"));
        }
    BOOST_TEST(refuses(flattenBrush, [](LandStroke& stroke) { stroke.brush.amount = 320; }, "from -64 to 319"));
    BOOST_TEST(refuses(raiseBrush, [](LandStroke& stroke) { stroke.path[0].to.x = 30'000'001; }, "x and z"));
    BOOST_TEST(refuses(raiseBrush, [](LandStroke& stroke) { stroke.path[0].to.x = 200'001; }, "200 km"));
    BOOST_TEST(refuses(surfaceBrush, [](LandStroke& stroke) { stroke.paint = "air"; }, "air"));
    BOOST_TEST(failsWith(tryStroke(dab(raiseBrush, {0, 0}, 50, 1), "Edits"), "holds blocks"));
    BOOST_TEST(world().state().history.undoSteps == 0);
}

BOOST_AUTO_TEST_SUITE_END()
