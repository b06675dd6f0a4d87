/* How a library presents its plugins to Terrane.
 *
 * Rules for the whole ABI:
 * - A table is a struct that begins with its own size. It only ever grows at its end, past any padding there, and a new
 *   field's zero means "as before". Either side may be the older, so read a field that came after a table's first
 *   release only if `size` covers it. In C++, `copyTable` in table.hpp does that.
 * - A struct without a size never changes, since it lies in arrays or is filled by the other side. These are
 *   TerraneColumn, TerraneGuide, TerraneSpawn, TerraneObjectBox, TerraneModule, TerraneNoise, TerraneLodSpan and
 *   TerraneLodProfile. To add to one, a release appends a second array or function to a table, or adds an ability.
 *   Lists of tables hold pointers.
 * - Optional parts are abilities: tables looked up by "name/revision". An unknown id gives NULL.
 * - Text is UTF-8 and ends in NUL. No exception may leave a callback.
 * - A pointer passed to a call is lent for that call, unless its comment says otherwise. */
#ifndef TERRANE_PLUGIN_H
#define TERRANE_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TERRANE_ABI_VERSION 1

/* Marks a field that was appended to a plugin's table, so that C++ which leaves it out still compiles without a
 * warning. */
#ifdef __cplusplus
#define TERRANE_OPTIONAL = {}
#else
#define TERRANE_OPTIONAL
#endif

#ifdef _WIN32
#define TERRANE_EXPORT __declspec(dllexport)
#else
#define TERRANE_EXPORT __attribute__((visibility("default")))
#endif

typedef struct TerraneHost {
    uint32_t size;
    uint32_t abi_version;
    /* The result lives as long as the library. [any thread] */
    const void* (*ability)(const char* id);
} TerraneHost;

typedef struct TerranePlugin {
    uint32_t size;
    /* From 1. Users' edits lie on a generator's output, so changed output needs a new version. */
    uint32_t version;
    /* Says what `table` is, such as TERRANE_GENERATOR_KIND. */
    const char* kind;
    /* What worlds and commands call it: up to 64 of a-z, 0-9, '_', '-' and '.'. */
    const char* id;
    const char* name;
    const char* description;
    const void* table;
} TerranePlugin;

typedef struct TerraneLibrary {
    uint32_t size;
    uint32_t abi_version; /* TERRANE_ABI_VERSION */
    uint32_t plugin_count;
    const TerranePlugin* const* plugins;
} TerraneLibrary;

/* The one symbol that a library exports. `host`, the result, and all that the result points to live until the library
 * is unloaded. NULL refuses the host. [any thread, once for each load] */
TERRANE_EXPORT const TerraneLibrary* terrane_plugin_entry(const TerraneHost* host);

#ifdef __cplusplus
}
#endif
#endif
