#include "bench/textbook_mesher.hpp"
#include "generate/biomes.hpp"
#include "mesh/mesher.hpp"
#include "packs/resource_packs.hpp"
#include "support/terrain.hpp"

#include <benchmark/benchmark.h>

#include <cmath>

namespace terrane {
namespace {

using namespace testing;

/// Both scenes cover x and z in 0..511 and y in 0..63, with the cells around that as neighbours.
constexpr int columnsAcross = 16;
constexpr int chunksHigh = 2;

int hills(glm::ivec3 at)
{
    const auto height =
        static_cast<int>(std::floor(32 + 10 * std::sin(0.11 * at.x) + 8 * std::sin(0.13 * at.z + 1) +
                                    4 * std::sin(0.23 * (at.x + at.z)) + 2 * std::sin(0.47 * (at.x - at.z))));
    if (at.y >= height)
        return at.y == height ? 3 : 0;
    return at.y >= height - 3 ? 2 : 1;
}

int caves(glm::ivec3 at)
{
    const glm::dvec3 angle = 0.2 * glm::dvec3(at);
    const double field = std::sin(angle.x) * std::cos(angle.y) + std::sin(angle.y) * std::cos(angle.z) +
                         std::sin(angle.z) * std::cos(angle.x);
    return field > -0.3 ? 1 + (at.y >> 3 & 1) : 0;
}

using Columns = std::map<ColumnPos, std::shared_ptr<const Column>>;

struct MeshInput {
    Neighbourhood around;
    int chunkY;
    ChunkLight light;
};

/// Meshes every chunk. The time includes classifying its voxels by form and gathering its neighbours.
void meshAll(benchmark::State& state, const std::vector<MeshInput>& inputs, const BlockLooks& looks = {})
{
    Mesher mesher;
    std::size_t quads = 0;
    for ([[maybe_unused]] auto run : state) {
        quads = 0;
        for (const MeshInput& input : inputs) {
            Section sorted(input.around.centre().section(input.chunkY).chunk(), looks);
            benchmark::DoNotOptimize(sorted);
            quads += mesher.mesh(input.around, input.chunkY, input.light).quads.size();
        }
    }
    const std::int64_t voxels = std::ssize(inputs) * chunkArea * chunkSide;
    state.SetItemsProcessed(state.iterations() * voxels);
    state.counters["quads_per_voxel"] = static_cast<double>(quads) / static_cast<double>(voxels);
}

std::vector<MeshInput> inFullDaylight(int (*scene)(glm::ivec3))
{
    const std::array kinds{Block(), block("stone"), block("dirt"), block("grass_block")};
    const Box needed = Box{{0, 0, 0}, glm::ivec3(columnsAcross, chunksHigh, columnsAcross) * chunkSide - 1}.grownBy(1);
    Columns columns;
    for (int z = -1; z <= columnsAcross; ++z)
        for (int x = -1; x <= columnsAcross; ++x)
            columns[{x, z}] = columnFrom({x, z}, -1, chunksHigh + 2, [&](glm::ivec3 at) {
                return needed.contains({at, at}) ? kinds[scene(at)] : Block();
            });

    std::vector<MeshInput> inputs(std::size_t{columnsAcross} * columnsAcross * chunksHigh);
    for (int at = 0; at < std::ssize(inputs); ++at) {
        MeshInput& input = inputs[at];
        input.around = Neighbourhood::around({at / chunksHigh % columnsAcross, at / chunksHigh / columnsAcross},
                                             [&](ColumnPos position) { return columns.at(position); });
        input.chunkY = at % chunksHigh;
        input.light.hasBlockLight = false;
        for (PaddedBits& plane : input.light.sky.planes) {
            plane.gather(input.around, input.chunkY, Form::Opaque);
            for (std::uint64_t& word : plane.words)
                word ^= PaddedBits::allBits;
        }
    }
    return inputs;
}

template <int (*Scene)(glm::ivec3)>
void meshScene(benchmark::State& state)
{
    static const std::vector<MeshInput> inputs = inFullDaylight(Scene);
    meshAll(state, inputs);
}

template <int (*Scene)(glm::ivec3)>
void meshByTheBook(benchmark::State& state)
{
    static TextbookMesher mesher(Scene, 8);
    std::size_t quads = 0;
    for ([[maybe_unused]] auto run : state)
        quads = mesher.meshAll();
    state.SetItemsProcessed(state.iterations() * mesher.voxels());
    state.counters["quads_per_voxel"] = static_cast<double>(quads) / static_cast<double>(mesher.voxels());
}

/// Meshes real terrain, with light, trees, water and tints.
void meshTerrain(benchmark::State& state, const std::shared_ptr<const BlockModels>& models)
{
    const auto generator = start(recipeOf("terrain@1", 1));
    const BlockLooks looks = generator->looks().drawnWith(models);
    const ColumnPos centre = columnOf(valueOrThrow(generator->spawn()).voxel);
    Columns columns;
    const auto lighter = std::make_unique<Lighter>();
    std::vector<MeshInput> inputs;
    for (int at = 0; at < 100; ++at) {
        const Neighbourhood around =
            Neighbourhood::around({centre.x + at % 10 - 5, centre.z + at / 10 - 5}, [&](ColumnPos position) {
                auto& column = columns[position];
                if (column)
                    return column;
                Tile tile = valueOrThrow(generator->tile({position}));
                if (models)
                    markBiomesInTints(tile, generator->biomes());
                return column = ComposedColumn::from(std::move(tile), looks).edited;
            });
        for (int y = around.centre().firstChunk(); y <= around.centre().lastChunk(); ++y)
            if (mayHaveFaces(around, y))
                inputs.emplace_back(around, y, lighter->light(around, y));
    }
    meshAll(state, inputs, looks);
}

void meshWithPack(benchmark::State& state)
{
    const ResourcePacks game =
        ResourcePacks::open(std::array{std::filesystem::path(environmentVariable("TERRANE_GAME"))});
    if (!game.hasGame)
        state.SkipWithError("set TERRANE_GAME to a jar of Minecraft");
    meshTerrain(state, game.models);
}

BENCHMARK(meshScene<hills>)->Name("mesh/hills")->Unit(benchmark::kMillisecond);
BENCHMARK(meshScene<caves>)->Name("mesh/caves")->Unit(benchmark::kMillisecond);
BENCHMARK(meshByTheBook<hills>)->Name("mesh/textbook_hills")->Unit(benchmark::kMillisecond);
BENCHMARK(meshByTheBook<caves>)->Name("mesh/textbook_caves")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(meshTerrain, own, nullptr)->Name("mesh/terrain")->Unit(benchmark::kMillisecond);
BENCHMARK(meshWithPack)->Name("mesh/terrain_with_pack")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace terrane
