#include "bench/program.hpp"
#include "support/files.hpp"
#include "support/terrain.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>
#include <boost/json/parse.hpp>
#include <terrane/runtime.h>

namespace terrane {
namespace {

using namespace testing;

/// Each pass is over new land, 8 x 8 columns of full height.
constexpr int columnsInPass = 64;
ColumnPos columnInPass(std::int64_t pass, int number)
{
    return {8 * static_cast<int>(pass % 16) + number % 8, number / 8};
}

void engineTiles(benchmark::State& state)
{
    const auto generator = start(recipeOf("terrain"));
    for (std::int64_t pass = 0; state.KeepRunning(); ++pass)
        for (int number = 0; number < columnsInPass; ++number)
            benchmark::DoNotOptimize(valueOrThrow(generator->tile({columnInPass(pass, number)})));
    state.SetItemsProcessed(state.iterations() * columnsInPass * chunkArea * 384);
}

void runtimeBlocks(benchmark::State& state, std::uint32_t isolation)
{
    const QTemporaryDir scratch;
    runTerrane({"new", scratch.filePath("world"), "--seed", "1"});
    const TerraneOptions options{sizeof(options), 0, isolation, 1, 0, nullptr, nullptr};
    TerraneWorld* world = nullptr;
    TerraneStatus status = terrane_open(qPrintable(scratch.filePath("world")), &options, &world);
    std::vector<TerraneBlockId> blocks(std::size_t{chunkArea} * 384);
    for (std::int64_t pass = 0; state.KeepRunning(); ++pass)
        for (int number = 0; number < columnsInPass && status == TERRANE_OK; ++number) {
            const Area area = Area::ofColumn(columnInPass(pass, number));
            status = terrane_read_blocks(world, {area.min.x, -64, area.min.y, area.max.x, 319, area.max.y},
                                         blocks.data(), blocks.size(), nullptr);
        }
    if (status != TERRANE_OK)
        state.SkipWithError(terrane_error_message());
    terrane_close(world);
    state.SetItemsProcessed(state.iterations() * columnsInPass * std::ssize(blocks));
}

/// An installed Terrane, as a game or a server would have it, and a world.
struct InstalledCopy {
    QTemporaryDir scratch;
    QString prefix = scratch.filePath("terrane"), world = scratch.filePath("world");

    InstalledCopy()
    {
        runProgram(TOOLCHAIN_FOLDER "/bin/cmake",
                   {"--install", QString::fromStdString(installFolder()), "--prefix", prefix});
        runProgram(TERRANE_COMPILER, {"-O2", "-xc", prefix + "/share/terrane/examples/count_blocks.c", "-o",
                                      prefix + "/bin/count_blocks", "-I" + prefix + "/include", "-L" + prefix + "/lib",
                                      "-Wl,--as-needed,-rpath," + prefix + "/lib", "-lterrane"});
        runTerrane({"new", world, "--seed", "1"});
    }

    static const InstalledCopy& get()
    {
        static const InstalledCopy copy;
        return copy;
    }
};

void newProcess(benchmark::State& state, bool usesLibrary)
{
    const InstalledCopy& copy = InstalledCopy::get();
    const QString program = copy.prefix + (usesLibrary ? "/bin/count_blocks" : "/bin/terrane");
    const QStringList arguments =
        usesLibrary ? QStringList{copy.world, "0", "64", "0", "31", "95", "31"} : QStringList{"info", copy.world};
    for ([[maybe_unused]] auto run : state)
        runProgram(program, arguments);
    // A child's peak starts at its parent's size, so a small program must start it.
    const QString peak = copy.scratch.filePath("peak");
    runProgram("time", QStringList{"-f", "%M", "-o", peak, program} + arguments);
    state.counters["peak_mib"] = std::stod(contentsOf(peak.toStdString())) / 1024;
}

/// The box is 4 x 3 x 4 of Luanti's chunks, about half of it air with either generator.
constexpr std::int64_t luantiVoxels = std::int64_t{320} * 240 * 320;

/// Times the server from its first request until it has the whole box, lit, in memory.
void luantiServer(benchmark::State& state, bool usesMod)
{
    const InstalledCopy& copy = InstalledCopy::get();
    for ([[maybe_unused]] auto run : state) {
        const TemporaryFolder home(copy.scratch.filePath("luanti-").toStdString());
        const std::filesystem::path world = home.path() / "world";
        save(world / "world.mt", "gameid = minetest\nterrane.world = " + copy.world.toStdString());
        save(world / "worldmods/timer/init.lua", std::format(R"(
            minetest.after(0, function()
                local start = minetest.get_us_time()
                minetest.emerge_area(vector.new(-32, {0}, -32), vector.new(287, {0} + 239, 287), function(_, _, remaining)
                    if remaining == 0 then
                        minetest.safe_file_write(minetest.get_worldpath() .. "/time", tostring(minetest.get_us_time() - start))
                        minetest.request_shutdown()
                    end
                end)
            end))",
                                                             usesMod ? -32 : -112));
        if (usesMod)
            std::filesystem::copy(copy.prefix.toStdString() + "/share/terrane/examples/luanti", world / "worldmods",
                                  std::filesystem::copy_options::recursive);
        save(home.path() / "minetest.conf",
             std::format("{}mg_name = v7\nterrane.library = {}/lib/libterrane.so\n",
                         contentsOf(SOURCE_FOLDER "/tests/support/luanti.conf"), copy.prefix.toStdString()));
        const QString folder = QString::fromStdString(home.path());
        runProgram("env", {"HOME=" + folder, "minetestserver", "--world", folder + "/world", "--config",
                           folder + "/minetest.conf", "--port", "30917", "--logfile", ""});
        state.SetIterationTime(std::stod(contentsOf(world / "time")) / 1e6);
    }
    state.SetItemsProcessed(state.iterations() * luantiVoxels);
}

/// Times the whole command, on one thread as the server generates.
void luantiExport(benchmark::State& state)
{
    const InstalledCopy& copy = InstalledCopy::get();
    const std::int64_t side = state.range();
    for ([[maybe_unused]] auto run : state)
        state.counters["peak_mib"] =
            boost::json::parse(
                runTerrane({"export", copy.world, copy.scratch.filePath("export"), "--format", "luanti", "--force",
                            "--json", "--threads", "1", "--box", QString("0,-32,0,%1,207,%1").arg(side - 1)}))
                .at("peak_rss_mib")
                .to_number<double>();
    state.SetItemsProcessed(state.iterations() * side * side * 240);
}

BENCHMARK(engineTiles)->Name("runtime/engine_tiles")->Iterations(64)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(runtimeBlocks, a, TERRANE_ISOLATE_OTHERS)
    ->Name("runtime/blocks")
    ->Iterations(64)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(runtimeBlocks, b, TERRANE_ISOLATE_ALL)
    ->Name("runtime/blocks_isolated")
    ->Iterations(64)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(newProcess, a, false)->Name("runtime/terrane_info")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(newProcess, b, true)->Name("runtime/first_chunk")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(luantiServer, a, false)->Name("luanti/v7")->Unit(benchmark::kMillisecond)->UseManualTime();
BENCHMARK_CAPTURE(luantiServer, b, true)->Name("luanti/mod")->Unit(benchmark::kMillisecond)->UseManualTime();
BENCHMARK(luantiExport)->Name("luanti/export")->Arg(1024)->Arg(3238)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace terrane
