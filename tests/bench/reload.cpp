#include "bench/game.hpp"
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

/// Times from writing the file until every region of a coarse 16 km view has a new mesh. The view itself is at the
/// reference quality and has the cache on, as in the editor.
void reloadToHorizon(benchmark::State& state, PluginHost& host, const Recipe& recipe,
                     const std::function<void(int round)>& write, double detail = coarseDetail)
{
    const PluginScratch scratch;
    const auto session = valueOrThrow(Session::start(valueOrThrow(World::create(scratch.root / "world", recipe)),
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
        std::set<RegionPos> awaited = coarseHorizon(focus, detail);
        state.counters["regions"] = static_cast<double>(awaited.size());
        state.ResumeTiming();

        write(++round);
        awaitMeshes(streamer, std::move(awaited));
    }
}

void reloadPlugin(benchmark::State& state, const std::string& name, const char* generator, bool trusted,
                  double detail = coarseDetail)
{
    const PluginScratch scratch;
    const fs::path file = scratch.root / name;
    const std::string bytes = contentsOf(shippedFolder() / name);
    save(file, bytes);
    PluginHost host(std::array{scratch.root, shippedFolder()}, pathsTrusting(trusted ? scratch.root : shippedFolder()));
    reloadToHorizon(
        state, host, recipeOf(generator), [&](int round) { save(file, std::format("{} --{}", bytes, round)); }, detail);
}

/// The watcher compiles the project, as in the editor.
void reloadSource(benchmark::State& state)
{
    const PluginScratch scratch;
    const fs::path project = scratch.root / "hills";
    const fs::path file = valueOrThrow(createProject(project, ProjectKind::CppGenerator, hostPaths().sdk));
    if (const auto error = buildProject(project, hostPaths()).error)
        throw Exception(*error);
    const std::string source = contentsOf(file);
    PluginHost host(std::array{project, shippedFolder()}, hostPaths());
    reloadToHorizon(state, host, recipeOf("hills", 1, {}, {}, host.generators()), [&](int round) {
        save(file, std::format("{}[[gnu::used]] static const int savedRound = {};\n", source, round));
    });
}

/// Each round's pack has other ridges, so that all land changes.
void reloadDataPack(benchmark::State& state)
{
    const std::optional game = gameFor(state);
    if (!game)
        return;
    const PluginScratch scratch;
    const auto write = [&](int round) {
        save(scratch.root / "data/minecraft/worldgen/noise/ridge.json",
             std::format(R"({{"firstOctave": -7, "amplitudes": [1, 2, {}]}})", 1 + round / 100.0));
    };
    write(0);
    PluginHost host(std::array{shippedFolder()}, hostPaths());
    reloadToHorizon(state, host, recipeOf("datapack", 1, {"game=" + game->string(), "packs=" + scratch.root.string()}),
                    write);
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

BENCHMARK_CAPTURE(reloadPlugin, a, "terrain.so", "terrain", false)->Name("reload/terrain")->Apply(useRealTime);
BENCHMARK_CAPTURE(reloadPlugin, b, "terrain.so", "terrain", true)->Name("reload/terrain_shipped")->Apply(useRealTime);
BENCHMARK_CAPTURE(reloadPlugin, c, "mesas.lua", "mesas", false)->Name("reload/mesas")->Apply(useRealTime);
BENCHMARK_CAPTURE(reloadPlugin, d, "terrain.so", "terrain@1", true)->Name("reload/terrain_1")->Apply(useRealTime);
BENCHMARK_CAPTURE(reloadPlugin, e, "mesas.lua", "mesas", false, firstDetail)
    ->Name("reload/mesas_first")
    ->Apply(useRealTime);
BENCHMARK(reloadSource)->Name("reload/cpp_source")->Apply(useRealTime);
BENCHMARK(reloadDataPack)->Name("reload/datapack")->Apply(useRealTime);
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
