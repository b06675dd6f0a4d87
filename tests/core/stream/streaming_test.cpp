#include "base/text.hpp"
#include "edit/anchors.hpp"
#include "edit/fill.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/open_session.hpp"
#include "support/operations.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(streaming_suite, OpenSession)

BOOST_AUTO_TEST_CASE(light_updated_edit_by_edit_equals_a_full_relight)
{
    open(recipeOf("flat"));
    const std::array kinds{"air", "air", "stone", "glowstone", "water", "oak_leaves", "glass"};
    SeededRandom rng(8);
    for (int edit = 0; edit < 70; ++edit) {
        fill(rng.boxWithin({{-40, 45, -40}, {70, 100, 70}}, edit % 3 == 0 ? 35 : 1), rng.pick(kinds));
        if (edit % 7 == 6)
            session->submit([](const EditContext& context) { return context.world.undo(2); });
        BOOST_TEST_REQUIRE(matchesFreshStart(), "after edit " << edit);
    }
    BOOST_TEST(failures.empty(), joined(failures));
}

BOOST_AUTO_TEST_CASE(a_roof_2000_metres_up_darkens_the_ground)
{
    open(recipeOf("flat", 1, {"ground=0"}, {-64, 2015}));
    const auto darkestGround = [&] {
        BOOST_TEST(matchesFreshStart());
        return std::ranges::min(screen.meshes.at({voxelLevel, 0, 0, 0}).quads |
                                std::views::transform([](const Quad& quad) { return quad.skyAt(0); }));
    };
    BOOST_TEST(darkestGround() == 60);
    fill({{-10, 2000, -10}, {40, 2000, 40}}, "stone");
    BOOST_TEST(darkestGround() == 0);
    fill({{16, 2000, 16}, {16, 2000, 16}}, "air");
    BOOST_TEST(matchesFreshStart());
    session->submit([](const EditContext& context) { return context.world.undo(2); });
    BOOST_TEST(darkestGround() == 60);
}

BOOST_AUTO_TEST_CASE(one_block_remeshes_only_the_chunks_near_it_and_they_arrive_together)
{
    focus.distance = 150;
    open(recipeOf("flat", 1, {"ground=48"}));
    BOOST_TEST(settle() > 100U);
    fill({{31, 48, 31}, {31, 48, 31}}, "air");
    awaitWrites();
    BOOST_TEST_REQUIRE(session->streamer().waitForUpdates());
    BOOST_TEST(screen.take(session->streamer().takeUpdates(1)) == 4U);
    BOOST_TEST(settle() == 0U);
}

BOOST_AUTO_TEST_CASE(a_storm_of_moves_edits_and_recipes_settles_to_the_right_picture)
{
    open(recipeOf("terrain", 5));
    SeededRandom rng(2);
    for (int turn = 0; turn < 150; ++turn) {
        session->streamer().setFocus({.position = rng.within({{-90, 80, -90}, {90, 80, 90}}), .distance = 40});
        fill(rng.boxWithin({{-40, 0, -40}, {70, 100, 70}}, 12), turn % 2 == 0 ? "air" : "glowstone");
        if (turn % 40 == 0)
            session->submit([this, turn](const EditContext& context) {
                return changeRecipe(context.world, {{}, std::to_string(turn), {}}, catalogue);
            });
        if (turn == 100)
            session->submit([](const EditContext& context) { return addLayer(context.world, "Top"); });
        if (turn == 140)
            session->submit([](const EditContext& context) { return showLayer(context.world, "Top", false); });
        screen.take(session->streamer().takeUpdates(50'000));
        std::this_thread::sleep_for(std::chrono::microseconds(rng.between(0, 3000)));
    }
    session->streamer().setFocus(
        {.position = {500, 80, 0}, .distance = 40}); // This drops the columns that linger at the edge.
    session->streamer().setFocus(focus);
    fill({{0, 60, 0}, {40, 61, 40}}, "air");
    BOOST_TEST(matchesFreshStart());
    BOOST_TEST(failures.empty(), joined(failures));
}

BOOST_AUTO_TEST_CASE(the_far_view_follows_edits_recipes_and_swaps_of_the_cache)
{
    focus.distance = 3000;
    focus.detail = 16;
    open(recipeOf("terrain", 5));
    SeededRandom rng(3);
    for (int turn = 0; turn < 24; ++turn) {
        fill(rng.boxWithin({{-2000, 0, -2000}, {2000, 300, 2000}}, 60), turn % 2 == 0 ? "air" : "bricks");
        const std::string backend = rng.pick(std::array{"files", "sqlite", "none"});
        session->submit([backend](const EditContext& context) {
            return chooseCache(context.world, {backend}, shippedPlugins().cacheBackends());
        });
        if (turn % 8 == 0)
            session->submit([this, turn](const EditContext& context) {
                return changeRecipe(context.world, {{}, std::to_string(turn), {}}, catalogue);
            });
        if (turn == 20)
            settle();
        std::this_thread::sleep_for(std::chrono::milliseconds(rng.between(0, 10)));
    }
    BOOST_TEST(matchesFreshStart());
    BOOST_TEST(failures.empty(), joined(failures));

    const std::size_t regions = session->streamer().status().regions;
    for (int leg = 1; leg <= 4; ++leg) {
        session->streamer().setFocus({.position = {leg * 1e6, 80, 0}, .distance = 3000, .detail = 16});
        settle();
        BOOST_TEST(session->streamer().status().regions < 2 * regions);
        BOOST_TEST(
            std::ranges::none_of(screen.meshes, [](const auto& entry) { return std::get<1>(entry.first) < 100; }));
    }
}

BOOST_AUTO_TEST_CASE(the_far_view_arrives_coarse_first)
{
    valueOrThrow(World::create(folder, recipeOf("flat")));
    Streamer streamer(start(recipeOf("flat")), valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot)),
                      Executor(1));
    streamer.setFocus({.position = {16, 80, 16}, .distance = 16384, .detail = 32});
    std::vector<int> levels;
    while (streamer.waitForUpdates())
        for (const MeshUpdate& update : streamer.takeUpdates(1))
            if (update.position.x == 0 && update.position.z == 0 && update.presence == Presence::Arrives)
                levels.push_back(update.level);
    BOOST_TEST(levels.size() == 10U);
    BOOST_TEST(std::ranges::is_sorted(levels, std::greater()));
}

BOOST_AUTO_TEST_CASE(loaded_columns_stay_bounded_in_flights_and_jumps)
{
    open(recipeOf("flat"));
    for (int leg = 0; leg < 60; ++leg) {
        focus.position.x = leg < 40 ? leg * 23 : (leg - 50) * 2'999'999.0;
        session->streamer().setFocus(focus);
        settle();
        BOOST_TEST(session->streamer().status().columns <= 50U);
        BOOST_TEST(session->streamer().status().waiting == 0U);
        BOOST_TEST((screen.meshes.size() >= 12U && screen.meshes.size() <= 50U));
    }
}

BOOST_AUTO_TEST_CASE(near_comes_before_far_and_ahead_before_behind)
{
    valueOrThrow(World::create(folder, recipeOf("flat")));
    Streamer streamer(start(recipeOf("flat")), valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot)),
                      Executor(1));
    streamer.setFocus({.position = {16, 80, 16}, .forward = {1, 0, 0}, .distance = 200});
    std::vector<ColumnPos> order;
    while (streamer.waitForUpdates())
        for (const MeshUpdate& update : streamer.takeUpdates(1))
            order.push_back({update.position.x, update.position.z});
    const auto turn = [&](int x) { return std::ranges::find(order, ColumnPos{x, 0}) - order.begin(); };
    BOOST_TEST(turn(0) < turn(3));
    BOOST_TEST(turn(3) < turn(6));
    BOOST_TEST(turn(6) < turn(-5));
}

BOOST_AUTO_TEST_CASE(a_stalled_generator_is_cancelled_when_it_is_replaced)
{
    addFixtures();
    open(recipeOf("wayward", 1, {"fault=stall"}, {}, catalogue));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    session->submit(
        [this](const EditContext& context) { return changeRecipe(context.world, {"flat", {}, {}}, catalogue); });
    BOOST_TEST(matchesFreshStart());
}

BOOST_AUTO_TEST_CASE(a_stroke_shows_while_the_far_view_holds_every_worker)
{
    addFixtures();
    focus.distance = 256;
    open(recipeOf("wayward", 1, {"fault=stall_far"}, {}, catalogue));
    settle();
    focus.distance = 16384;
    session->streamer().setCache(nullptr);
    session->streamer().setFocus(focus);
    std::this_thread::sleep_for(std::chrono::milliseconds(200)); // Each worker takes a far tile meanwhile.
    for (int y = 4; y < 44; ++y) {
        const glm::ivec3 voxel(5, y, 5);
        const auto key = std::tuple(voxelLevel, 0, chunkOf(y), 0);
        const ChunkMesh before = screen.meshes[key];
        session->extendDrag(fillShape("Place", Shape::box({voxel, voxel}), Mix(block("bricks"))), {});
        session->commitDrag();
        while (session->pending() > 0) // The commit also reloads; this tries every possible timing.
            session->streamer().reloadEdits(std::array{ColumnPos{}});
        const auto deadline = Clock::now() + std::chrono::seconds(30);
        while (screen.meshes[key] == before && Clock::now() < deadline)
            screen.take(session->streamer().takeUpdates(1 << 20));
        BOOST_TEST_REQUIRE((screen.meshes[key] != before), "at height " << y);
    }
}

BOOST_AUTO_TEST_CASE(a_failed_tile_is_reported_and_is_not_taken_for_air)
{
    addFixtures();
    focus.distance = 100;
    open(recipeOf("wayward", 1, {"fault=throw"}, {}, catalogue));
    settle();
    BOOST_TEST(mentions(present(session->streamer().status().problem).message, "out of rock"));
    BOOST_TEST(!screen.meshes.contains({voxelLevel, 1, 0, 0}));
    BOOST_TEST(screen.meshes.contains({voxelLevel, 2, 0, 0}));
}

BOOST_AUTO_TEST_CASE(a_transient_read_error_is_retried_and_its_report_is_cleared)
{
    open(recipeOf("flat"));
    fill({{500, 70, 0}, {500, 70, 0}}, "stone");
    settle();
    Database other(folder / Store::fileName, Database::Access::Write);
    other.run("UPDATE chunks SET y = y + 1");
    session->streamer().setFocus(focus = {.position = {500, 80, 16}, .distance = 40});
    settle();
    BOOST_TEST(mentions(present(session->streamer().status().problem).message, "is damaged"));
    other.run("UPDATE chunks SET y = y - 1");
    focus.position.x += 9;
    session->streamer().setFocus(focus);
    settle();
    BOOST_TEST(!session->streamer().status().problem);
    BOOST_TEST(screen.meshes.contains({voxelLevel, 15, 2, 0}));
}

BOOST_AUTO_TEST_CASE(no_mesh_overtakes_one_that_is_held_for_an_edit)
{
    MeshOutbox outbox;
    outbox.add(MeshUpdate::ofColumn({}, Presence::Arrives), true);
    outbox.addGroup({MeshUpdate::ofColumn({}, Presence::Leaves)});
    outbox.closeEdit();
    BOOST_TEST((outbox.take(1 << 20).back().presence == Presence::Leaves));
}

BOOST_AUTO_TEST_CASE(strokes_pads_and_pieces_shown_one_by_one_equal_a_fresh_start)
{
    focus.distance = 700;
    focus.detail = 16;
    open(recipeOf("terrain", 1));
    const std::size_t whole = settle();
    const auto draw = [&](const LandStroke& stroke) { session->submit(std::bind_back(applySweep, Sweep{stroke}, "")); };
    draw(dab(raiseBrush, {100, 20}, 10, 30));
    const std::size_t redone = settle();
    BOOST_TEST((redone > 0 && redone < whole / 8));

    // A stroke that reaches only the anchor of a long piece moves all of it, its pad, and what stands on the pad.
    fill({{-200, 150, 0}, {400, 152, 3}}, "bricks");
    session->submit(std::bind_back(anchorLayer, "", true));
    session->submit([](const EditContext& context) { return addLayer(context.world, "Hut"); });
    fill({{380, 160, -100}, {383, 163, 104}}, "glowstone");
    session->submit(std::bind_back(anchorLayer, "", false));
    settle();
    draw(dab(raiseBrush, {100, 2}, 4, 9));
    BOOST_TEST(matchesFreshStart());

    const auto before = screen.meshes;
    const Sweep large{dab(flattenBrush, {0, 0}, 300, 50)};
    session->previewLandscape(std::bind_back(withSweep, large, ""));
    settle();
    BOOST_TEST((screen.meshes != before));
    session->discardPreview();
    settle();
    BOOST_TEST((screen.meshes == before));

    session->previewLandscape(std::bind_back(withSweep, large, ""));
    draw(large.stroke);
    session->submit([](const EditContext& context) { return showLayer(context.world, "Edits", false); });
    BOOST_TEST(matchesFreshStart());
    BOOST_TEST(failures.empty(), joined(failures));
}

BOOST_AUTO_TEST_SUITE_END()
