// These tests run the near and far streamers' jobs by hand, in orders that threads would hit only by chance.

#include "stream/far_streamer.hpp"
#include "stream/near_streamer.hpp"
#include "support/flat_world.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct ManualStreamers : FlatWorld {
    const TerrainInputs inputs{land()};
    MeshOutbox outbox;
    NearStreamer columns{outbox};
    FarStreamer regions{outbox, std::bind_front(&NearStreamer::displaceOutdated, &columns)};
    EditSummaries summaries{valueOrThrow(WorldReader::open(folder, WorldReader::View::Live))};
    const Focus focus{.position = {16, 80, 16}, .forward = {1, 0, 0}, .distance = 40};

    void run(const NearStreamer::Task& task)
    {
        if (task.work == NearStreamer::Work::Load) {
            LoadJob job = columns.beginLoad(task.position, inputs);
            job.run(world().reader());
            columns.finish(job);
        } else {
            MeshJob job = columns.beginMesh(task.position);
            job.run();
            columns.finish(job);
        }
    }

    /// Runs every job that is ready, and returns what has gone to the screen.
    std::vector<MeshUpdate> finishAll()
    {
        while (const auto task = columns.next(true))
            run(*task);
        while (const auto task = regions.nextBuild()) {
            RegionJob job = regions.beginBuild(task->position, inputs);
            job.build(summaries);
            regions.finishBuild(job);
        }
        outbox.closeEdit();
        return outbox.take(std::numeric_limits<std::size_t>::max());
    }

    static std::ptrdiff_t arrivalsOf(ColumnPos column, const std::vector<MeshUpdate>& updates)
    {
        return std::ranges::count_if(updates, [&](const MeshUpdate& update) {
            return update.presence == Presence::Arrives &&
                   update.key() == MeshUpdate::ofColumn(column, Presence::Arrives).key();
        });
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(slots_suite, ManualStreamers)

BOOST_AUTO_TEST_CASE(a_column_is_meshed_only_once_its_last_neighbour_is_loaded)
{
    columns.refocus(focus);
    LoadJob late = columns.beginLoad({1, 1}, inputs);
    BOOST_TEST(arrivalsOf({0, 0}, finishAll()) == 0);
    late.run(world().reader());
    columns.finish(late);
    BOOST_TEST(arrivalsOf({0, 0}, finishAll()) == 1);
}

BOOST_AUTO_TEST_CASE(a_load_that_new_land_overtakes_is_dropped_and_repeated)
{
    columns.refocus(focus);
    LoadJob stale = columns.beginLoad({0, 0}, inputs);
    stale.run(world().reader());
    columns.reloadAllLand(true);
    BOOST_TEST(stale.stop.stop_requested());
    columns.finish(stale);
    BOOST_TEST(!columns.find({0, 0})->content().stored.edited);
    BOOST_TEST(arrivalsOf({0, 0}, finishAll()) == 1);
}

BOOST_AUTO_TEST_CASE(an_edit_comes_first_and_one_during_a_load_is_loaded_again)
{
    columns.refocus(focus);
    finishAll();
    columns.reloadAllEdits();
    columns.reloadEdits({-1, 1});
    const NearStreamer::Task first = present(columns.next(true));
    BOOST_TEST((first.position == ColumnPos{-1, 1} && first.isUrgent));

    LoadJob early = columns.beginLoad(first.position, inputs);
    early.run(world().reader());
    fill({{-5, 70, 40}, {-5, 70, 40}}, "bricks");
    columns.reloadEdits(first.position);
    columns.finish(early);
    finishAll();
    BOOST_TEST(columns.find({-1, 1})->content().stored.edited->section(2).chunk().at({27, 6, 8}).state() ==
               "minecraft:bricks");
}

BOOST_AUTO_TEST_CASE(a_mesh_that_ends_after_its_column_has_left_the_view_is_not_shown)
{
    columns.refocus(focus);
    finishAll();
    columns.resendMeshes();
    MeshJob late = columns.beginMesh({0, 0});
    late.run();
    columns.refocus({.position = {5000, 80, 0}, .distance = 40});
    finishAll();
    columns.finish(late);
    BOOST_TEST(finishAll().empty());
}

BOOST_AUTO_TEST_CASE(waiting_work_is_ranked_again_when_the_viewer_turns)
{
    for (const int ahead : {1, -1}) {
        columns.refocus({.position = focus.position, .forward = {ahead, 0, 0}, .distance = 130});
        std::vector<LoadJob> begun;
        while (const auto task = columns.next(false))
            begun.push_back(columns.beginLoad(task->position, inputs));
        const auto turnOf = [&](int x) {
            return std::ranges::find(begun, ColumnPos{x, 0}, [](const LoadJob& job) { return job.slot->position; });
        };
        BOOST_TEST((turnOf(4 * ahead) < turnOf(-3 * ahead)));
        columns.reloadAllLand(true);
        for (LoadJob& job : begun)
            columns.finish(job);
    }
}

BOOST_AUTO_TEST_CASE(a_region_keeps_its_old_land_on_screen_until_the_new_is_built)
{
    regions.refocus({.position = focus.position, .distance = 2000, .detail = 8}, {});
    finishAll();
    const std::size_t count = regions.slots().size();
    BOOST_TEST_REQUIRE(count > 0U);
    regions.invalidateAllMeshes();
    RegionJob stale = regions.beginBuild(present(regions.nextBuild()).position, inputs);
    stale.build(summaries);
    regions.reloadAllLand();
    regions.finishBuild(stale);
    BOOST_TEST((outbox.empty() && stale.slot->isOutdated() && stale.slot->displayedSource() && !stale.slot->source()));
    finishAll();
    BOOST_TEST(regions.counts().generated == 2 * count);
    BOOST_TEST(std::ranges::none_of(regions.slots(), &RegionSlot::hasWorkToCome));
}

BOOST_AUTO_TEST_CASE(whatever_the_order_of_jobs_and_changes_no_ready_column_is_forgotten)
{
    SeededRandom rng(15);
    std::vector<std::variant<LoadJob, MeshJob>> running;
    const auto finishOne = [&] {
        const auto job = running.begin() + rng.between(0, static_cast<int>(running.size()) - 1);
        if (auto* load = std::get_if<LoadJob>(&*job))
            load->run(world().reader());
        std::visit([&](auto& done) { columns.finish(done); }, *job);
        running.erase(job);
    };
    columns.refocus(focus);
    for (int round = 0; round < 30; ++round) {
        for (int turn = 0; turn < 60; ++turn) {
            const ColumnPos some{rng.between(-2, 2), rng.between(-2, 2)};
            const int choice = rng.between(0, 29);
            if (choice == 0)
                columns.refocus({.position = rng.within({{-60, 80, -60}, {60, 80, 60}}), .distance = 40});
            else if (choice == 1)
                columns.reloadEdits(some);
            else if (choice == 2)
                columns.reloadLand(some, turn % 2 == 0);
            else if (choice == 3)
                columns.reloadAllEdits();
            else if (choice < 16 && !running.empty())
                finishOne();
            else if (const auto task = columns.next(true); task && task->work == NearStreamer::Work::Load)
                running.emplace_back(columns.beginLoad(task->position, inputs));
            else if (task)
                running.emplace_back(columns.beginMesh(task->position));
        }
        while (!running.empty())
            finishOne();
        finishAll();
        BOOST_TEST_REQUIRE(std::ranges::none_of(columns.slots(), &ColumnSlot::hasWorkToCome), "in round " << round);
    }
}

BOOST_AUTO_TEST_SUITE_END()
