// The tools, on a real session, with no window.

#include "model/viewpoints.hpp"
#include "support/tool_fixture.hpp"
#include "tools/navigation.hpp"

#include <future>
#include <glm/geometric.hpp>
#include <ranges>

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(tools_suite, ToolFixture)

BOOST_AUTO_TEST_CASE(a_quick_drag_is_one_unbroken_stroke_and_one_step)
{
    drag({-20, 63, 0}, {20, 63, 0});
    BOOST_TEST(built({{-20, 64, 0}, {20, 64, 0}}, 41));
    BOOST_TEST(steps() == 1);
}

BOOST_AUTO_TEST_CASE(a_stroke_shows_at_once_does_not_climb_and_can_be_cancelled)
{
    toolbox.choose(brushTool);
    for (const bool cancels : {true, false}) {
        toolbox.press(onTopOf({0, 63, 0}));
        BOOST_TEST(settle() > 0U);
        for (int pass = 0; pass < 8; ++pass) {
            toolbox.point(onTopOf({pass % 2 == 0 ? 3 : -3, 63, 0}));
            settle();
        }
        BOOST_TEST(count(above).nonAir == 0);
        if (cancels)
            BOOST_TEST(toolbox.cancel());
        toolbox.release(pointer);
        settle();
        BOOST_TEST(steps() == (cancels ? 0 : 1));
    }
    BOOST_TEST(stateAt({0, 67, 0}) == "minecraft:bricks");
    BOOST_TEST(built({{-7, 64, -4}, {7, 67, 4}}, count(above).nonAir));
}

BOOST_AUTO_TEST_CASE(a_stroke_off_an_edge_draws_no_bridge)
{
    fill({{-10, 90, 12}, {10, 90, 22}}, "stone");
    toolbox.press(onTopOf({0, 90, 14}));
    toolbox.release(onTopOf({0, 63, -30}));
    settle();
    BOOST_TEST(stateAt({0, 64, -30}) == "minecraft:bricks");
    BOOST_TEST(count({{-60, 65, -60}, {60, 89, 60}}).nonAir == 0);
}

BOOST_AUTO_TEST_CASE(the_brush_paints_erases_and_restores_under_a_mix_and_a_mask)
{
    const Box ground = above.movedBy({0, -20, 0});
    const std::uint64_t untouched = count(ground).digest;
    toolbox.choose(brushTool);
    clickChoice("Paint");
    clickChoice("Cube");
    setNumber("brushRadius", 5);
    toolbox.change([](ToolContext& context) { context.options.blocks = "sand, gravel"; });
    click({0, 63, 0});
    const BlockCount painted = count(ground);
    BOOST_TEST(painted.blocks.at("minecraft:sand") + painted.blocks.at("minecraft:gravel") == 11 * 11);

    clickChoice("Erase");
    setMask({.blocks = "dirt", .onlySelection = true});
    click({0, 63, 0});
    BOOST_TEST(mentions(failures.at(0), "nothing is selected"));
    select({{0, 0, 0}, {50, 99, 50}});
    click({0, 63, 0});
    BOOST_TEST(count(ground).nonAir == painted.nonAir - 6 * 6 * 3);

    setMask({});
    toolbox.choose(restoreTool);
    setNumber("restoreRadius", 12);
    click({0, 63, 0});
    BOOST_TEST(count(ground).digest == untouched);
}

BOOST_AUTO_TEST_CASE(each_shape_follows_the_drag_and_is_stored_only_on_release)
{
    toolbox.choose(shapeTool);
    const Box dragged{{0, 64, 0}, {4, 68, 3}};
    for (const auto& [kind, bounds, blocks] : {std::tuple("Box", dragged, 5 * 5 * 4),
                                               {"Hollow box", dragged, 5 * 5 * 4 - 3 * 3 * 2},
                                               {"Walls", dragged, 5 * 14},
                                               {"Line", {{0, 64, 0}, {4, 64, 3}}, 5},
                                               {"Cylinder", {{-5, 64, -5}, {5, 75, 5}}, 12 * 97},
                                               {"Sphere", {{-5, 64, -5}, {5, 69, 5}}, (739 + 97) / 2}}) {
        clickChoice(kind);
        toolbox.press(onTopOf({0, 63, 0}));
        toolbox.point(onTopOf({4, 63, 3}));
        BOOST_TEST(settle() > 0U);
        BOOST_TEST(steps() == 0);
        toolbox.release(pointer);
        settle();
        BOOST_TEST(built(bounds, blocks));
        session->submit([](const EditContext& context) { return context.world.undo(); });
        settle();
    }
    clickChoice("Box");
    pointer.shift = true;
    toolbox.adjust(-2);
    drag({0, 63, 0}, {4, 63, 3});
    BOOST_TEST(count({{0, 60, 0}, {4, 63, 3}}).nonAir == 5 * 4);
}

BOOST_AUTO_TEST_CASE(the_pick_tool_picks_mixes_and_returns_to_the_last_tool_and_a_flood_fills_a_pit)
{
    fill({{-3, 62, -3}, {3, 63, 3}}, "air");
    toolbox.choose(floodTool);
    toolbox.choose(pickTool);
    pointer.shift = true;
    click({10, 63, 0});
    BOOST_TEST(toolbox.context().options.blocks == "50% bricks, 50% grass_block");
    pointer.shift = false;
    click({0, 61, 0});
    BOOST_TEST(toolbox.context().options.blocks == "dirt");
    click({0, 61, 0});
    BOOST_TEST(count({{-3, 62, -3}, {3, 63, 3}}).nonAir == 7 * 7);
}

BOOST_AUTO_TEST_CASE(a_selection_is_dragged_extended_and_reshaped_by_its_handles)
{
    toolbox.choose(selectTool);
    drag({5, 63, 5}, {-4, 63, -2});
    pointer.shift = true;
    click({8, 63, 0});
    pointer.shift = false;
    const Box box{{-4, 63, -2}, {8, 63, 5}};
    BOOST_TEST(isSelected(box));

    const auto pull = [&](Colour colour, glm::dvec3 by) {
        toolbox.point(onTopOf({30, 63, 0}));
        glm::dvec3 knob(-1e9);
        for (const Marks::Line& line : toolbox.marks().lines)
            if (line.from == line.to && line.colour == colour)
                knob = glm::max(knob, line.to);
        toolbox.press(aimAt(knob));
        toolbox.point(aimAt(knob + by));
    };
    pull(0x6fe36f, {0, 7, 0});
    BOOST_TEST(isSelected({box.min, {8, 70, 5}}));
    toolbox.cancel();
    BOOST_TEST(isSelected(box));
    pull(0xff5d5d, {-30, 0, 0});
    BOOST_TEST(isSelected({box.min, {-4, 63, 5}}));
    pointer.control = true;
    toolbox.release(pointer);
    BOOST_TEST(isSelected(box.movedBy({-30, 0, 0})));
}

BOOST_AUTO_TEST_CASE(a_paste_follows_turns_and_leaves_nothing_until_it_is_placed)
{
    fill({{0, 64, 0}, {4, 65, 0}}, "oak_stairs[facing=north]");
    const auto clip = copy({{0, 64, 0}, {4, 65, 0}}, true);
    BOOST_TEST(count(above).nonAir == 0);
    toolbox.beginPaste({clip, {}});
    toolbox.point(onTopOf({10, 63, -10}));
    toolbox.change([](ToolContext& context) {
        if (context.paste)
            context.paste->turn({1, false});
    });
    toolbox.adjust(3);
    BOOST_TEST(settle() > 0U);
    BOOST_TEST(count(above).nonAir == 0);
    click({10, 63, -10});
    const Box placed{{10, 67, -12}, {10, 68, -8}};
    BOOST_TEST(built(placed, 10));
    BOOST_TEST(stateAt(placed.min) == "minecraft:oak_stairs[facing=east]");
    BOOST_TEST(isSelected(placed));

    toolbox.beginPaste({.clip = copy(placed), .placement = {placed.min}, .moves = true, .pinned = true});
    toolbox.adjust(300);
    toolbox.confirm();
    BOOST_TEST(mentions(failures.at(0), "outside the world"));
    toolbox.adjust(-299);
    toolbox.confirm();
    settle();
    BOOST_TEST(built(placed.movedBy({0, 1, 0}), 10));
    BOOST_TEST(steps() == 4);
}

BOOST_AUTO_TEST_CASE(under_a_slice_no_tool_or_command_changes_what_is_hidden)
{
    const Box hidden{{-60, 51, -60}, {60, 120, 60}};
    const std::uint64_t untouched = count(hidden).digest;
    session->streamer().setCeiling(50);
    toolbox.change([](ToolContext& context) { context.ceiling = 50; });
    settle();
    for (const auto& [tool, x] : {std::pair(&brushTool, -20), {&shapeTool, -5}, {&placeTool, 10}, {&landTool, 15}}) {
        toolbox.choose(*tool);
        drag({x, 50, 0}, {x + 3, 50, 3});
    }
    BOOST_TEST(mentions(failures.at(0), "height slice"));
    const Box tall{{20, 45, 0}, {24, 70, 4}};
    const auto clip = copy(tall, true);
    BOOST_TEST(count(tall).nonAir == 5 * 13 * 5);
    toolbox.beginPaste({.clip = clip, .placement = {{0, 48, 9}}, .pinned = true});
    toolbox.confirm();
    select(tall);
    for (const auto command : {fillSelection, clearSelection})
        toolbox.context().apply(command(toolbox.context()));
    settle();
    BOOST_TEST(steps() >= 5);
    BOOST_TEST(count(hidden).digest == untouched);
}

BOOST_AUTO_TEST_CASE(undoing_cancelling_or_closing_in_the_middle_of_a_huge_fill_is_safe)
{
    std::promise<void> started;
    std::promise<void> mayContinue;
    const auto beginFill = [&] {
        started = {};
        mayContinue = {};
        const Edit huge = fillShape("Fill", Shape::box({{-500, 0, -500}, {500, 200, 500}}), Mix(block("sand")));
        const auto draw = [&, huge](const EditTarget& editTarget) {
            huge.draw(editTarget);
            started.set_value();
            mayContinue.get_future().wait();
            huge.draw(editTarget);
        };
        session->apply({huge.label, huge.bounds, draw}, {});
        started.get_future().wait();
    };
    beginFill();
    session->submit([](const EditContext& context) { return context.world.undo(); });
    mayContinue.set_value();
    settle();
    BOOST_TEST(count(above).nonAir == 0);

    beginFill();
    session->cancel();
    mayContinue.set_value();
    settle();
    BOOST_TEST(count(above).nonAir == 0);
    BOOST_TEST(session->snapshot().state.history.redoSteps == 1);

    beginFill();
    mayContinue.set_value();
    session.reset();
    BOOST_TEST(count(above).nonAir == above.volume());
    BOOST_TEST(failures.empty());
}

BOOST_AUTO_TEST_CASE(orbit_pan_and_zoom_hold_their_point_and_framing_shows_the_whole_box)
{
    const glm::dvec3 point(9, 64, -4);
    const glm::dvec2 pixel = aimAt(point).at;
    const auto missBy = [&](glm::dvec2 expected) { return glm::distance(present(pointer.pixelOf(point)), expected); };
    const auto distance = [&] { return glm::distance(pointer.camera.position, point); };
    const double before = distance();
    CameraDrag(CameraDrag::Kind::Orbit, pointer, point).moveTo(pixel + glm::dvec2(450, -50), pointer.camera);
    BOOST_TEST(std::abs(pointer.camera.yaw - 90) + missBy(pixel) + std::abs(distance() - before) < 1e-6);
    zoomToward(pointer.camera, point, 100);
    BOOST_TEST(missBy(pixel) + std::abs(distance() - 1.5) < 1e-6);
    CameraDrag(CameraDrag::Kind::Pan, pointer, point).moveTo({30, 40}, pointer.camera);
    BOOST_TEST(missBy({30, 40}) < 1e-6);

    pointer.camera = framing(pointer.camera, above, pointer.aspect());
    for (const glm::ivec3 corner : {above.min, above.max, {above.min.x, above.max.y, above.max.z}})
        BOOST_TEST(glm::distance(present(pointer.pixelOf(corner)), pointer.viewSize / 2.0) < 300);
}

BOOST_AUTO_TEST_CASE(coordinates_are_read_as_people_paste_them)
{
    for (const char* text : {"12, 70.5, -3", " 12 70.5 -3\r\n", "12 / 70.5 / −3", "(12;70.5;-3)"}) {
        const Destination place = valueOrThrow(Destination::parse(text));
        BOOST_TEST((place.x == 12 && place.y == 70.5 && place.z == -3));
    }
    BOOST_TEST(!valueOrThrow(Destination::parse("1,2")).y.has_value());
    BOOST_TEST(failsWith(Destination::parse("1, 2, x"), "type x, y, z"));
    BOOST_TEST(failsWith(Destination::parse("1e9, 2"), "30000000"));
}

BOOST_AUTO_TEST_SUITE_END()
