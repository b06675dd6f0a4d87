/* The loader ABI: turns files in a plugin folder that are not libraries, such as scripts, into generators. */
#ifndef TERRANE_LOADER_H
#define TERRANE_LOADER_H

#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TERRANE_LOADER_KIND "loader/1"

typedef struct TerraneScript TerraneScript;
struct TerraneScript {
    uint32_t size;
    const char* name; /* the file's, without its folder */
    const char* bytes;
    size_t length;
    void* host_data;
    /* Tells the user why it does not load. */
    void (*fail)(const TerraneScript* self, const char* message);
};

typedef struct TerraneLoader {
    uint32_t size;
    const char* extension; /* in lower case, such as ".lua" */
    /* Returns NULL after calling `fail`. The result lives until it is unloaded. [any thread, concurrently] */
    const TerraneLibrary* (*load)(const TerraneScript* script);
    /* [any thread, after the last call to its plugins] */
    void (*unload)(const TerraneLibrary* library);
} TerraneLoader;

#ifdef __cplusplus
}
#endif
#endif
