#include "bench/program.hpp"
#include "formats/images/png.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>
#include <terrane/random.hpp>

#include <cmath>
#include <map>

namespace terrane {
namespace {

/// Its hills are rough, so that the file is as large as one of real land.
void writeHills(const std::filesystem::path& file, int side)
{
    sdk::Random random(1, 0, 0);
    int z = 0;
    writeGreyPng(file, side, side, [&](std::span<std::uint16_t> row) {
        const double ridge = std::sin(0.003 * z++);
        for (std::size_t x = 0; x < row.size(); ++x)
            row[x] = static_cast<std::uint16_t>(32'000 + 20'000 * ridge * std::sin(0.002 * static_cast<double>(x)) +
                                                random.between(0, 60));
    });
}

/// Holds a world on a heightmap that has been read once, or on `flat` if the side is 0. It has a cache folder of its
/// own.
struct GroundWorld {
    QTemporaryDir scratch;

    explicit GroundWorld(int side)
    {
        QStringList generator{"flat"};
        if (side > 0) {
            writeHills(scratch.filePath("hills.png").toStdString(), side);
            generator = {"heightmap", "--set", "file=" + scratch.filePath("hills.png")};
        }
        run(QStringList{"new", scratch.filePath("world"), "--generator"} + generator);
        findGround();
    }

    /// Returns the command's peak memory in MiB.
    double run(const QStringList& arguments) const
    {
        testing::runProgram("env", QStringList{"XDG_CACHE_HOME=" + scratch.path(), "time", "-f", "%M", "-o",
                                               scratch.filePath("peak"),
                                               QString::fromStdString(executableFolder() / "terrane")} +
                                       arguments);
        return std::stod(readWhole(scratch.filePath("peak").toStdString())) / 1024;
    }
    double findGround() const { return run({"ground", scratch.filePath("world"), "--at", "4000,4000"}); }
};

void groundOnHeightmap(benchmark::State& state, int side)
{
    static std::map<int, GroundWorld> worlds;
    const GroundWorld& world = worlds.try_emplace(side, side).first->second;
    for ([[maybe_unused]] auto run : state)
        state.counters["peak_mib"] = world.findGround();
}

BENCHMARK_CAPTURE(groundOnHeightmap, a, 0)->Name("ground/flat")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(groundOnHeightmap, b, 8192)
    ->Name("ground/heightmap_8192")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(groundOnHeightmap, c, 16384)
    ->Name("ground/heightmap_16384")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

} // namespace
} // namespace terrane
