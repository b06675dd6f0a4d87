#include "bench/program.hpp"
#include "formats/save_folder.hpp"
#include "import/model.hpp"
#include "support/terrain.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>
#include <boost/json/parse.hpp>

namespace terrane {
namespace {

using namespace testing;

/// Exports a square of `terrain`, about half air, as a Minecraft save.
struct ExportedSave {
    static constexpr int height = 240;
    QTemporaryDir scratch;
    QString world = scratch.filePath("world"), folder = scratch.filePath("save");

    ExportedSave() { runTerrane({"new", world, "--seed", "1", "--height", "-32,207"}); }

    boost::json::value write(int side, int threads) const
    {
        return boost::json::parse(
            runTerrane({"export", world, folder, "--format", "minecraft", "--force", "--json", "--threads",
                        QString::number(threads), "--box", QString("0,-32,0,%1,207,%1").arg(side - 1)}));
    }
};

/// Uses one thread, so that CPU time is at most the wall-clock time.
void exportSave(benchmark::State& state)
{
    const ExportedSave save;
    const auto side = static_cast<int>(state.range());
    for ([[maybe_unused]] auto run : state)
        state.counters["peak_mib"] = save.write(side, 1).at("peak_rss_mib").to_number<double>();
    state.SetItemsProcessed(state.iterations() * side * side * ExportedSave::height);
}

/// Returns the save in TERRANE_BENCH_SAVE, or else one exported region.
const SaveFolder& saveToRead()
{
    static const ExportedSave own;
    static const SaveFolder save = [] {
        own.write(512, 2);
        return SaveFolder(qEnvironmentVariable("TERRANE_BENCH_SAVE", own.folder).toStdString());
    }();
    return save;
}

void forEachRegionToRead(benchmark::State& state, const auto& read)
{
    const auto regions = regionsIn(saveToRead().dimensions.at("overworld"));
    for ([[maybe_unused]] auto run : state)
        for (const auto& [place, file] : regions)
            read(place, file);
}

void inflateRegions(benchmark::State& state)
{
    std::string buffer;
    forEachRegionToRead(state, [&](RegionFile::Position, const std::filesystem::path& file) {
        RegionFile region(file);
        for (int slot = 0; slot < RegionFile::slots; ++slot)
            if (region.has(slot))
                benchmark::DoNotOptimize(region.inflate(slot, buffer));
    });
}

void importRegions(benchmark::State& state)
{
    forEachRegionToRead(state, [&](RegionFile::Position, const std::filesystem::path& file) {
        benchmark::DoNotOptimize(valueOrThrow(Model::read(file)));
    });
}

/// Generates only the columns that have a chunk.
void generateRegions(benchmark::State& state)
{
    const auto generator = start(recipeOf("minecraft", 1, {"unfinished=true", "path=" + saveToRead().folder.string()}));
    forEachRegionToRead(state, [&](RegionFile::Position place, const std::filesystem::path& file) {
        const RegionFile region(file);
        std::set<ColumnPos> columns;
        for (int slot = 0; slot < RegionFile::slots; ++slot)
            if (region.has(slot))
                columns.insert(
                    {16 * place.x + slot % RegionFile::side / 2, 16 * place.z + slot / RegionFile::side / 2});
        for (const ColumnPos column : columns)
            benchmark::DoNotOptimize(valueOrThrow(generator->tile({column})));
    });
}

/// Bakes a save of 100 regions from its centre.
void bakeSave(benchmark::State& state, bool isWarm)
{
    static const ExportedSave save;
    static const QString world = [] {
        save.write(5120, 2);
        runTerrane({"new", save.scratch.filePath("based"), "--generator", "minecraft", "--set", "path=" + save.folder});
        return save.scratch.filePath("based");
    }();
    const QStringList bake{"bake", world, "--radius", "4096", "--center", "2560,2560"};
    for ([[maybe_unused]] auto run : state) {
        state.PauseTiming();
        runTerrane(isWarm ? bake : QStringList{"cache", world, "clear"});
        state.ResumeTiming();
        runTerrane(bake);
    }
}

BENCHMARK(exportSave)->Name("export/minecraft")->Arg(1024)->Arg(4096)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(inflateRegions)->Name("region/inflate")->Unit(benchmark::kMillisecond);
BENCHMARK(importRegions)->Name("region/import")->Unit(benchmark::kMillisecond);
BENCHMARK(generateRegions)->Name("region/generate")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(bakeSave, a, false)->Name("save/cold")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(bakeSave, b, true)->Name("save/warm")->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace terrane
