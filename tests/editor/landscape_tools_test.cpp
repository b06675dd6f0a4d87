// The tools that shape and finish the land, on a real session, with no window.

#include "support/finished_land.hpp"
#include "support/tool_fixture.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(landscape_tools_suite, ToolFixture)

BOOST_AUTO_TEST_CASE(a_landscape_stroke_shows_as_it_is_drawn_keeps_its_aim_and_is_one_step)
{
    toolbox.choose(landTool);
    setNumber("landRadius", 8);
    setNumber("rise", 20);
    setNumber("roughness", 0);
    const auto shownAt = [&](glm::ivec2 place) { return present(session->streamer().view()->levelAt(place)); };
    toolbox.press(onTopOf({-15, 63, 0}));
    settle();
    BOOST_TEST(shownAt({-15, 0}) == 83);
    toolbox.cancel();
    settle();
    BOOST_TEST((shownAt({-15, 0}) == 63 && steps() == 0));

    toolbox.press(onTopOf({-15, 63, 0}));
    for (int x = -12; x < 15; x += 3) {
        settle();
        toolbox.point(onTopOf({x, 63, 0}));
    }
    toolbox.release(onTopOf({15, 63, 0}));
    settle();
    BOOST_TEST(steps() == 1);
    BOOST_TEST(count({{-15, 83, 0}, {15, 83, 0}}).nonAir == 31);
    BOOST_TEST(count({{-60, 64, 8}, {60, 120, 60}}).nonAir == 0);

    // The ring lies on the ridge where it crosses it, and on the plain elsewhere.
    toolbox.point(onTopOf({0, 63, 9}));
    setNumber("landRadius", 9);
    const Marks marks = toolbox.marks();
    const auto [lowest, highest] =
        std::ranges::minmax(marks.lines | std::views::transform([](const Marks::Line& line) { return line.from.y; }));
    BOOST_TEST((lowest < 65 && highest > 83));

    clickChoice("Flatten");
    drag({0, 63, 14}, {0, 63, 10});
    BOOST_TEST(shownAt({0, 6}) == 63);
    BOOST_TEST(failures.empty());
}

BOOST_AUTO_TEST_CASE(an_anchored_paste_and_a_block_placed_in_it_follow_the_ground)
{
    fill({{-20, 64, 0}, {-18, 64, 2}}, "gold_block");
    toolbox.change([](ToolContext& context) { context.options.anchorsPastes = true; });
    toolbox.beginPaste({copy({{-20, 64, 0}, {-18, 66, 2}}), {}});
    click({10, 63, 0});
    const auto raise = [&](int by) {
        session->submit(std::bind_back(applySweep, Sweep{dab(raiseBrush, {10, 0}, 4, by)}, ""));
        settle();
    };
    raise(5);
    click({10, 69, 0});
    raise(20);
    BOOST_TEST(stateAt({10, 89, 0}) == "minecraft:gold_block");
    BOOST_TEST(stateAt({10, 90, 0}) == "minecraft:bricks");
    BOOST_TEST(failures.empty());
}

BOOST_AUTO_TEST_CASE(a_path_is_drawn_point_by_point_shown_at_once_and_stored_as_one_step)
{
    toolbox.choose(pathTool);
    click({-15, 63, 0});
    toolbox.confirm();
    BOOST_TEST(mentions(std::exchange(failures, {}).at(0), "second point"));
    click({0, 63, -10});
    click({9, 63, 9});
    toolbox.remove();
    click({15, 63, 0});
    BOOST_TEST(session->snapshot().shown->landscape().courses().size() == 1U);
    BOOST_TEST(features().empty());
    click({15, 63, 0});
    BOOST_TEST_REQUIRE(features().size() == 1U);
    BOOST_TEST((pointsOf(features().front()) == std::vector<glm::ivec2>{{-15, 0}, {0, -10}, {15, 0}}));
    BOOST_TEST(session->snapshot().state.history.undoSteps == 1);

    click({0, 63, 10});
    click({9, 63, 10});
    BOOST_TEST(toolbox.cancel());
    settle();
    BOOST_TEST(session->snapshot().shown->landscape().courses().size() == 1U);
    BOOST_TEST(failures.empty());
}

BOOST_AUTO_TEST_CASE(a_feature_is_selected_reshaped_changed_and_deleted_on_the_map)
{
    toolbox.choose(waterTool);
    dragOnMap({300, 300}, {300, 300});
    clickChoice("River");
    dragOnMap({0, 0}, {200, 0});
    BOOST_TEST_REQUIRE(features().size() == 2U);
    BOOST_TEST(kindOf(features().front()) == "lake");
    const auto river = [&] { return pointsOf(features().back()); };
    BOOST_TEST((river() == std::vector<glm::ivec2>{{0, 0}, {100, 0}, {200, 0}}));

    toolbox.choose(featureTool);
    dragOnMap({50, 2}, {50, 2});
    dragOnMap({100, 0}, {100, 40});
    dragOnMap({260, 0}, {260, 0}, false, true);
    dragOnMap({0, 0}, {0, 0}, true);
    dragOnMap({230, 0}, {230, 20});
    BOOST_TEST((river() == std::vector<glm::ivec2>{{100, 60}, {200, 20}, {260, 20}}));
    setSetting("width", 20.0);
    BOOST_TEST(halfWidthOf(features().back()) == 10);
    toolbox.remove();
    settle();
    BOOST_TEST(features().size() == 1U);
    BOOST_TEST(failures.empty());
}

BOOST_AUTO_TEST_CASE(a_stamp_is_moved_turned_and_scaled_before_it_is_stored)
{
    toolbox.choose(stampTool);
    dragOnMap({0, 0}, {0, 0});
    BOOST_TEST(mentions(std::exchange(failures, {}).at(0), "choose an image"));
    setSetting("file", writeGrid(root / "ramp.asc", 8, 8, [](int x, int) { return x; }));
    dragOnMap({0, 0}, {40, 0});
    dragOnMap({40 + 256, 0}, {40, 100});
    BOOST_TEST(present(session->snapshot().shown->groundAt({40, 60})) > 150);
    BOOST_TEST(features().empty());
    toolbox.confirm();
    settle();
    BOOST_TEST_REQUIRE(features().size() == 1U);
    const Options stored(settingsOf(features().front()));
    BOOST_TEST(stored.number("size") == 200);
    BOOST_TEST(stored.number("rotate") == 90);
    BOOST_TEST((pointsOf(features().front()).front() == glm::ivec2(40, 0)));
}

BOOST_AUTO_TEST_CASE(a_paste_aims_under_trees_and_previews_its_pad)
{
    fill({{30, 64, 0}, {32, 66, 2}}, "bricks");
    const auto hut = copy({{30, 64, 0}, {32, 66, 2}});
    fill({{-12, 70, -12}, {12, 72, 12}}, "oak_leaves");
    fill({{0, 64, 2}, {0, 70, 2}}, "oak_log");
    toolbox.beginPaste({hut, {}});
    toolbox.point(onTopOf({0, 63, 0}));
    BOOST_TEST((present(toolbox.context().paste).placement.corner == glm::ivec3(-1, 64, -1)));

    toolbox.change([&](ToolContext& context) {
        context.options.anchorsPastes = context.options.anchor.padded = true;
        context.paste = {.clip = hut, .placement = {.corner = {0, 80, 0}}, .pinned = true};
    });
    settle();
    BOOST_TEST(present(session->snapshot().shown->groundAt({1, 1})) == 79);
    toolbox.cancel();
    settle();
    BOOST_TEST(present(session->snapshot().shown->groundAt({1, 1})) == 63);
}

BOOST_AUTO_TEST_SUITE_END()
