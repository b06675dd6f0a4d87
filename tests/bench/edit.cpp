#include "bench/program.hpp"
#include "edit/fill.hpp"
#include "session/session.hpp"
#include "support/terrain.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>

namespace terrane {
namespace {

using namespace testing;

struct OpenWorld {
    QTemporaryDir scratch;
    std::filesystem::path folder = scratch.filePath("world").toStdString();
    std::unique_ptr<Session> session;

    World create() const { return valueOrThrow(World::create(folder, recipeOf("terrain"))); }

    void show(World world, const Focus& focus)
    {
        session = valueOrThrow(
            Session::start(std::move(world), shippedPlugins().plugins(), Executor(2), {[] {}, [](const Error&) {}}));
        session->streamer().setFocus(focus);
        settle();
    }

    /// Waits until everything is stored and every mesh is taken.
    void settle() const
    {
        while (session->pending() > 0)
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        while (session->streamer().waitForUpdates())
            session->streamer().takeUpdates(1 << 20);
    }
};

/// Places a block as the Place tool does. With `streaming`, each run reloads the land to keep both workers busy.
void placeOneBlock(benchmark::State& state, bool streaming)
{
    OpenWorld world;
    world.show(world.create(), {.position = {0, 100, 0}, .distance = 16384});
    Session& session = *world.session;
    Streamer& streamer = session.streamer();
    int round = 0;
    double worst = 0;
    for ([[maybe_unused]] auto run : state) {
        if (streaming)
            streamer.setFocus({.position = {0, 100, 0}, .distance = 256});
        world.settle();
        if (streaming) {
            streamer.setCache(nullptr);
            streamer.setFocus({.position = {0, 100, 0}, .distance = 16384});
            std::this_thread::sleep_for(std::chrono::milliseconds(30));
            streamer.takeUpdates(1 << 30);
        }
        ++round;
        const glm::ivec3 origin(round * 7 % 60 - 30, 319, round * 11 % 60 - 30);
        const auto hit = streamer.view()->pick({glm::dvec3(origin) + 0.5, {0, -1, 0}}, 1, true);
        const glm::ivec3 voxel = hit ? hit->voxel + hit->normal : origin;

        const auto clicked = Clock::now();
        session.extendDrag(fillShape("Place", Shape::box({voxel, voxel}), Mix(block("bricks"))), {});
        session.commitDrag();
        const auto showsBlock = [&](const MeshUpdate& update) {
            return update.level == voxelLevel && update.position == voxel >> 5;
        };
        while (!streamer.waitForUpdates() || std::ranges::none_of(streamer.takeUpdates(1 << 20), showsBlock))
            std::this_thread::yield();
        const std::chrono::duration<double> taken = Clock::now() - clicked;
        state.SetIterationTime(taken.count());
        worst = std::max(worst, taken.count());
        if (streaming && streamer.status().waiting < 100)
            state.SkipWithError("the streaming ended too soon");
    }
    state.counters["worst_ms"] = 1000 * worst;
}

/// Times a half-buried sphere until it is stored, relit and meshed. Each has a new colour, so that the store holds none
/// of its chunks yet. Items are voxels.
void bigSphere(benchmark::State& state, bool timesUndo)
{
    OpenWorld world;
    world.show(world.create(), {.position = {0, 100, 0}, .distance = 256});
    int colour = 0;
    std::int64_t voxels = 0;
    const auto timed = [&](const Session::Write& operation) {
        const auto begun = Clock::now();
        world.session->submit(operation);
        world.settle();
        return std::chrono::duration<double>(Clock::now() - begun).count();
    };
    for ([[maybe_unused]] auto run : state) {
        const Edit sphere =
            fillShape("Sphere", Shape::sphere({0, 80, 0}, 128), Mix(block(std::format("#{:06x}", ++colour))));
        const double filling = timed([&](const EditContext& context) {
            Change change = valueOrThrow(applyEdit(context, sphere));
            voxels += change.voxels;
            return change;
        });
        const double undoing = timed([](const EditContext& context) { return context.world.undo(); });
        state.SetIterationTime(timesUndo ? undoing : filling);
    }
    state.SetItemsProcessed(voxels);
}

/// Times a fill and its undo under a 16 km view. Run it alone, since it reports the process's peak memory.
void hugeFill(benchmark::State& state, const char* mix)
{
    OpenWorld world;
    world.show(world.create(), {.position = {0, 100, 0}, .distance = 16384});
    const Shape box = Shape::box({{-1000, -30, -1000}, {1047, 225, 1047}});
    for ([[maybe_unused]] auto run : state) {
        world.session->apply(fillShape("Fill", box, valueOrThrow(Mix::parse(mix))), {});
        world.settle();
        world.session->submit([](const EditContext& context) { return context.world.undo(); });
        world.settle();
        if (world.session->snapshot().state.history.redoSteps != 1)
            state.SkipWithError("it was not filled and undone");
    }
    state.counters["peak_mib"] = static_cast<double>(peakResidentBytes() >> 20);
}

/// Times the whole command, in a new world each time. The box lies across the chunks' borders.
void fillByCommand(benchmark::State& state)
{
    QStringList mix;
    for (int part = 0; part < state.range(); ++part)
        mix += QString::fromStdString(std::format("#{:06x}", 0x808080 + part));
    for ([[maybe_unused]] auto run : state) {
        state.PauseTiming();
        const QTemporaryDir scratch;
        const QString world = scratch.filePath("world");
        runTerrane({"new", world, "--seed", "1"});
        state.ResumeTiming();
        runTerrane({"edit", world, "fill", "--box", "-500,-30,-500,523,225,523", "--block", mix.join(',')});
    }
}

/// Times opening until a 256 m view is complete. Each edit is one step, and the same hundred are in view.
void openEdited(benchmark::State& state)
{
    OpenWorld world;
    {
        World made = world.create();
        for (int edit = 0; edit < state.range(); ++edit) {
            const glm::ivec3 corner(edit % 10 * 40 - 200 + edit / 100 * 600, 60 + edit % 23, edit / 10 % 10 * 40 - 200);
            valueOrThrow(
                fillBox(made, {corner, corner + glm::ivec3(5 + edit % 17, 20, 5 + edit % 19)}, block("bricks")));
        }
    }
    for ([[maybe_unused]] auto run : state) {
        world.show(valueOrThrow(World::open(world.folder)), {.position = {0, 100, 0}, .distance = 256});
        state.PauseTiming();
        world.session.reset();
        state.ResumeTiming();
    }
}

void useManualTime(benchmark::Benchmark* benchmark)
{
    benchmark->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(30);
}

BENCHMARK_CAPTURE(placeOneBlock, a, false)->Name("edit/block_idle")->Apply(useManualTime);
BENCHMARK_CAPTURE(placeOneBlock, b, true)->Name("edit/block_streaming")->Apply(useManualTime);
BENCHMARK_CAPTURE(bigSphere, a, false)->Name("edit/sphere")->Apply(useManualTime);
BENCHMARK_CAPTURE(bigSphere, b, true)->Name("edit/sphere_undo")->Apply(useManualTime);
BENCHMARK_CAPTURE(hugeFill, a, "stone")->Name("fill/stone")->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);
BENCHMARK_CAPTURE(hugeFill, b, "70% stone, 30% andesite")
    ->Name("fill/mix")
    ->Unit(benchmark::kSecond)
    ->UseRealTime()
    ->Iterations(1);
BENCHMARK(fillByCommand)->Name("fill/blocks")->Arg(1)->Arg(2)->Arg(256)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(openEdited)
    ->Name("edit/open")
    ->Arg(900)
    ->Arg(9000)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(8);

} // namespace
} // namespace terrane
