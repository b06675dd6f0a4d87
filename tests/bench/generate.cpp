#include "bench/game.hpp"
#include "light/light.hpp"
#include "support/terrain.hpp"

#include <benchmark/benchmark.h>

namespace terrane {
namespace {

using namespace testing;

/// Generates and lights every chunk of 512 m squares, far apart so that they cover every kind of land.
/// The ring of columns that the light needs around each square is generated in the timed part, and not counted.
void generateTerrain(benchmark::State& state, const char* name)
{
    constexpr HeightRange height{-32, 207};
    constexpr int squares = 12;
    constexpr int side = 16;
    const auto generator = start(recipeOf(name, 1, {}, height));
    const auto lighter = std::make_unique<Lighter>();
    std::int64_t belowSky = 0;
    for ([[maybe_unused]] auto run : state)
        for (int square = 0; square < squares; ++square) {
            std::map<ColumnPos, std::shared_ptr<const Column>> columns;
            for (int at = 0; at < side * side; ++at) {
                const ColumnPos position{square % 4 * 100 + at % side, square / 4 * 100 + at / side};
                const Neighbourhood around = Neighbourhood::around(position, [&](ColumnPos other) {
                    auto& column = columns[other];
                    return column =
                               column ? column
                                      : ComposedColumn::from(valueOrThrow(generator->tile({other})), generator->looks())
                                            .edited;
                });
                for (int y = around.centre().firstChunk(); y <= around.centre().lastChunk(); ++y)
                    benchmark::DoNotOptimize(&lighter->light(around, y));
                belowSky += around.centre().skyFloors()[0] - height.min;
            }
        }
    const std::int64_t layers = state.iterations() * squares * side * side * (height.max - height.min + 1);
    state.SetItemsProcessed(layers * chunkArea);
    state.counters["open_air"] = 1 - static_cast<double>(belowSky) / static_cast<double>(layers);
}

/// Makes whole tiles of squares that lie far apart, with a new instance each time, so that nothing is remembered.
void generateFromGame(benchmark::State& state, const char* features)
{
    constexpr HeightRange height{-64, 319};
    constexpr int squares = 12;
    constexpr int side = 8;
    const std::optional game = gameFor(state);
    if (!game)
        return;
    for ([[maybe_unused]] auto run : state) {
        const auto generator = start(recipeOf("datapack", 1, {"game=" + game->string(), features}, height));
        for (int square = 0; square < squares; ++square)
            for (int at = 0; at < side * side; ++at)
                benchmark::DoNotOptimize(
                    valueOrThrow(generator->tile({{square % 4 * 100 + at % side, square / 4 * 100 + at / side}})));
    }
    const std::int64_t tiles = state.iterations() * squares * side * side;
    state.SetItemsProcessed(tiles * chunkArea * (height.max - height.min + 1));
    state.counters["chunks"] = {4.0 * static_cast<double>(tiles), benchmark::Counter::kIsRate};
}

BENCHMARK_CAPTURE(generateFromGame, carved, "features=false")->Name("generate/datapack")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(generateFromGame, whole, "features=true")
    ->Name("generate/datapack_features")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(generateTerrain, newest, "terrain")->Name("generate/terrain")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(generateTerrain, first, "terrain@1")->Name("generate/terrain_1")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace terrane
