#include "bench/game.hpp"
#include "host/paths.hpp"
#include "packs/pack_stack.hpp"
#include "packs/resource_packs.hpp"

#include <benchmark/benchmark.h>

namespace terrane {
namespace {

/// Makes the model of every state, with its textures and their mipmaps. A view makes only those that it shows.
void loadPack(benchmark::State& state)
{
    const std::vector game{testing::gameFor(state).value_or("")};
    const std::vector<Block> blocks = ResourcePacks::open(game).states();
    for (const Block block : blocks)
        BlockLooks().of(block);
    for ([[maybe_unused]] auto run : state) {
        BlockLooks looks = BlockLooks().drawnWith(ResourcePacks::open(game).models);
        for (const Block block : blocks)
            looks.drawn(block);
        state.counters["problems"] = static_cast<double>(looks.models()->problems().size());
        state.PauseTiming(); // Freeing is no part of loading.
        looks = {};
        state.ResumeTiming();
    }
    state.counters["states"] = static_cast<double>(blocks.size());
}

void inflateAndDecode(benchmark::State& state)
{
    const std::vector game{testing::gameFor(state).value_or("")};
    for ([[maybe_unused]] auto run : state) {
        const ZipArchive jar(game.front());
        for (const ZipArchive::Entry& entry : jar.entries()) {
            if (!entry.name.contains("/blockstates/") && !entry.name.contains("/models/block/") &&
                !entry.name.contains("/textures/block/"))
                continue;
            PackFile file{};
            jar.unpack(entry, [&](std::string_view part) { file.bytes += part; });
            if (entry.name.ends_with(".png"))
                benchmark::DoNotOptimize(decodeColourPng(file.bytes, 8192));
            else
                benchmark::DoNotOptimize(file.json());
        }
    }
}

BENCHMARK(loadPack)->Name("packs/load")->Unit(benchmark::kMillisecond);
BENCHMARK(inflateAndDecode)->Name("packs/inflate_and_decode")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace terrane
