#pragma once

#include "cache.h"
#include "generator.h"
#include "loader.h"
#include "noise.h"

#include <cstddef>
#include <cstring>

namespace terrane::sdk {

/// Where a table's fields ended in its first release. Appending a field never changes this.
template <class Table>
struct FirstRelease;

#define TERRANE_FIRST_RELEASE(Table, lastField)                                                                        \
    template <>                                                                                                        \
    struct FirstRelease<Table> {                                                                                       \
        static constexpr std::size_t size = offsetof(Table, lastField) + sizeof(decltype(Table::lastField));           \
    }
TERRANE_FIRST_RELEASE(TerraneHost, ability);
TERRANE_FIRST_RELEASE(TerranePlugin, table);
TERRANE_FIRST_RELEASE(TerraneLibrary, plugins);
TERRANE_FIRST_RELEASE(TerraneBlockLook, flags);
TERRANE_FIRST_RELEASE(TerraneSetting, choices);
TERRANE_FIRST_RELEASE(TerraneSetup, watch);
TERRANE_FIRST_RELEASE(TerraneTileRequest, surface_only);
TERRANE_FIRST_RELEASE(TerraneTile, warn);
TERRANE_FIRST_RELEASE(TerraneGenerator, ability);
TERRANE_FIRST_RELEASE(TerraneSpawnAbility, find);
TERRANE_FIRST_RELEASE(TerraneGuideAbility, reach);
TERRANE_FIRST_RELEASE(TerraneFingerprintAbility, of_area);
TERRANE_FIRST_RELEASE(TerraneNoiseAbility, levels3);
TERRANE_FIRST_RELEASE(TerraneScript, fail);
TERRANE_FIRST_RELEASE(TerraneLoader, unload);
TERRANE_FIRST_RELEASE(TerraneLodKey, z);
TERRANE_FIRST_RELEASE(TerraneLodRegion, names);
TERRANE_FIRST_RELEASE(TerraneCacheSetup, warn);
TERRANE_FIRST_RELEASE(TerraneCacheLoad, done);
TERRANE_FIRST_RELEASE(TerraneCacheStatistics, pending);
TERRANE_FIRST_RELEASE(TerraneCacheBackend, maintain);
#undef TERRANE_FIRST_RELEASE

/// Copies a table that the other side built with any release's headers. Fields that it lacks are zero, and those that
/// these headers do not know are dropped. A null or too short table gives all zeros, with a `size` of 0.
/// Pass the original, and never the copy, as `self` to the table's functions.
template <class Table>
Table copyTable(const void* original)
{
    Table copy{};
    std::uint32_t size = 0;
    if (original != nullptr)
        std::memcpy(&size, original, sizeof(size));
    if (size >= FirstRelease<Table>::size) {
        std::memcpy(&copy, original, size < sizeof(copy) ? size : sizeof(copy));
        copy.size = sizeof(copy);
    }
    return copy;
}

} // namespace terrane::sdk
