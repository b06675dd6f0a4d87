// Lakes, rivers, roads, walls and tunnels, on the land of seeded random recipes.

#include "base/text.hpp"
#include "import/model.hpp"
#include "support/finished_land.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

constexpr std::array<glm::ivec2, 4> sideSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

struct CourseWorld : ShapedWorld {
    /// Runs `check` on each of some recipes, with random hills on it, and takes back what that has added.
    void onRandomLand(int turns, const std::function<void(SeededRandom&)>& check)
    {
        SeededRandom rng(16);
        for (int turn = 0; turn < turns; ++turn)
            BOOST_TEST_CONTEXT("turn " << turn)
            {
                const std::int64_t before = world().state().history.current;
                use(randomRecipe(rng, turn));
                for (int hill = 0; hill < 3; ++hill)
                    draw(dab(raiseBrush, {rng.between(-100, 100), rng.between(-30, 30)}, rng.between(30, 70),
                             rng.between(-10, 45)));
                before_.emplace(land());
                check(rng);
                while (world().state().history.current != before)
                    valueOrThrow(world().undo());
            }
    }

    /// Counts the faces of still water that touch air, but for those that did before the last `onRandomLand` check.
    int leaksIn(FinishedLand& land, const Area& within)
    {
        int leaks = 0;
        forEachPlace(within, [&](glm::ivec2 place) {
            const Surface& surface = land.surface(place);
            for (int y = surface.ground.value_or(0) + 1; surface.water && y <= *surface.water; ++y)
                if (land.at({place.x, y, place.y}) == block("water")) {
                    const auto isOpen = [&](glm::ivec3 voxel) {
                        return land.at(voxel).isAir() && !(before_ && before_->at(voxel).isAir() &&
                                                           before_->at({place.x, y, place.y}) == block("water"));
                    };
                    leaks += isOpen({place.x, y - 1, place.y}) ? 1 : 0;
                    for (const glm::ivec2 step : sideSteps)
                        leaks += isOpen({place.x + step.x, y, place.y + step.y}) ? 1 : 0;
                }
        });
        return leaks;
    }

    /// Returns the y of the highest block of gold in a column.
    static std::optional<int> goldAt(FinishedLand& land, glm::ivec2 place)
    {
        for (int y = 319; y >= -64; --y)
            if (land.at({place.x, y, place.y}) == block("gold_block"))
                return y;
        return std::nullopt;
    }

private:
    std::optional<FinishedLand> before_;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(courses_suite, CourseWorld)

BOOST_AUTO_TEST_CASE(a_lake_at_any_level_holds_its_water_and_has_no_trees_in_it)
{
    onRandomLand(12, [&](SeededRandom& rng) {
        draw(dab(treesBrush, {0, 0}, 120, 1));
        const int level = std::max(groundAt({0, 0}), 70) + rng.between(-6, 25);
        add("lake", {{-10, 0}, {15, 8}},
            {{"radius", 1.0 * rng.between(12, 40)}, {"level", std::to_string(level)}, {"depth", 5}});
        FinishedLand finished(land());
        BOOST_TEST(present(finished.surface({0, 3}).water) == level);
        BOOST_TEST(finished.ground({0, 3}) <= level - 5);
        BOOST_TEST(leaksIn(finished, {{-70, -60}, {75, 70}}) == 0);
        int wood = 0;
        forEachPlace({{-60, -50}, {65, 60}}, [&](glm::ivec2 place) {
            if (finished.surface(place).water == level)
                for (int y = finished.ground(place) + 1; y <= level + 1; ++y)
                    wood += endsWithAny(finished.at({place.x, y, place.y}).name(), {"_log", "_leaves"}) ? 1 : 0;
        });
        BOOST_TEST(wood == 0);
    });
}

BOOST_AUTO_TEST_CASE(a_river_is_unbroken_never_climbs_and_holds_its_water)
{
    onRandomLand(12, [&](SeededRandom& rng) {
        add("river", {{-120, 0}, {120, 0}}, {{"width", 1.0 * rng.between(1, 12)}});
        FinishedLand finished(land());
        int last = HeightRange::highest;
        int climbs = 0;
        for (int x = -120; x <= 120; ++x) {
            const int level = present(finished.surface({x, 0}).water);
            climbs += level > std::exchange(last, level) ? 1 : 0;
        }
        BOOST_TEST(climbs == 0);
        BOOST_TEST(leaksIn(finished, {{-135, -20}, {135, 20}}) == 0);
    });
}

BOOST_AUTO_TEST_CASE(a_river_widens_and_joins_a_lake_and_another_river_at_their_levels)
{
    draw(dab(raiseBrush, {-150, 0}, 140, 40));
    add("lake", {{100, 0}}, {{"radius", 30.0}, {"level", "58"}});
    add("river", {{-150, 0}, {100, 0}}, {{"width", 6.0}, {"widen", 200}});
    add("river", {{-130, -60}, {20, 0}}, {{"width", 4.0}, {"meander", 60}});
    FinishedLand finished(land());
    const auto widthAt = [&](int x) {
        return std::ranges::count_if(std::views::iota(0, 20),
                                     [&](int z) { return finished.surface({x, z}).water.has_value(); });
    };
    BOOST_TEST(widthAt(50) >= 2 * widthAt(-145));
    BOOST_TEST(present(finished.surface({-148, 0}).water) > 90);
    for (int x = 85; x < 115; ++x)
        BOOST_TEST_REQUIRE(present(finished.surface({x, 0}).water) == 58);
    BOOST_TEST(leaksIn(finished, {{-170, -90}, {145, 45}}) == 0);
}

BOOST_AUTO_TEST_CASE(a_spring_finds_its_way_down_to_water)
{
    draw(dab(raiseBrush, {0, 0}, 300, 80));
    add("lake", {{380, 0}}, {{"radius", 60.0}, {"level", "60"}});
    const Change change = valueOrThrow(tryRun("edit.river", {{"at", glm::ivec2(120, 0)}, {"downhill", true}}));
    const auto generator = land();
    const std::vector<glm::ivec2> points = pointsOf(*generator->landscape().find(present(change.feature)));
    BOOST_TEST(glm::distance(glm::dvec2(points.back()), glm::dvec2(380, 0)) < 80);
}

BOOST_AUTO_TEST_CASE(a_road_can_be_walked_within_its_grade_and_stays_out_of_water)
{
    onRandomLand(12, [&](SeededRandom& rng) {
        draw(dab(treesBrush, {0, 0}, 120, 1));
        add("river", {{30, -50}, {30, 50}});
        const int grade = rng.between(8, 40);
        add("road", {{-120, 0}, {120, 0}},
            {{"width", 1.0 * rng.between(1, 6)}, {"grade", grade}, {"block", "gold_block"}});
        FinishedLand finished(land());
        std::vector<int> levels;
        int blocked = 0;
        for (int x = -120; x <= 120; ++x) {
            levels.push_back(present(goldAt(finished, {x, 0})));
            for (const int above : {1, 2})
                blocked += finished.at({x, levels.back() + above, 0}).isAir() ? 0 : 1;
        }
        BOOST_TEST(blocked == 0);
        for (const auto [from, to] : levels | std::views::pairwise)
            BOOST_TEST_REQUIRE(std::abs(to - from) <= 1);
        for (std::size_t at = 0; at + 50 < levels.size(); ++at)
            BOOST_TEST_REQUIRE(std::abs(levels[at + 50] - levels[at]) <= grade / 2.0 + 1);
        BOOST_TEST(finished.surface({30, 0}).water.has_value(), "the bridge does not dam the river");
        BOOST_TEST(leaksIn(finished, {{10, -20}, {50, 20}}) == 0);
    });
}

BOOST_AUTO_TEST_CASE(a_bridge_has_one_deck_and_a_railing_wherever_one_could_step_off_it)
{
    add("river", {{0, -60}, {0, 60}}, {{"width", 20.0}});
    add("road", {{-50, -35}, {50, 35}}, {{"width", 5.0}});
    FinishedLand finished(land());
    int planks = 0;
    forEachPlace({{-6, -12}, {6, 12}}, [&](glm::ivec2 place) {
        const int deck = finished.ground(place);
        if (deck < 63)
            return;
        ++planks;
        BOOST_TEST_REQUIRE(finished.topAt(place) == "oak_planks");
        if (std::ranges::any_of(sideSteps, [&](glm::ivec2 step) { return finished.ground(place + step) < 63; }))
            BOOST_TEST_REQUIRE(finished.nameAt({place.x, deck + 1, place.y}) == "oak_fence");
    });
    BOOST_TEST(planks > 13 * 6);
}

BOOST_AUTO_TEST_CASE(a_high_bridge_spans_its_valley_instead_of_damming_it)
{
    for (const int side : {-1, 1})
        add("flatten", {{100 * side, 0}}, {{"radius", 70.0}, {"to", 100.0}, {"falloff", 20.0}, {"roughness", 0.0}});
    add("river", {{0, -60}, {0, 60}}, {{"width", 6.0}});
    add("road", {{-100, 0}, {100, 0}}, {{"grade", 5}, {"block", "gold_block"}});
    FinishedLand finished(land());
    for (int x = -25; x <= 25; ++x) {
        const int deck = present(goldAt(finished, {x, 0}));
        BOOST_TEST_REQUIRE(deck > 78);
        for (int y = 65; y < deck; ++y)
            BOOST_TEST_REQUIRE(finished.at({x, y, 0}).isAir(), "at x " << x << " and y " << y);
    }
}

BOOST_AUTO_TEST_CASE(cuttings_and_embankments_are_the_same_from_afar)
{
    draw(dab(raiseBrush, {0, 0}, 90, 60));
    add("river", {{0, -150}, {0, 150}});
    add("road", {{-200, 0}, {-60, 0}, {-60, 150}}, {{"grade", 10}});
    const auto generator = land();
    LandReader near = generator->land().reader(1);
    for (const int step : {2, 4, 16}) {
        LandReader far = generator->land().reader(step);
        int worst = 0;
        forEachPlace({{-7, -3}, {4, 3}}, [&](glm::ivec2 cell) {
            worst = std::max(worst, std::abs(far.at(16 * cell).ground - near.at(16 * cell).ground));
        });
        BOOST_TEST(worst <= step / 2 + 1, "at step " << step << " the ground is off by " << worst);
    }
}

BOOST_AUTO_TEST_CASE(a_wall_stands_on_whatever_the_land_becomes)
{
    add("wall", {{-100, 0}, {100, 0}}, {{"height", 3}, {"block", "gold_block"}});
    onRandomLand(6, [&](SeededRandom&) {
        FinishedLand finished(land());
        const auto generator = land();
        LandReader bare = generator->land().reader(1);
        for (int x = -100; x <= 100; ++x) {
            const Spot spot = bare.at({x, 0});
            const int top = present(goldAt(finished, {x, 0}));
            BOOST_TEST_REQUIRE(top >= std::max(spot.ground, spot.water) + 3);
            for (int y = spot.ground + 1; y <= top; ++y)
                BOOST_TEST_REQUIRE(finished.nameAt({x, y, 0}) == "gold_block");
        }
    });
}

BOOST_AUTO_TEST_CASE(an_exported_fence_is_joined_from_end_to_end)
{
    add("wall", {{0, 0}, {40, 0}}, {{"height", 1}, {"block", "oak_fence"}});
    const std::filesystem::path file = root / "fence.schem";
    valueOrThrow(exportWorld(*land(), world().reader(),
                             {file, valueOrThrow(exportFormatFor("", file)), Box{{0, 64, 0}, {40, 64, 0}}}));
    const Model fence = valueOrThrow(Model::read(file));
    BOOST_TEST(fence.nonAir == 41);
    BOOST_TEST(fence.distinctStates == 3, "two ends, and the run between them");
}

BOOST_AUTO_TEST_CASE(a_tunnel_goes_through_a_hill_and_leaves_its_top)
{
    draw(dab(raiseBrush, {0, 0}, 60, 50));
    const int top = groundAt({0, 0});
    add("tunnel", {{-70, 0}, {70, 0}}, {{"height", 5}, {"block", "bricks"}});
    FinishedLand finished(land());
    for (int x = -69; x < 70; ++x)
        for (int y = 64; y <= 68; ++y)
            BOOST_TEST_REQUIRE(finished.at({x, y, 0}).isAir());
    BOOST_TEST(finished.nameAt({0, 63, 0}) == "bricks");
    BOOST_TEST(finished.nameAt({0, 69, 0}) == "bricks");
    BOOST_TEST(finished.ground({0, 0}) == top);
}

BOOST_AUTO_TEST_CASE(a_round_tunnel_leaves_no_loose_blocks_at_its_mouths)
{
    draw(dab(raiseBrush, {0, 0}, 40, 50));
    add("tunnel", {{-70, 0}, {70, 0}}, {{"profile", "round"}, {"width", 9.0}, {"height", 9}});
    BOOST_TEST(count({{-80, 64, -10}, {-45, 80, 10}}).nonAir == 0);
}

BOOST_AUTO_TEST_CASE(a_path_repeats_an_object_along_its_length)
{
    add("road", {{0, 0}, {100, 0}}, {{"object", writeMast(root / "mast.schem")}, {"spacing", 20.0}});
    FinishedLand finished(land());
    std::set<int> places;
    forEachPlace({{-10, -12}, {110, 12}}, [&](glm::ivec2 place) {
        if (finished.nameAt({place.x, 66, place.y}) == "gold_block")
            places.insert(place.x);
    });
    BOOST_TEST_REQUIRE(places.size() >= 5U);
    for (const auto [from, to] : places | std::views::pairwise)
        BOOST_TEST(to - from == 20);
}

BOOST_AUTO_TEST_CASE(moving_one_point_of_a_road_leaves_distant_land_as_it_was)
{
    use(recipeOf("terrain", 3));
    const FeatureId road =
        add("road", {{0, 0}, {500, 0}, {1000, 0}, {1500, 0}, {2000, 0}, {2500, 0}, {3000, 0}, {3500, 0}});
    const auto before = land();
    OperationArguments moved =
        drawnThrough({{0, 0}, {500, 0}, {1000, 0}, {1500, 0}, {2000, 0}, {2500, 0}, {3000, 90}, {3500, 0}});
    moved.set("id", std::to_string(road.number));
    valueOrThrow(tryRun("feature.set", moved));
    const auto changes = [&](glm::ivec2 place) {
        const Area near = Area{place, place}.grownBy(32);
        return land()->localDigest(near) != before->localDigest(near);
    };
    BOOST_TEST(changes({3000, 45}));
    BOOST_TEST(!changes({200, 0}));
    BOOST_TEST(land()->localDigest({{3000, 900}, {3100, 1000}}) == 0U);
}

BOOST_AUTO_TEST_CASE(a_course_that_cannot_be_made_is_refused_with_its_cause)
{
    const auto tryAdd = [&](const char* id, const std::vector<glm::ivec2>& points, const Settings& settings = {}) {
        return tryRun(id, drawnThrough(points, settings));
    };
    BOOST_TEST(failsWith(tryAdd("edit.road", {{5, 5}, {5, 5}}), "no length"));
    BOOST_TEST(failsWith(tryAdd("edit.river", {{0, 0}, {300'000, 0}}), "200"));
    BOOST_TEST(failsWith(tryAdd("edit.road", {{0, 0}, {9, 0}}, {{"width", 0.0}}), "width"));
    BOOST_TEST(failsWith(tryAdd("edit.lake", {{0, 0}}, {{"level", "900"}}), "outside the world"));
    BOOST_TEST(failsWith(tryAdd("edit.wall", {{0, 0}, {9, 0}}, {{"block", "stonne"}}), "stonne"));
    BOOST_TEST(failsWith(tryAdd("edit.wall", {{0, 0}, {9, 0}}, {{"object", "lost.schem"}}), "lost.schem"));
    BOOST_TEST(world().state().history.undoSteps == 0);
}

BOOST_AUTO_TEST_SUITE_END()
