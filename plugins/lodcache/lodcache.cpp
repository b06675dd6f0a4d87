#include "lodcache/archive_codec.hpp"
#include "lodcache/backend.hpp"
#include "lodcache/payload.hpp"

#include <array>

using namespace lodcache;

const TerraneLibrary* terrane_plugin_entry(const TerraneHost* /*host*/)
{
    static const TerraneCacheBackend files = backendTable(
        [](const TerraneCacheSetup* setup) { return openCache(setup, codecFor<Payload>, makeFileStorage); });
    static const TerraneCacheBackend sqlite = backendTable(
        [](const TerraneCacheSetup* setup) { return openCache(setup, codecFor<Payload>, makeSqliteStorage); });
    static const TerranePlugin filesPlugin{sizeof(TerranePlugin),
                                           1,
                                           TERRANE_CACHE_KIND,
                                           "files",
                                           "Files",
                                           "A file for each region; folders merge by copying.",
                                           &files};
    static const TerranePlugin sqlitePlugin{sizeof(TerranePlugin), 1,      TERRANE_CACHE_KIND, "sqlite", "SQLite",
                                            "One database.",       &sqlite};
    static const std::array plugins{&filesPlugin, &sqlitePlugin};
    static const TerraneLibrary library{sizeof(library), TERRANE_ABI_VERSION, plugins.size(), plugins.data()};
    return &library;
}
