#include "bench/game.hpp"
#include "bench/program.hpp"
#include "light/light.hpp"
#include "lod/builder.hpp"
#include "lod/far_mesher.hpp"
#include "lod/fetch.hpp"
#include "lod/plan.hpp"
#include "support/terrain.hpp"
#include "system/files.hpp"
#include "system/program.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>
#include <zstd.h>

#include <boost/json/parse.hpp>
#include <cstring>
#include <fstream>

namespace terrane {
namespace {

using namespace testing;

/// Returns every eighth region of a 16 km view at the reference quality.
std::vector<RegionPos> sampleOfView()
{
    return {std::from_range, LodPlan{{}, 0, 16384, referenceDetail()}.regions() | std::views::stride(8)};
}

void buildSource(benchmark::State& state)
{
    const auto generator = start(recipeOf("terrain"));
    const std::vector<RegionPos> regions = sampleOfView();
    for ([[maybe_unused]] auto run : state)
        for (const RegionPos region : regions)
            benchmark::DoNotOptimize(buildRegion(*generator, region));
    state.SetItemsProcessed(state.iterations() * std::ssize(regions) * regionArea);
}

/// Generates and lights whole columns at the same places, as the baseline for far cells.
void buildColumns(benchmark::State& state)
{
    const auto generator = start(recipeOf("terrain"));
    const auto lighter = std::make_unique<Lighter>();
    const std::vector<RegionPos> regions = sampleOfView();
    for ([[maybe_unused]] auto run : state)
        for (const RegionPos region : regions) {
            const auto column =
                ComposedColumn::from(valueOrThrow(generator->tile({region.firstColumn()})), generator->looks()).edited;
            const Neighbourhood around = Neighbourhood::around({}, [&](ColumnPos) -> const auto& { return column; });
            for (int y = column->firstChunk(); y <= column->lastChunk(); ++y)
                benchmark::DoNotOptimize(&lighter->light(around, y));
        }
    state.SetItemsProcessed(state.iterations() * std::ssize(regions) * chunkArea);
}

void meshSource(benchmark::State& state)
{
    const auto generator = start(recipeOf("terrain"));
    std::map<RegionPos, LodSource> sources;
    for (const RegionPos region : sampleOfView())
        sources[region] = valueOrThrow(buildRegion(*generator, region));
    for ([[maybe_unused]] auto run : state)
        for (const auto& [region, source] : sources)
            benchmark::DoNotOptimize(meshRegion(FarLandscape(source, region, *generator, {})));
    state.SetItemsProcessed(state.iterations() * std::ssize(sources) * regionArea);
}

/// Fetches a 16 km view with no cache.
void fetchView(benchmark::State& state)
{
    const auto generator = start(recipeOf("terrain"));
    const std::vector<RegionPos> regions = LodPlan{{}, 0, 16384, referenceDetail()}.regions();
    const auto visit = [](RegionPos, const LodSource& source) { benchmark::DoNotOptimize(&source); };
    for ([[maybe_unused]] auto run : state)
        valueOrThrow(
            fetchRegions(*generator, nullptr, {regions, visit, Executor(static_cast<unsigned>(state.range())), {}}));
}

/// Bakes a world with the real program, in a new process each time.
struct BakeWorld {
    QTemporaryDir scratch;
    QString world = scratch.filePath("world");
    std::filesystem::path cache = std::filesystem::path(world.toStdString()) / "lod_cache";

    explicit BakeWorld(const char* generator = "terrain", const QStringList& options = {})
    {
        runTerrane(QStringList{"new", world, "--seed", "1", "--generator", generator} + options);
    }

    /// Returns the seconds that `bake` reports, which exclude start-up and plugin loading.
    double bake(int radius) const
    {
        return boost::json::parse(runTerrane({"bake", world, "--radius", QString::number(radius), "--json"}))
            .at("seconds")
            .as_double();
    }
};

void bakeCold(benchmark::State& state, const char* generator, int radius)
{
    QStringList options;
    if (generator == std::string_view("datapack")) {
        const std::optional game = gameFor(state);
        if (!game)
            return;
        options = {"--set", QString::fromStdString("game=" + game->string())};
    }
    const BakeWorld world(generator, options);
    for ([[maybe_unused]] auto run : state) {
        world.bake(radius);
        state.PauseTiming();
        std::filesystem::remove_all(world.cache);
        state.ResumeTiming();
    }
}

void bakeWarm(benchmark::State& state, const char* generator)
{
    const BakeWorld world(generator);
    world.bake(16384);
    double seconds = 0;
    for ([[maybe_unused]] auto run : state)
        seconds += world.bake(16384);
    state.counters["own_seconds"] = {seconds, benchmark::Counter::kAvgIterations};
}

/// Times the least work that a warm bake could do, on one thread.
void readAndInflate(benchmark::State& state)
{
    const BakeWorld world;
    world.bake(16384);
    std::vector<std::filesystem::path> files;
    double bytes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(world.cache))
        if (entry.is_regular_file()) {
            files.push_back(entry);
            bytes += static_cast<double>(entry.file_size());
        }
    std::vector<char> record(1 << 20);
    std::vector<char> payload(1 << 21);
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> inflater(ZSTD_createDCtx(), ZSTD_freeDCtx);
    for ([[maybe_unused]] auto run : state)
        for (const auto& path : files) {
            std::ifstream(path, std::ios::binary).read(record.data(), std::ssize(record));
            std::array<std::uint32_t, 6> header{};
            std::memcpy(header.data(), record.data(), sizeof(header));
            if (ZSTD_decompressDCtx(inflater.get(), payload.data(), payload.size(), &record[sizeof(header) + header[3]],
                                    header[4]) != header[5])
                throwError(ErrorCode::Invalid, "{} does not inflate", path.string());
        }
    state.counters["regions"] = static_cast<double>(files.size());
    state.counters["bytes_per_cell"] = bytes / static_cast<double>(files.size() * regionArea);
}

void measureLocks(benchmark::State& state)
{
    for ([[maybe_unused]] auto run : state)
        state.counters["percent"] =
            std::stod(runProgram(QString::fromStdString(executableFolder() / "terrane-locks"), {}));
}

BENCHMARK(measureLocks)->Name("far/locks")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(buildSource)->Name("far/cells")->Unit(benchmark::kMillisecond);
BENCHMARK(buildColumns)->Name("far/near_columns")->Unit(benchmark::kMillisecond);
BENCHMARK(fetchView)->Name("far/threads")->Arg(1)->Arg(2)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(meshSource)->Name("far/mesh")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(bakeCold, a, "terrain", 16384)->Name("bake/cold_16km")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(bakeCold, b, "terrain", 65536)->Name("bake/cold_65km")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(bakeCold, c16, "eroded", 16384)
    ->Name("bake/eroded_16km")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(bakeCold, c32, "eroded", 32768)
    ->Name("bake/eroded_32km")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(bakeCold, c65, "eroded", 65536)
    ->Name("bake/eroded_65km")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(bakeCold, d, "terrain@1", 16384)
    ->Name("bake/terrain_1")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(bakeCold, e, "highlands", 16384)
    ->Name("bake/highlands")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(bakeCold, f, "datapack", 16384)->Name("bake/datapack")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(bakeWarm, a, "eroded")->Name("bake/eroded_warm")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(bakeWarm, b, "terrain")->Name("bake/warm_16km")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(readAndInflate)->Name("bake/read_and_inflate")->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace terrane
