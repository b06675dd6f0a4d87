#include "support/terrain.hpp"
#include "world/check.hpp"
#include "world/recover.hpp"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>

namespace terrane {
namespace {

/// Makes a world with `size` strokes and `size` distinct chunks, a hundred of each per step.
struct LargeWorld {
    explicit LargeWorld(std::int64_t size)
    {
        constexpr int perStep = 100;
        World world = valueOrThrow(World::create(folder, testing::recipeOf("flat")));
        const Layers layers{{2, "Land", true, &landscapeLayers}, {1, "Edits"}};
        valueOrThrow(world.perform("Layers", [&](Action& action) { action.setLayers(layers); }));
        for (int step = 0; step < size / perStep; ++step)
            valueOrThrow(world.perform("Work", [&](Action& action) {
                std::vector<Feature> strokes;
                for (int at = 0; at < perStep; ++at) {
                    const glm::ivec2 place(at, step);
                    strokes.emplace_back(LandStroke{LandBrush::defaultsFor(raiseBrush), {{place * 32, place * 32}}});
                    VoxelBits voxels{};
                    voxels[at] = step + 1;
                    action.setChunkBlob(1, {at, 2, step}, action.save(Patch::of(voxels, testing::block("bricks"))));
                }
                action.addFeatures(2, strokes);
            }));
    }

    QTemporaryDir scratch;
    std::filesystem::path folder = scratch.filePath("world").toStdString();
};

void checkLargeWorld(benchmark::State& state)
{
    const LargeWorld large(state.range());
    while (state.KeepRunning())
        if (!checkWorld(large.folder).empty())
            state.SkipWithError("the world is damaged");
}

void recoverLargeWorld(benchmark::State& state)
{
    const LargeWorld large(state.range());
    for (int copy = 0; state.KeepRunning(); ++copy)
        if (valueOrThrow(recoverWorld(large.folder, large.folder.string() + std::to_string(copy), "void")).strokes !=
            state.range())
            state.SkipWithError("strokes were lost");
}

BENCHMARK(checkLargeWorld)
    ->Name("storage/check")
    ->Arg(10'000)
    ->Arg(100'000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(recoverLargeWorld)
    ->Name("storage/recover")
    ->Arg(10'000)
    ->Arg(100'000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace terrane
