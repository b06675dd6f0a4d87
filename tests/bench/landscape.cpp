#include "bench/horizon.hpp"
#include "edit/landscaping.hpp"
#include "edit/layers.hpp"
#include "stream/session.hpp"
#include "support/terrain.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>
#include <terrane/random.hpp>

namespace terrane {
namespace {

using namespace testing;

/// With the same recipe and view as the reload benchmarks.
struct Shaping {
    QTemporaryDir scratch;
    std::filesystem::path folder = scratch.filePath("world").toStdString();
    const Focus focus{.position = {500, 150, 500}, .distance = 16384};

    World create() const { return valueOrThrow(World::create(folder, recipeOf("terrain"))); }

    std::unique_ptr<Session> show() const
    {
        auto session = valueOrThrow(Session::start(valueOrThrow(World::open(folder)), shippedPlugins().plugins(), 2,
                                                   {[] {}, [](const Error&) {}}));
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

/// From submitting a stroke around the camera, its worst place, until every region that it touches has a new mesh at 16
/// px. It is dragged for 4 km.
void strokeToHorizon(benchmark::State& state)
{
    const Shaping shaping;
    shaping.create();
    const double emptyBytes = shaping.bytes();
    Sweep sweep{{LandBrush::defaultsFor(LandBrush::Kind::Raise), {}}};
    sweep.stroke.brush.radius = 2000;
    sweep.stroke.brush.amount = 100;
    for (int x = -1500; x < 2500; x += 500)
        sweep.stroke.path.push_back({{x, 500}, {x + 500, 500}});
    const Landscape alone({{1, 100, {std::make_shared<LandStroke>(sweep.stroke)}}});
    std::set<RegionPos> touched = coarseHorizon(shaping.focus);
    std::erase_if(touched, [&](RegionPos region) { return alone.strokesReaching(region.sampledArea()).empty(); });
    state.counters["regions"] = static_cast<double>(touched.size());

    auto session = shaping.show();
    const auto drawAnother = [&] {
        ++sweep.stroke.brush.amount; // or the cache would have it
        session->submit(std::bind_back(applySweep, sweep, ""));
    };
    for ([[maybe_unused]] auto run : state) {
        drawAnother();
        awaitMeshes(session->streamer(), touched);
        state.PauseTiming();
        session->submit([](const EditContext& context) { return context.world.undo(); });
        Shaping::settle(*session);
        state.ResumeTiming();
    }

    constexpr int weighed = 100; // a file grows by whole pages
    for (int stroke = 0; stroke < weighed; ++stroke)
        drawAnother();
    session.reset();
    state.counters["bytes_each"] = (shaping.bytes() - emptyBytes) / weighed;
}

/// From opening the world, with no cache, until a whole 16 km view is meshed. The dabs are of every kind, with radii
/// spread evenly up to a largest.
void loadWithDabs(benchmark::State& state)
{
    const Shaping shaping;
    {
        World world = shaping.create();
        valueOrThrow(world.setCacheChoice({std::string(CacheChoice::none)}));
        const auto generator = start(world.state().recipe);
        sdk::Random random(1, 0, 0);
        for (int made = 0; made < state.range(0);) {
            using enum LandBrush::Kind;
            constexpr std::array kinds{Raise, Raise, Raise, Raise, Flatten, Smooth, Biome, Surface, Trees, Erase};
            const glm::ivec2 place{random.between(-16384, 16384), random.between(-16384, 16384)};
            if (glm::length(glm::dvec2(place)) > 16384)
                continue;
            LandStroke stroke{LandBrush::defaultsFor(kinds[made++ % kinds.size()]), {{place, place}}};
            stroke.brush.radius = static_cast<float>(random.between(4, static_cast<int>(state.range(1))));
            const LandBrush::Kind kind = stroke.brush.kind;
            stroke.brush.amount = kind == Flatten ? 80 : (2 * random.unit() - 1) * (kind == Raise ? 30.0f : 1);
            stroke.paint = kind == Biome ? "minecraft:forest" : "";
            if (kind == Surface)
                stroke.paint = "minecraft:gravel";
            valueOrThrow(applySweep({world, *generator}, {stroke}));
        }
    }
    for ([[maybe_unused]] auto run : state) {
        auto session = shaping.show();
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
