#include "bench/horizon.hpp"
#include "bench/program.hpp"
#include "edit/landscaping.hpp"
#include "import/library.hpp"
#include "session/session.hpp"
#include "support/operations.hpp"
#include "support/terrain.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>
#include <boost/json.hpp>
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
    const Landscape alone({{1, 100, {{{1, 1}, std::make_shared<Feature>(sweep.stroke)}}}});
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

std::string starterObjects(const char* kind)
{
    return findInLibrary(hostPaths().library, kind).value_or(kind).string();
}

/// Returns 20 km of line that winds past the camera, in 20 bends.
std::vector<glm::ivec2> windingLine(bool runsEast)
{
    std::vector<glm::ivec2> points;
    for (int bend = -10; bend <= 10; ++bend) {
        const glm::ivec2 point(500 + 960 * bend, bend % 2 == 0 ? 400 : 680);
        points.push_back(runsEast ? point : glm::ivec2(point.y, point.x));
    }
    return points;
}

/// Adds 5 covers, 3 scatters, 10 lakes, 20 km of river and 20 km of road, and returns the road's id.
std::string finishMap(World& world)
{
    const auto generator = start(world.state().recipe);
    const auto run = [&](const char* id, const OperationArguments& arguments) {
        return valueOrThrow(
            operationNamed(id).run({world, *withCurrentLandscape(*generator, world.reader())}, arguments));
    };
    for (const Settings& cover : std::vector<Settings>{
             {{"block", "70% stone, 30% andesite"}, {"where", "slope > 40 fade 8"}, {"depth", 3}},
             {{"block", "snow_block"}, {"where", "height > 190 fade 12"}},
             {{"block", "sand, gravel"}, {"where", "water_distance < 6 fade 4"}, {"patches", 8}},
             {{"block", "podzol, coarse_dirt"}, {"where", "noise(200) > 0.3 fade 0.2 and block(grass_block)"}},
             {{"block", "5% poppy, 25% short_grass, 70% air"}, {"where", "slope < 20"}}})
        run("layer.add", layerOfKind(coverLayers, cover));
    for (const Settings& scatter :
         std::vector<Settings>{{{"object", starterObjects("oak")},
                                {"where", "height < 120 and slope < 30"},
                                {"spacing", 10.0},
                                {"clumping", 60}},
                               {{"object", starterObjects("spruce")}, {"where", "120 < height < 190 and slope < 35"}},
                               {{"object", starterObjects("boulder")}, {"spacing", 40.0}}})
        run("layer.add", layerOfKind(scatterLayers, scatter));
    for (int lake = 1; lake <= 10; ++lake)
        run("edit.lake", drawnThrough({glm::dvec2(std::cos(2.4 * lake), std::sin(2.4 * lake)) * (700.0 * lake)},
                                      {{"radius", 200.0}}));
    run("edit.river", drawnThrough(windingLine(false), {{"width", 12.0}}));
    return std::to_string(run("edit.road", drawnThrough(windingLine(true))).feature.value_or(FeatureId()).number);
}

/// Times opening a world with an empty cache until a 16 km view is meshed.
void loadFinishedMap(benchmark::State& state)
{
    const LandscapeWorld fixture;
    if (World world = fixture.create(); state.range() != 0)
        finishMap(world);
    for ([[maybe_unused]] auto run : state) {
        auto session = fixture.show();
        state.PauseTiming();
        session.reset();
        std::filesystem::remove_all(fixture.folder / "lod_cache");
        state.ResumeTiming();
    }
}

enum class MapChange : std::uint8_t { Seed, Setting, Point };

/// Times a change of the finished map until every region at 16 px that it reaches has a new mesh. A new seed stands
/// for a reload, since both start the generator afresh.
void changeFinishedMap(benchmark::State& state, MapChange change)
{
    const LandscapeWorld fixture;
    const std::string road = [&] {
        World world = fixture.create();
        return finishMap(world);
    }();
    const auto session = fixture.show();
    int round = 0;
    const auto write = [&](const EditContext& context) {
        std::vector<glm::ivec2> points = windingLine(true);
        points[11].y += 20 * round;
        OperationArguments moved = drawnThrough(points);
        moved.set("id", road);
        if (change == MapChange::Point)
            return operationNamed("feature.set").run(context, moved);
        if (change == MapChange::Setting)
            return operationNamed("layer.set")
                .run(context,
                     {{"name", std::string("Cover")}, {"where", std::format("slope > {} fade 8", 40 - round)}});
        return context.world.perform("Seed", [&](Action& action) { action.setRecipe(recipeOf("terrain", 1 + round)); });
    };
    for ([[maybe_unused]] auto run : state) {
        const auto before = session->snapshot().generator;
        ++round;
        session->submit(write);
        while (session->pending() > 0)
            std::this_thread::yield();
        std::set<RegionPos> touched = coarseHorizon(fixture.focus);
        if (const auto after = session->snapshot().generator; change == MapChange::Point)
            std::erase_if(touched, [&](RegionPos region) {
                return before->localDigest(region.sampledArea(), region.cellSize()) ==
                       after->localDigest(region.sampledArea(), region.cellSize());
            });
        state.counters["regions"] = static_cast<double>(touched.size());
        awaitMeshes(session->streamer(), touched);
        state.PauseTiming();
        LandscapeWorld::settle(*session);
        state.ResumeTiming();
    }
}

/// Exports 3 x 3 km as a Minecraft save, bare or with about 100,000 trees, which it counts.
void exportForest(benchmark::State& state)
{
    constexpr int side = 3072;
    const LandscapeWorld fixture;
    const auto folderBytes = [&] {
        double bytes = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(fixture.folder))
            bytes += entry.is_regular_file() ? static_cast<double>(entry.file_size()) : 0;
        return bytes;
    };
    valueOrThrow(World::create(fixture.folder, recipeOf("terrain", 1, {"land=0.9"})));
    const double bare = folderBytes();
    if (state.range() != 0) {
        World world = valueOrThrow(World::open(fixture.folder));
        const auto generator = start(world.state().recipe);
        valueOrThrow(operationNamed("layer.add")
                         .run({world, *generator},
                              layerOfKind(scatterLayers, {{"object", starterObjects("pine")}, {"spacing", 6.0}})));
        // The lowest block of each trunk stands on the ground.
        const auto forest = withCurrentLandscape(*generator, world.reader());
        for (int at = 0; at < side * side / chunkArea; ++at) {
            const Tile tile = valueOrThrow(forest->tile({{at % (side / chunkSide), at / (side / chunkSide)}}));
            for (int pillar = 0; pillar < chunkArea; ++pillar) {
                const glm::ivec3 foot(pillar % chunkSide, std::min(tile.surfaces[pillar].ground.value_or(0), 300),
                                      pillar / chunkSide);
                const auto isWood = [&](int above) {
                    return tile.at(foot + glm::ivec3(0, above, 0)).name() == "minecraft:spruce_wood";
                };
                state.counters["objects"] += isWood(1) && isWood(10) ? 1 : 0;
            }
        }
    }
    state.counters["grew_kib"] = (folderBytes() - bare) / 1024;
    for ([[maybe_unused]] auto run : state)
        state.counters["peak_mib"] =
            boost::json::parse(
                runTerrane({"export", QString::fromStdString(fixture.folder), fixture.scratch.filePath("save"),
                            "--format", "minecraft", "--force", "--json", "--threads", "2", "--box",
                            QString("0,-64,0,%1,319,%1").arg(side - 1)}))
                .at("peak_rss_mib")
                .to_number<double>();
}

BENCHMARK(loadFinishedMap)
    ->Name("layers/load")
    ->Arg(0)
    ->Arg(1)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(3);
BENCHMARK_CAPTURE(changeFinishedMap, a, MapChange::Seed)
    ->Name("layers/seed")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(3);
BENCHMARK_CAPTURE(changeFinishedMap, b, MapChange::Setting)
    ->Name("layers/setting")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(3);
BENCHMARK_CAPTURE(changeFinishedMap, c, MapChange::Point)
    ->Name("layers/point")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(3);
BENCHMARK(exportForest)
    ->Name("layers/export")
    ->Arg(0)
    ->Arg(1)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(1);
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
