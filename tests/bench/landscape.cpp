#include "bench/horizon.hpp"
#include "edit/landscaping.hpp"
#include "session/session.hpp"
#include "support/operations.hpp"
#include "support/terrain.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>
#include <terrane/random.hpp>

namespace terrane {
namespace {

using namespace testing;

/// Uses the same recipe and view as the reload benchmarks.
struct LandscapeWorld {
    QTemporaryDir scratch;
    std::filesystem::path folder = scratch.filePath("world").toStdString();
    const Focus focus{.position = {500, 150, 500}, .distance = 16384};

    World create() const { return valueOrThrow(World::create(folder, recipeOf("terrain"))); }

    std::unique_ptr<Session> show() const
    {
        auto session = valueOrThrow(Session::start(valueOrThrow(World::open(folder)), shippedPlugins().plugins(),
                                                   Executor(2), {[] {}, [](const Error&) {}}));
        session->streamer().setFocus(focus);
        settle(*session);
        return session;
    }

    static void settle(Session& session)
    {
        while (session.pending() > 0)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        while (session.streamer().waitForUpdates())
            session.streamer().takeUpdates(1 << 20);
    }

    double bytes() const { return static_cast<double>(std::filesystem::file_size(folder / Store::fileName)); }
};

/// Times a 4 km stroke through the camera, the worst case, until every region that it touches has a new mesh at 16 px.
void strokeToHorizon(benchmark::State& state)
{
    const LandscapeWorld fixture;
    fixture.create();
    const double emptyBytes = fixture.bytes();
    Sweep sweep{{LandBrush::defaultsFor(raiseBrush), {}}};
    sweep.stroke.brush.radius = 2000;
    sweep.stroke.brush.amount = 100;
    for (int x = -1500; x < 2500; x += 500)
        sweep.stroke.path.push_back({{x, 500}, {x + 500, 500}});
    const Landscape alone({{1, 100, {std::make_shared<LandStroke>(sweep.stroke)}}});
    std::set<RegionPos> touched = coarseHorizon(fixture.focus);
    std::erase_if(touched, [&](RegionPos region) { return alone.strokesReaching(region.sampledArea()).empty(); });
    state.counters["regions"] = static_cast<double>(touched.size());

    auto session = fixture.show();
    const auto drawAnother = [&] {
        ++sweep.stroke.brush.amount; // An identical stroke would hit the cache.
        session->submit(std::bind_back(applySweep, sweep, ""));
    };
    for ([[maybe_unused]] auto run : state) {
        drawAnother();
        awaitMeshes(session->streamer(), touched);
        state.PauseTiming();
        session->submit([](const EditContext& context) { return context.world.undo(); });
        LandscapeWorld::settle(*session);
        state.ResumeTiming();
    }

    constexpr int samples = 100; // The file grows by whole pages, so take an average.
    for (int stroke = 0; stroke < samples; ++stroke)
        drawAnother();
    session.reset();
    state.counters["bytes_each"] = (fixture.bytes() - emptyBytes) / samples;
}

/// Times opening an uncached world until a 16 km view is meshed. The dabs are of every kind, with radii
/// spread evenly up to the second argument.
void loadWithDabs(benchmark::State& state)
{
    const LandscapeWorld fixture;
    {
        World world = fixture.create();
        valueOrThrow(world.setCacheChoice({std::string(CacheChoice::none)}));
        const auto generator = start(world.state().recipe);
        sdk::Random random(1, 0, 0);
        for (int made = 0; made < state.range(0);) {
            constexpr std::array kinds{&raiseBrush,  &raiseBrush, &raiseBrush,   &raiseBrush, &flattenBrush,
                                       &smoothBrush, &biomeBrush, &surfaceBrush, &treesBrush, &eraseBrush};
            const glm::ivec2 place{random.between(-16384, 16384), random.between(-16384, 16384)};
            if (glm::length(glm::dvec2(place)) > 16384)
                continue;
            const BrushType* kind = kinds[made++ % kinds.size()];
            LandStroke stroke{LandBrush::defaultsFor(*kind), {{place, place}}};
            stroke.brush.radius = static_cast<float>(random.between(4, static_cast<int>(state.range(1))));
            stroke.brush.amount =
                kind == &flattenBrush ? 80 : (2 * random.unit() - 1) * (kind == &raiseBrush ? 30.0f : 1);
            stroke.paint = kind == &biomeBrush ? "minecraft:forest" : "";
            if (kind == &surfaceBrush)
                stroke.paint = "minecraft:gravel";
            valueOrThrow(applySweep({world, *generator}, {stroke}));
        }
    }
    for ([[maybe_unused]] auto run : state) {
        auto session = fixture.show();
        state.PauseTiming();
        session.reset();
        state.ResumeTiming();
    }
}

BENCHMARK(strokeToHorizon)->Name("landscape/stroke")->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(5);
BENCHMARK(loadWithDabs)
    ->Name("landscape/load")
    ->ArgNames({"dabs", "radius"})
    ->Args({0, 0})
    ->Args({10'000, 500})
    ->Args({10'000, 2000})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(2);

} // namespace
} // namespace terrane
