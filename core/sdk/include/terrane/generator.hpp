#pragma once

/// Turns a C++ class into a generator plugin. The class has:
///
///     static constexpr Description description;
///     explicit Class(const Setup&);
///     void fill(Tile&) const;                  // called from many threads at once
///     static constexpr std::array settings;    // optional
///     Spawn spawn() const;                     // optional
///     static constexpr int guideReach;         // optional: it follows the tile's guides, and looks this far beyond
///     std::uint64_t fingerprint(int x0, int z0, int x1, int z1) const noexcept; // optional
///
/// An exception from the constructor or from `fill` becomes a message to the user.

#include "setup.hpp"
#include "tile.hpp"

#include <array>
#include <exception>

namespace terrane::sdk {

using Spawn = TerraneSpawn;

struct Description {
    const char* id;
    const char* name;
    std::uint32_t version;
    const char* text;
};

namespace detail {

/// The entry point sets this once. It is global because a library's entry point has no object to keep it in.
inline TerraneNoiseAbility hostNoise{};

template <class Reporter>
void reportingExceptions(Reporter* reporter, const auto& work) noexcept
{
    try {
        work();
    } catch (const std::exception& error) {
        reporter->fail(reporter, error.what());
    } catch (...) {
        reporter->fail(reporter, "it threw something that is not a std::exception");
    }
}

template <class Generator>
struct Adapter {
    static void* create(const TerraneGenerator* /*self*/, const TerraneSetup* setup)
    {
        Generator* instance = nullptr;
        reportingExceptions(setup, [&] { instance = new Generator(Setup(*setup, hostNoise)); });
        return instance;
    }

    static void destroy(void* instance) { delete static_cast<Generator*>(instance); }

    static void fillTile(const void* instance, const TerraneTileRequest* request, TerraneTile* hostTile)
    {
        Tile tile(*request, *hostTile);
        reportingExceptions(hostTile, [&] { static_cast<const Generator*>(instance)->fill(tile); });
    }

    static void findSpawn(const void* instance, TerraneSpawn* spawn) noexcept
    {
        try {
            *spawn = static_cast<const Generator*>(instance)->spawn();
        } catch (...) {
            *spawn = {}; // the origin is always a usable answer
        }
    }

    static const void* ability(const TerraneGenerator* /*self*/, [[maybe_unused]] const char* id)
    {
        if constexpr (requires { &Generator::spawn; }) {
            static constexpr TerraneSpawnAbility spawn{sizeof(spawn), findSpawn};
            if (std::string_view(id) == TERRANE_SPAWN_ABILITY)
                return &spawn;
        }
        if constexpr (requires { Generator::guideReach; }) {
            static constexpr TerraneGuideAbility guide{sizeof(guide), Generator::guideReach};
            if (std::string_view(id) == TERRANE_GUIDE_ABILITY)
                return &guide;
        }
        if constexpr (requires { &Generator::fingerprint; }) {
            static constexpr TerraneFingerprintAbility files{
                sizeof(files), [](const void* instance, auto... area) {
                    return static_cast<const Generator*>(instance)->fingerprint(area...);
                }};
            if (std::string_view(id) == TERRANE_FINGERPRINT_ABILITY)
                return &files;
        }
        return nullptr;
    }

    static constexpr auto settings = [] {
        if constexpr (requires { Generator::settings; }) {
            std::array<const Setting*, Generator::settings.size()> pointers{};
            for (std::size_t at = 0; at < pointers.size(); ++at)
                pointers[at] = &Generator::settings[at];
            return pointers;
        } else {
            return std::array<const Setting*, 0>{};
        }
    }();

    static constexpr TerraneGenerator table{
        sizeof(TerraneGenerator), settings.size(), settings.data(), create, destroy, fillTile, ability};
    static constexpr TerranePlugin plugin{sizeof(TerranePlugin),
                                          Generator::description.version,
                                          TERRANE_GENERATOR_KIND,
                                          Generator::description.id,
                                          Generator::description.name,
                                          Generator::description.text,
                                          &table};
};

template <class... Generators>
const TerraneLibrary* library(const TerraneHost* host)
{
    static constexpr std::array<const TerranePlugin*, sizeof...(Generators)> plugins{&Adapter<Generators>::plugin...};
    static constexpr TerraneLibrary table{sizeof(table), TERRANE_ABI_VERSION, plugins.size(), plugins.data()};
    hostNoise = copyTable<TerraneNoiseAbility>(host->ability(TERRANE_NOISE_ABILITY));
    return hostNoise.size != 0 ? &table : nullptr;
}

} // namespace detail
} // namespace terrane::sdk

/// Use this once in a library, outside any namespace, with every generator class that it offers.
#define TERRANE_EXPORT_GENERATORS(...)                                                                                 \
    const TerraneLibrary* terrane_plugin_entry(const TerraneHost* host)                                                \
    {                                                                                                                  \
        return terrane::sdk::detail::library<__VA_ARGS__>(host);                                                       \
    }
