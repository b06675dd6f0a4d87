#include "bench/program.hpp"
#include "render/offscreen_view.hpp"
#include "support/pictures.hpp"
#include "support/terrain.hpp"
#include "world/reader.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>
#include <boost/json/parse.hpp>

namespace terrane {
namespace {

using namespace testing;

/// Calls `look` with the view loaded at eye height, on dry ground at two places in each of six worlds.
void visitGround(double distance, const std::function<void(OffscreenView&, Streamer&, Scene&)>& measure, int worlds = 6)
{
    const WithDisplay display;
    Scene scene;
    scene.distance = distance;
    scene.effects = {"unshadowed", referenceCellPixels, voxelDistance, 0, 1, false};
    const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
    for (int seed = 1; seed <= worlds; ++seed) {
        const QTemporaryDir scratch;
        const Recipe recipe = recipeOf("terrain", seed);
        const auto generator = start(recipe);
        valueOrThrow(World::create(scratch.path().toStdString(), recipe));
        Streamer streamer(generator,
                          valueOrThrow(WorldReader::open(scratch.path().toStdString(), WorldReader::View::Live)),
                          Executor(2));
        OffscreenView view(device->rhi(), {1920, 1080});
        for (int x = 0, places = 0; places < 2; x += 1024) {
            const Tile tile = valueOrThrow(generator->tile({columnOf({x, 0, 0})}));
            const Surface& surface = tile.surfaces[0];
            if (!surface.ground || tile.at({0, *surface.ground + 2, 0}) != Block() || surface.water > surface.ground)
                continue;
            ++places;
            scene.camera.position = {x + 0.5, *surface.ground + 2.7, 0.5};
            view.load(streamer, scene);
            for (const double yaw : {20, 110, 200, 290}) {
                scene.camera.yaw = yaw;
                measure(view, streamer, scene);
            }
        }
    }
}

void countCulledQuads(benchmark::State& state)
{
    double culled = 0;
    double all = 0;
    double inView = 0;
    double changedPixels = 0;
    for ([[maybe_unused]] auto run : state)
        visitGround(256, [&](OffscreenView& view, Streamer&, Scene& scene) {
            scene.cullsHidden = true;
            const auto [picture, work] = view.capture(scene);
            scene.cullsHidden = false;
            const auto [wholePicture, allWork] = view.capture(scene);
            for (int y = 0; y < picture.height(); ++y)
                for (int x = 0; x < picture.width(); ++x)
                    changedPixels += picture.pixel(x, y) == wholePicture.pixel(x, y) ? 0 : 1;
            culled += static_cast<double>(work.quads);
            all += static_cast<double>(allWork.quads);
            inView += static_cast<double>(work.quadsInView);
        });
    state.counters["of_frustum_only"] = culled / inView;
    state.counters["of_no_occlusion"] = culled / all;
    state.counters["changed_pixels"] = changedPixels;
}

void countDraws(benchmark::State& state)
{
    std::vector<std::size_t> draws;
    for ([[maybe_unused]] auto run : state)
        visitGround(defaultViewDistance, [&](OffscreenView& view, Streamer&, const Scene& scene) {
            draws.push_back(view.capture(scene).second.draws);
        });
    std::ranges::sort(draws);
    state.counters["median"] = static_cast<double>(draws[draws.size() / 2]);
    state.counters["most"] = static_cast<double>(draws.back());
}

/// Counts the draws of the view and of its shadow maps, in each frame while the time of day is dragged.
void countDrawsUnderMovingSun(benchmark::State& state)
{
    std::size_t most = 0;
    std::size_t mostAfterJump = 0;
    const auto drag = [&](OffscreenView& view, Streamer& streamer, const Scene& unshadowed) {
        // One direction will do, since the shadow maps lie all round.
        if (unshadowed.camera.yaw > 90)
            return;
        Scene scene = unshadowed;
        scene.effects.shadowTexels = highEffects.shadowTexels;
        view.capture(scene);
        const auto drawsAfter = [&](double hours) {
            scene.hour += hours;
            const FrameStatistics frame = view.advance(streamer, scene).statistics;
            return frame.draws + frame.shadowDraws;
        };
        for (int frame = 0; frame < 3; ++frame)
            most = std::max(most, drawsAfter(0.05));
        mostAfterJump = std::max(mostAfterJump, drawsAfter(5));
    };
    for ([[maybe_unused]] auto run : state)
        visitGround(defaultViewDistance, drag, 2);
    state.counters["most"] = static_cast<double>(most);
    state.counters["after_jump"] = static_cast<double>(mostAfterJump);
}

/// Flies with this build, or with the program in TERRANE_BASELINE. Items are frames.
void flyOnLow(benchmark::State& state, bool isBaseline)
{
    constexpr int seconds = 8;
    const QString program = QString::fromStdString(isBaseline ? environmentVariable("TERRANE_BASELINE")
                                                              : (executableFolder() / "terrane").string());
    if (program.isEmpty()) {
        state.SkipWithError("set TERRANE_BASELINE to the terrane program of another build");
        return;
    }
    const QTemporaryDir scratch;
    const QString world = scratch.filePath("world");
    runProgram(program, {"new", world, "--seed", "1", "--generator", "terrain@1"});
    for ([[maybe_unused]] auto run : state) {
        const std::string report =
            runProgram(program, {"fly", world, "--speed", "20", "--seconds", QString::number(seconds), "--size",
                                 "1280x720", "--preset", "low", "--json"});
        state.SetIterationTime(seconds);
        state.SetItemsProcessed(boost::json::parse(report).at("frames").as_int64());
    }
}

BENCHMARK_CAPTURE(flyOnLow, a, false)->Name("draw/low")->Iterations(1)->UseManualTime();
BENCHMARK_CAPTURE(flyOnLow, b, true)->Name("draw/low_baseline")->Iterations(1)->UseManualTime();
BENCHMARK(countDrawsUnderMovingSun)->Name("draw/moving_sun")->Iterations(1)->Repetitions(1)->Unit(benchmark::kSecond);
BENCHMARK(countCulledQuads)->Name("draw/occlusion")->Iterations(1)->Repetitions(1)->Unit(benchmark::kSecond);
BENCHMARK(countDraws)->Name("draw/calls")->Iterations(1)->Repetitions(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace terrane
