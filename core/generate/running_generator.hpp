#pragma once

#include "generate/generator_type.hpp"
#include "landscape/relief.hpp"
#include "landscape/route.hpp"

#include <set>

namespace terrane {

/// The y of a tile's ground, indexed by pillar.
using Grounds = std::array<std::int16_t, chunkArea>;

/// One started instance of a generator, which every landscape over it shares. Any thread may use it.
class RunningGenerator {
public:
    /// Throws if it does not start.
    RunningGenerator(const GeneratorType& type, Recipe wanted);

    const Recipe recipe;
    const Plugin plugin;
    const std::optional<BaseSave> baseSave;
    const std::optional<GameSetup> gameSetup;
    const std::unique_ptr<const GeneratorInstance> instance;
    const std::vector<Biome> biomes;

    /// These keep what has been read from the land, by the digest of all that it depends on.
    Memo<Survey> surveys{2560};
    Memo<Grounds> grounds{24'000};
    Memo<Route> routes{500'000, [](const Route& route) { return route.stations().size(); }};
    Memo<ResolvedStroke> resolved{16'000'000,
                                  [](const ResolvedStroke& stroke) { return stroke.cuts.values.size() + 1000; }};

    const Declarations& declarations() const { return instance->declarations(); }
    /// Makes a tile under its guides, and does for them what the generator does not. Throws if the generator fails.
    Tile tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop);
    /// Any value will do after a failure, since the generator then cannot make the area's tiles either.
    std::uint64_t fingerprint(const Area& area) const;
    Error withSubject(const Error& error) const;
    void sendWarningsTo(Warn listener);

private:
    void forwardWarnings(std::span<const std::string> warnings);

    std::mutex mutex_;
    Warn warn_;
    std::set<std::string> warned_;
};

} // namespace terrane
