// The tools, on a real session, with no window.

#include "model/viewpoints.hpp"
#include "support/checks.hpp"
#include "support/finished_land.hpp"
#include "tools/navigation.hpp"
#include "tools/selection_commands.hpp"
#include "tools/toolbox.hpp"

#include <future>
#include <glm/geometric.hpp>
#include <ranges>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Looks down at a slant on a flat world, whose grass is at y = 63.
struct ToolFixture : Scratch {
    const Box above{{-60, 64, -60}, {60, 120, 60}};
    std::vector<std::string> failures;
    std::function<void(Error)> recordFailure = [this](const Error& error) { failures.push_back(error.message); };
    std::unique_ptr<Session> session =
        valueOrThrow(Session::start(valueOrThrow(World::create(folder, recipeOf("flat"))), shippedPlugins().plugins(),
                                    Executor(2), {[] {}, recordFailure}));
    Toolbox toolbox{recordFailure};
    Pointer pointer{.camera = {.position = {0.5, 104, 30.5}, .pitch = -55}, .viewSize = {800, 600}, .distance = 96};

    ToolFixture()
    {
        toolbox.attach(session.get());
        session->streamer().setFocus({.position = pointer.camera.position, .distance = pointer.distance});
        settle();
    }

    /// Waits for all work, and returns how many meshes changed.
    std::size_t settle() const
    {
        while (session->pending() > 0 || session->reads().running() > 0)
            std::this_thread::yield();
        std::size_t updates = 0;
        while (session->streamer().waitForUpdates())
            updates += session->streamer().takeUpdates(1 << 20).size();
        return updates;
    }

    const Pointer& aimAt(glm::dvec3 point)
    {
        pointer.at = present(pointer.pixelOf(point));
        return pointer;
    }
    const Pointer& onTopOf(glm::ivec3 voxel) { return aimAt(glm::dvec3(voxel) + glm::dvec3(0.5, 1, 0.5)); }

    void drag(glm::ivec3 from, glm::ivec3 to)
    {
        toolbox.press(onTopOf(from));
        settle();
        toolbox.release(onTopOf(to));
        settle();
    }
    void click(glm::ivec3 voxel) { drag(voxel, voxel); }

    void select(const Box& box)
    {
        toolbox.change([&](ToolContext& context) { context.select(box); });
    }
    void fill(const Box& box, const char* state) const
    {
        session->apply(fillShape("Fill", Shape::box(box), Mix(block(state))), {});
        settle();
    }
    std::shared_ptr<const Clip> copy(const Box& box, bool cuts = false)
    {
        std::shared_ptr<const Clip> copied;
        select(box);
        copySelection(toolbox.context(), cuts, [&](std::shared_ptr<const Clip> clip) { copied = std::move(clip); });
        settle();
        return copied;
    }

    /// Sets an option of the chosen tool, as its page would.
    template <class Control>
    void setOption(std::string_view id, const auto& value)
    {
        const ToolOptions options = toolbox.optionsOf(toolbox.chosen());
        const auto option = std::ranges::find(options, id, &ToolOption::id);
        BOOST_TEST_REQUIRE((option != options.end()), id);
        toolbox.change([&](ToolContext&) { std::get<Control>(option->control).value.set(value); });
    }
    void setSetting(const std::string& key, const SettingValue& value)
    {
        for (const ToolOption& option : toolbox.optionsOf(toolbox.chosen()))
            if (const auto* list = std::get_if<ToolOption::SettingList>(&option.control))
                toolbox.change([&](ToolContext&) { list->set({{key, value}}, true); });
        settle();
    }
    /// Returns the features that are stored, in the order of their layers.
    std::vector<Feature> features() const
    {
        std::vector<Feature> all;
        for (const auto generator = session->snapshot().generator;
             const Landscape::Layer& layer : generator->landscape().layers())
            for (const Landscape::Item& item : layer.features)
                all.push_back(*item.feature);
        return all;
    }
    void dragOnMap(glm::dvec2 from, glm::dvec2 to, bool shift = false, bool control = false)
    {
        const auto on = [&](glm::dvec2 place) {
            return Pointer{
                .camera = {}, .at = place, .inView = false, .shift = shift, .control = control, .onMap = place + 0.5};
        };
        toolbox.press(on(from));
        toolbox.point(on(glm::floor((from + to) / 2.0)));
        toolbox.release(on(to));
        settle();
    }
    void setNumber(std::string_view id, int value) { setOption<ToolOption::Number>(id, value); }
    void clickChoice(std::string_view label)
    {
        for (const ToolOption& option : toolbox.optionsOf(toolbox.chosen()))
            if (const auto* choice = std::get_if<ToolOption::Choice>(&option.control))
                for (const auto [index, button] : std::views::enumerate(choice->buttons))
                    if (button.label == label) {
                        setOption<ToolOption::Choice>(option.id, static_cast<int>(index));
                        return;
                    }
        BOOST_FAIL("no button is called " << label);
    }
    void setMask(const MaskOptions& mask)
    {
        toolbox.change([&](ToolContext& context) { context.options.mask = mask; });
    }

    int steps() const { return session->snapshot().state.history.undoSteps; }
    bool isSelected(const Box& box) const { return toolbox.context().selection == box; }
    /// Returns whether what stands on the ground is exactly this many blocks, and all within the box.
    bool built(const Box& box, std::int64_t blocks) const
    {
        BOOST_TEST_INFO(count(above).nonAir << " are built, " << count(box).nonAir << " of them there");
        return count(above).nonAir == blocks && count(box).nonAir == blocks;
    }
};

} // namespace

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

BOOST_AUTO_TEST_CASE(the_eyedropper_picks_mixes_and_returns_to_the_last_tool_and_a_flood_fills_a_pit)
{
    fill({{-3, 62, -3}, {3, 63, 3}}, "air");
    toolbox.choose(floodTool);
    toolbox.choose(eyedropper);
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
