#include "noise/noise.hpp"

#include <benchmark/benchmark.h>
#include <glm/gtc/noise.hpp>
#include <terrane/multiversion.hpp>
#include <terrane/noise.hpp>

namespace terrane {
namespace {

/// Holds 32 x 32 x 32 sample points for one octave.
struct Grid {
    static constexpr int count = 32 * 32 * 32;
    static constexpr double wavelength = 23.7;

    std::vector<double> x, y, z;
    std::vector<float> values = std::vector<float>(count);

    Grid()
    {
        for (int at = 0; at < count; ++at) {
            x.push_back(at & 31);
            y.push_back(at >> 10);
            z.push_back(at >> 5 & 31);
        }
    }
};

void sdkNoise(benchmark::State& state, std::uint32_t kind, bool threeD)
{
    Grid grid;
    const sdk::Noise noise(noiseTable(), 1, {.wavelength = Grid::wavelength, .kind = kind});
    for ([[maybe_unused]] auto run : state) {
        if (threeD)
            noise.sample(grid.x, grid.y, grid.z, grid.values);
        else
            noise.sample(grid.x, grid.z, grid.values);
        benchmark::DoNotOptimize(grid.values.data());
    }
    state.SetItemsProcessed(state.iterations() * Grid::count);
}

/// Samples the grid as a list of columns and a list of heights.
void sdkLevels(benchmark::State& state)
{
    Grid grid;
    const sdk::Noise noise(noiseTable(), 1, {.wavelength = Grid::wavelength});
    const std::span x(grid.x);
    for ([[maybe_unused]] auto run : state) {
        noise.sampleLevels(x.first(1024), std::span(grid.z).first(1024), x.first(32), grid.values);
        benchmark::DoNotOptimize(grid.values.data());
    }
    state.SetItemsProcessed(state.iterations() * Grid::count);
}

glm::vec3 pointOf(const Grid& grid, int at)
{
    return glm::vec3(grid.x[at], grid.y[at], grid.z[at]) * static_cast<float>(1 / Grid::wavelength);
}

/// Uses the CPU's best instructions, so that our build flags do not slow the baseline.
TERRANE_MULTIVERSION float glmPerlin(glm::vec3 point)
{
    return glm::perlin(point);
}

void callForEachPoint(Grid& grid)
{
    for (int at = 0; at < Grid::count; ++at)
        grid.values[at] = glmPerlin(pointOf(grid, at));
}

/// Inlining lets the compiler vectorise glm across points, unlike an ordinary call.
TERRANE_MULTIVERSION void inlineIntoOneLoop(Grid& grid)
{
    for (int at = 0; at < Grid::count; ++at)
        grid.values[at] = glm::perlin(pointOf(grid, at));
}

void glmNoise(benchmark::State& state, void (*sampleWithGlm)(Grid&))
{
    Grid grid;
    for ([[maybe_unused]] auto run : state) {
        sampleWithGlm(grid);
        benchmark::DoNotOptimize(grid.values.data());
    }
    state.SetItemsProcessed(state.iterations() * Grid::count);
}

BENCHMARK(sdkLevels)->Name("noise/perlin3d");
BENCHMARK_CAPTURE(sdkNoise, a, TERRANE_NOISE_GRADIENT, true)->Name("noise/perlin3d_points");
BENCHMARK_CAPTURE(glmNoise, a, callForEachPoint)->Name("noise/glm_perlin3d");
BENCHMARK_CAPTURE(glmNoise, b, inlineIntoOneLoop)->Name("noise/glm_perlin3d_vectorised");
BENCHMARK_CAPTURE(sdkNoise, b, TERRANE_NOISE_GRADIENT, false)->Name("noise/perlin2d");
BENCHMARK_CAPTURE(sdkNoise, c, TERRANE_NOISE_CELL_DISTANCE, true)->Name("noise/cellular3d");

} // namespace
} // namespace terrane
