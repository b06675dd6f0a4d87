// Times the same work on each system, on one thread, and prints the least of several times. compare.sh runs it.

#include "generate/biomes.hpp"
#include "light/light.hpp"
#include "mesh/mesher.hpp"
#include "noise/noise.hpp"
#include "support/terrain.hpp"
#include "system/program.hpp"

#include <terrane/noise.hpp>

#include <iostream>

namespace {

using namespace terrane;
using namespace terrane::testing;

/// The work returns a number that follows from its results, which must be the same on both systems.
void report(std::string_view name, const std::function<std::uint64_t(int)>& work)
{
    std::chrono::duration<double> least = std::chrono::hours(1);
    std::uint64_t sum = 0;
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        sum += work(round);
        least = std::min<std::chrono::duration<double>>(least, std::chrono::steady_clock::now() - start);
    }
    std::cout << name << ' ' << least.count() << ' ' << sum << '\n';
}

void timeNoise()
{
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> z;
    for (int at = 0; at < 32 * 32 * 32; ++at) {
        x.push_back(at & 31);
        y.push_back(at >> 10);
        z.push_back(at >> 5 & 31);
    }
    std::vector<float> values(x.size());
    const sdk::Noise noise(noiseTable(), 1, {.wavelength = 23.7});
    report("noise", [&](int /*round*/) {
        for (int repeat = 0; repeat < 500; ++repeat)
            noise.sample(x, y, z, values);
        return std::bit_cast<std::uint32_t>(values.back());
    });
}

void timeLightAndMesh()
{
    const auto generator = start(recipeOf("terrain"));
    std::map<std::pair<int, int>, std::shared_ptr<const Column>> columns;
    std::vector<std::tuple<Neighbourhood, int, ChunkLight>> inputs;
    const auto lighter = std::make_unique<Lighter>();
    for (int at = 0; at < 100; ++at) {
        const Neighbourhood around = Neighbourhood::around({at % 10, at / 10}, [&](ColumnPos position) {
            auto& column = columns[{position.x, position.z}];
            if (!column)
                column = ComposedColumn::from(valueOrThrow(generator->tile({position})), generator->looks()).edited;
            return column;
        });
        for (int y = around.centre().firstChunk(); y <= around.centre().lastChunk(); ++y)
            if (mayHaveFaces(around, y))
                inputs.emplace_back(around, y, lighter->light(around, y));
    }
    report("light", [&](int /*round*/) {
        for (const auto& [around, y, light] : inputs)
            lighter->light(around, y);
        return inputs.size();
    });
    Mesher mesher;
    report("mesh", [&](int /*round*/) {
        std::size_t quads = 0;
        for (const auto& [around, y, light] : inputs)
            quads += mesher.mesh(around, y, light).quads.size();
        return quads;
    });
}

void timeGenerator(const std::string& id, int step, const std::vector<std::string>& settings = {})
{
    const auto generator = start(recipeOf(id, 1, settings));
    report(std::format("{}/{}", step == 1 ? "generate" : "far", id), [&](int round) {
        std::size_t planes = 0;
        // Each round has new land, so that no generator's own cache answers.
        for (int at = 0; at < 144; ++at)
            for (const Chunk& chunk :
                 valueOrThrow(generator->tile({{at % 12 + 16 * round, at / 12}, step, step > 1})).chunks)
                planes += chunk.planes().size();
        return planes;
    });
}

} // namespace

int main() // NOLINT(bugprone-exception-escape)
{
    prepareProgram();
    keepFreedMemory();
    timeNoise();
    timeLightAndMesh();
    for (const char* id : {"terrain", "islands", "mesas"})
        timeGenerator(id, 1);
    timeGenerator("terrain", 16);
    timeGenerator("datapack", 1, {"game=" SOURCE_FOLDER "/tests/fixtures/games/classic"});
}
