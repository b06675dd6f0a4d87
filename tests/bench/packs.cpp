#include "host/paths.hpp"
#include "packs/pack_stack.hpp"
#include "packs/resource_packs.hpp"

#include <benchmark/benchmark.h>

namespace terrane {
namespace {

/// Returns the game's jar in TERRANE_GAME, or else the installed one.
std::vector<std::filesystem::path> gameToLoad(benchmark::State& state)
{
    const std::string named = environmentVariable("TERRANE_GAME");
    const auto game = named.empty() ? findInstalledGame(environmentVariable("HOME")) : named;
    if (!game)
        state.SkipWithError("set TERRANE_GAME to a jar of Minecraft");
    return {game.value_or("")};
}

/// Makes the model of every state, with its textures and their mipmaps. A view makes only those that it shows.
void loadPack(benchmark::State& state)
{
    const std::vector game = gameToLoad(state);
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
    const std::vector game = gameToLoad(state);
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
