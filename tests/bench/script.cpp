#include "script/script.hpp"
#include "support/files.hpp"
#include "support/terrain.hpp"

#include <benchmark/benchmark.h>

namespace terrane {
namespace {

using namespace testing;

/// The posts stand in a square of this many along each side, and the benchmark's argument is the metres between them.
constexpr int postsAcross = 100;

/// Generates the tiles that the posts stand in, on one thread.
void tilesUnderPosts(benchmark::State& state)
{
    const auto generator = start(recipeOf("terrain"));
    const int tiles = chunkOf((postsAcross - 1) * static_cast<int>(state.range())) + 1;
    for ([[maybe_unused]] auto run : state)
        for (int number = 0; number < tiles * tiles; ++number)
            benchmark::DoNotOptimize(valueOrThrow(generator->tile({{number % tiles, number / tiles}})));
}

/// Covers starting the helper, running the script and committing its step, with one thread in the host.
void placePosts(benchmark::State& state, const char* post)
{
    const TemporaryFolder scratch(hostPaths().temporary / "terrane-bench-");
    const std::filesystem::path file = scratch.path() / "posts.lua";
    save(file, std::format(R"(return {{ run = function(world)
        for z = 0, {0} * {1}, {1} do
            for x = 0, {0} * {1}, {1} do
                local ground = world:ground(x, z)
                world:fill(x, ground + 1, z, x, ground + 3, z, "{2}")
            end
        end
    end }})",
                           postsAcross - 1, state.range(), post));
    for (int run = 0; state.KeepRunning(); ++run) {
        state.PauseTiming();
        World world = valueOrThrow(World::create(scratch.path() / std::to_string(run), recipeOf("terrain")));
        const auto generator = start(recipeOf("terrain"))->withLandscape(valueOrThrow(world.landscape()));
        state.ResumeTiming();
        if (valueOrThrow(runScript({world, *generator}, shippedPlugins().plugins(), {file})).voxels !=
            std::int64_t{3} * postsAcross * postsAcross)
            state.SkipWithError("some posts are missing");
    }
}

BENCHMARK(tilesUnderPosts)->Name("script/tiles")->Arg(8)->Arg(32)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(placePosts, a, "oak_log")
    ->Name("script/posts")
    ->Arg(8)
    ->Arg(32)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(placePosts, b, "oak_fence")
    ->Name("script/fence_posts")
    ->Arg(8)
    ->Arg(32)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

} // namespace
} // namespace terrane
