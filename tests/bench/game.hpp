#pragma once

#include "packs/resource_packs.hpp"
#include "system/files.hpp"
#include "system/program.hpp"

#include <benchmark/benchmark.h>

namespace terrane::testing {

/// Returns the game in TERRANE_GAME, or else the installed one. Without either, the benchmark reports an error.
inline std::optional<std::filesystem::path> gameFor(benchmark::State& state)
{
    const std::string named = environmentVariable("TERRANE_GAME");
    auto game = named.empty() ? findInstalledGame(environmentVariable("HOME")) : named;
    if (!game)
        state.SkipWithError("set TERRANE_GAME to a jar of Minecraft");
    return game;
}

} // namespace terrane::testing
