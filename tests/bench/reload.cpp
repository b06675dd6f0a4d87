#include "bench/horizon.hpp"
#include "hosting/hot_reloader.hpp"
#include "lod/plan.hpp"
#include "session/session.hpp"
#include "support/files.hpp"
#include "support/terrain.hpp"

#include <benchmark/benchmark.h>

namespace terrane {
namespace {

using namespace testing;
namespace fs = std::filesystem;

struct PluginScratch {
    TemporaryFolder temporary{hostPaths().temporary / "terrane-bench-"};
    fs::path root = temporary.path();
};

/// Times from writing the file until every region of a 16 km view at 16 px has a new mesh. The view itself is at the
/// reference quality and has the cache on, as in the editor.
void reloadToHorizon(benchmark::State& state, const std::string& name, bool trusted)
{
    const PluginScratch scratch;
    const fs::path file = scratch.root / "plugins" / name;
    const std::string bytes = contentsOf(shippedFolder() / name);
    save(file, bytes);
    PluginHost host(std::array{file.parent_path(), shippedFolder()},
                    pathsTrusting(trusted ? file.parent_path() : shippedFolder()));
    const auto session =
        valueOrThrow(Session::start(valueOrThrow(World::create(scratch.root / "world", recipeOf(file.stem()))),
                                    host.plugins(), Executor(2), {[] {}, [](const Error&) {}}));
    Streamer& streamer = session->streamer();
    const Focus focus{.position = {500, 150, 500}, .distance = 16384};
    streamer.setFocus(focus);
    const HotReloader reloader(
        host, [&](const Plugins& plugins) { session->setPlugins(plugins); }, [](const BuildReport&) {});

    int round = 0;
    for ([[maybe_unused]] auto run : state) {
        state.PauseTiming();
        while (streamer.waitForUpdates())
            streamer.takeUpdates(1 << 20);
        std::set<RegionPos> awaited = coarseHorizon(focus);
        state.counters["regions"] = static_cast<double>(awaited.size());
        state.ResumeTiming();

        save(file, std::format("{} --{}", bytes, ++round));
        awaitMeshes(streamer, std::move(awaited));
    }
}

/// Generates near and far tiles on two threads, and does nothing with them.
void generateTiles(benchmark::State& state, const fs::path& file, bool inProcess)
{
    const PluginScratch scratch;
    fs::copy_file(file, scratch.root / file.filename());
    const PluginHost host(std::array{scratch.root, shippedFolder()}, hostPaths(), {.inProcess = inProcess});
    const auto generator = start(recipeOf(file.stem(), 1, {}, {}, host.generators()), host.generators());
    constexpr int tiles = 2048;
    for ([[maybe_unused]] auto run : state)
        valueOrThrow(parallelFor(tiles, Executor(2), [&](std::size_t index) {
            const auto at = static_cast<int>(index);
            const int step = at % 2 == 0 ? 1 : 1 << at / 2 % 9;
            benchmark::DoNotOptimize(
                valueOrThrow(generator->tile({{at % 64 * 7 / step, at / 64 * 13 / step}, step, step > 1})));
        }));
    state.SetItemsProcessed(state.iterations() * tiles);
}

void rebuildTemplate(benchmark::State& state)
{
    const PluginScratch scratch;
    valueOrThrow(createProject(scratch.root / "hills", ProjectKind::CppGenerator, hostPaths().sdk));
    for ([[maybe_unused]] auto run : state)
        if (const auto error = buildProject(scratch.root / "hills", hostPaths()).error)
            throw Exception(*error);
}

void compileTwoHeaders(benchmark::State& state)
{
    const PluginScratch scratch;
    save(scratch.root / "two.cpp", "#include <string>\n#include <vector>\n");
    for ([[maybe_unused]] auto run : state)
        if (!ChildProcess({TERRANE_COMPILER, "-std=c++20", "-O2", "-c", "two.cpp"}, ChildProcess::Role::Tool,
                          scratch.root)
                 .wait())
            throwError(ErrorCode::Io, "the compiler failed");
}

void useRealTime(benchmark::Benchmark* benchmark)
{
    benchmark->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(reloadToHorizon, a, "terrain.so", false)->Name("reload/terrain")->Apply(useRealTime);
BENCHMARK_CAPTURE(reloadToHorizon, b, "terrain.so", true)->Name("reload/terrain_shipped")->Apply(useRealTime);
BENCHMARK_CAPTURE(reloadToHorizon, c, "mesas.lua", false)->Name("reload/mesas")->Apply(useRealTime);
BENCHMARK_CAPTURE(generateTiles, a, shippedFolder() / "terrain.so", true)
    ->Name("helper/in_process")
    ->Apply(useRealTime);
BENCHMARK_CAPTURE(generateTiles, b, shippedFolder() / "terrain.so", false)->Name("helper/isolated")->Apply(useRealTime);
BENCHMARK_CAPTURE(generateTiles, c, FIXTURE_FOLDER "/template/my_hills.so", true)
    ->Name("template/cpp")
    ->Apply(useRealTime);
BENCHMARK_CAPTURE(generateTiles, d, SOURCE_FOLDER "/app/templates/my_hills.lua", true)
    ->Name("template/lua")
    ->Apply(useRealTime);
BENCHMARK(rebuildTemplate)->Name("template/rebuild")->Apply(useRealTime);
BENCHMARK(compileTwoHeaders)->Name("template/vector_and_string")->Apply(useRealTime);

} // namespace
} // namespace terrane
