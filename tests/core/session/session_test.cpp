#include "base/text.hpp"
#include "edit/anchors.hpp"
#include "edit/fill.hpp"
#include "edit/paste.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/open_session.hpp"
#include "support/operations.hpp"

#include <future>

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(session_suite, OpenSession)

BOOST_AUTO_TEST_CASE(a_failed_or_cancelled_action_drops_only_the_undo_behind_it_and_closing_waits_for_the_rest)
{
    open(recipeOf("void"));
    fill({{0, 1, 0}, {0, 1, 0}}, "glass");
    for (const bool cancels : {false, true}) {
        std::promise<void> started;
        std::promise<void> gate;
        session->submit([&](const EditContext& context) -> Result<Change> {
            started.set_value();
            gate.get_future().wait();
            context.job.report(1);
            return failure(ErrorCode::Io, "the disk is full");
        });
        session->submitUndoOrRedo([](const EditContext& context) { return context.world.undo(); });
        fill({{0, 0, cancels ? 1 : 0}, {0, 0, cancels ? 1 : 0}}, "stone");
        started.get_future().wait();
        if (cancels)
            session->cancel();
        gate.set_value();
        awaitWrites();
    }
    for (int x = 1; x <= 30; ++x)
        fill({{x, 0, 0}, {x, 0, 0}}, "stone");
    session.reset();
    BOOST_TEST(failures == std::vector<std::string>{"the disk is full"});
    BOOST_TEST(count({{0, 0, 0}, {40, 1, 1}}).nonAir == 33);
}

BOOST_AUTO_TEST_CASE(a_read_sees_earlier_edits_and_neither_holds_up_nor_takes_along_later_ones)
{
    open(recipeOf("void"));
    const Box row{{0, 0, 0}, {9, 0, 0}};
    fill({{0, 0, 0}, {0, 0, 0}}, "stone");
    std::promise<void> gate;
    std::int64_t seen = 0;
    session->read("Count", [&](WorldReader& world, const Generator& generator, const JobControl&) {
        gate.get_future().wait();
        seen = valueOrThrow(countBlocks(generator, world, row, {})).nonAir;
        throwError(ErrorCode::Io, "the target is full");
    });
    fill({{1, 0, 0}, {2, 0, 0}}, "stone");
    awaitWrites();
    BOOST_TEST(count(row).nonAir == 3);
    gate.set_value();
    session->reads().wait();
    BOOST_TEST((seen == 1 && count(row).nonAir == 3));
    BOOST_TEST(failures == std::vector<std::string>{"the target is full"});
}

BOOST_AUTO_TEST_CASE(without_its_generator_a_world_takes_only_edits_that_do_not_depend_on_the_land)
{
    catalogue = {};
    open(recipeOf("flat"));
    const Box hut{{0, 70, 0}, {2, 72, 2}};
    session->apply(fillShape("Fill", Shape::box(hut), Mix(block("bricks"))), {});
    session->submit(std::bind_back(anchorBox, hut, AnchorOptions(), ""));
    session->apply(moveBox({{0, 60, 0}, hut.max}, {{9, 60, 9}}), {});
    session->extendDrag(fillShape("Brush", Shape::box(hut.grownBy(9)), Mix(block("sand")), {.onlyAir = true}), {});
    session->commitDrag();
    session->submit(std::bind_back(applySweep, Sweep{dab(smoothBrush, {0, 0}, 20)}, ""));
    awaitWrites();
    BOOST_TEST(session->snapshot().state.history.undoSteps == 1);
    BOOST_TEST(count(hut).nonAir == hut.volume());
    BOOST_TEST(failures.size() == 4U);
    for (const std::string& message : failures)
        BOOST_TEST(mentions(message, "\"flat\", which is not installed"));
}

BOOST_AUTO_TEST_CASE(saving_a_heightmap_again_is_a_step_that_can_be_undone_also_once_it_is_gone)
{
    savePlateau(root / "art/isle.png", 70);
    open(recipeOf("heightmap", 1, plateauSettings(root / "art/isle.png")));
    const auto ground = [&] { return session->snapshot().generator->groundAt({9, 9}); };
    BOOST_TEST(present(ground()) == 70);
    savePlateau(root / "next.png", 90);
    renameFile(root / "next.png", root / "art/isle.png");
    BOOST_TEST_REQUIRE(eventually([&] { return ground() == 90; }));
    BOOST_TEST(session->snapshot().state.history.undoLabel == "Reload isle.png");

    session->submitUndoOrRedo([](const EditContext& context) { return context.world.undo(); });
    session->setPlugins({catalogue, shippedPlugins().cacheBackends(), {}, hostPaths()}); // This rechecks the files.
    awaitWrites();
    BOOST_TEST(present(ground()) == 70);
    removeAll(root / "art");
    session->submitUndoOrRedo([](const EditContext& context) { return context.world.redo(); });
    BOOST_TEST(matchesFreshStart());
    BOOST_TEST(present(ground()) == 90);
    BOOST_TEST(failures.empty(), joined(failures));
}

BOOST_AUTO_TEST_CASE(a_side_file_that_appears_beside_a_heightmap_changes_the_land)
{
    savePlateau(root / "art/isle.png", 70);
    open(recipeOf("heightmap", 1, plateauSettings(root / "art/isle.png")));
    save(root / "next", "2 0 0 -1 0 0");
    std::filesystem::rename(root / "next", root / "art/isle.pgw");
    BOOST_TEST_REQUIRE(eventually([&] { return session->snapshot().generator->bounds() == Area{{0, 0}, {127, 63}}; }));
    BOOST_TEST(session->snapshot().state.history.undoLabel == "Reload isle.png");
    BOOST_TEST(matchesFreshStart());
}

BOOST_AUTO_TEST_CASE(a_previewed_edit_outlasts_a_preview_of_the_landscape_and_a_write)
{
    open(recipeOf("flat"));
    session->previewEdit(fillShape("Fill", Shape::box({{0, 70, 0}, {3, 72, 3}}), Mix(block("bricks"))), {});
    settle();
    const auto previewed = screen.meshes;
    BOOST_TEST(!matchesFreshStart());
    session->previewLandscape(std::bind_back(withSweep, Sweep{dab(raiseBrush, {20, 20}, 9, 5)}, ""));
    session->submit([](const EditContext& context) { return context.world.unchanged(); });
    settle();
    BOOST_TEST((screen.meshes == previewed));
}

BOOST_AUTO_TEST_SUITE_END()
