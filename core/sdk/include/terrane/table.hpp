#pragma once

#include "cache.h"
#include "failure.hpp"
#include "generator.h"
#include "loader.h"
#include "noise.h"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace terrane::sdk {

/// The size of a table's fields in its first release. Appending a field never changes it.
template <class Table>
inline constexpr std::size_t firstSize = 0;

#define TERRANE_ENDED(Table, last)                                                                                     \
    template <>                                                                                                        \
    inline constexpr std::size_t firstSize<Table> = (offsetof(Table, last) + sizeof(decltype(Table::last)))
TERRANE_ENDED(TerraneHost, ability);
TERRANE_ENDED(TerranePlugin, table);
TERRANE_ENDED(TerraneLibrary, plugins);
TERRANE_ENDED(TerraneBlockLook, flags);
TERRANE_ENDED(TerraneSetting, choices);
TERRANE_ENDED(TerraneSetup, watch);
TERRANE_ENDED(TerraneImage, values);
TERRANE_ENDED(TerraneObject, host_data);
TERRANE_ENDED(TerraneScatter, within);
TERRANE_ENDED(TerraneTileRequest, surface_only);
TERRANE_ENDED(TerraneTile, warn);
TERRANE_ENDED(TerraneGenerator, ability);
TERRANE_ENDED(TerraneSpawnAbility, find);
TERRANE_ENDED(TerraneGuideAbility, reach);
TERRANE_ENDED(TerraneFingerprintAbility, of_area);
TERRANE_ENDED(TerraneNoiseAbility, levels3);
TERRANE_ENDED(TerraneScript, fail);
TERRANE_ENDED(TerraneLoader, unload);
TERRANE_ENDED(TerraneEditor, run);
TERRANE_ENDED(TerraneEditorColumn, biome);
TERRANE_ENDED(TerraneLodKey, z);
TERRANE_ENDED(TerraneLodRegion, names);
TERRANE_ENDED(TerraneCacheSetup, warn);
TERRANE_ENDED(TerraneCacheLoad, done);
TERRANE_ENDED(TerraneCacheStatistics, pending);
TERRANE_ENDED(TerraneCacheBackend, maintain);
#undef TERRANE_ENDED

/// Copies a table that the other side built with any release's headers. Fields that it lacks are zero, and those that
/// these headers do not know are dropped. A null or too short table gives all zeros, with a `size` of 0.
/// Pass the original, and never the copy, as `self` to the table's functions.
template <class Table>
Table copyTable(const void* original)
{
    static_assert(firstSize<Table> > 0);
    Table copy{};
    std::uint32_t size = 0;
    if (original != nullptr)
        std::memcpy(&size, original, sizeof(size));
    if (size >= firstSize<Table>) {
        std::memcpy(&copy, original, size < sizeof(copy) ? size : sizeof(copy));
        copy.size = sizeof(copy);
    }
    return copy;
}

/// Returns one of the host's functions that came after its table's first release. Throws if the host is older.
template <class Table, class Function>
Function laterFunction(const Table* original, Function Table::* field)
{
    const char* place = reinterpret_cast<const char*>(&(original->*field));
    if (place + sizeof(Function) > reinterpret_cast<const char*>(original) + original->size)
        throw Failure("it needs a later release of Terrane");
    return original->*field;
}

} // namespace terrane::sdk
