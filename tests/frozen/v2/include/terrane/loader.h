/* The loader ABI: turns files in a plugin folder that are not libraries, such as scripts, into generators. */
#ifndef TERRANE_LOADER_H
#define TERRANE_LOADER_H

#include "editor.h"
#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TERRANE_LOADER_KIND "loader/1"

/* Another source file of a script. As an array's element, it cannot grow; see plugin.h. */
typedef struct TerraneModule {
    const char* path; /* from the script's folder, with '/' between its parts */
    const char* bytes;
    size_t length;
} TerraneModule;

typedef struct TerraneScript TerraneScript;
struct TerraneScript {
    uint32_t size;
    const char* name; /* the file's, without its folder */
    const char* bytes;
    size_t length;
    void* host_data;
    /* Tells the user why it does not load. */
    void (*fail)(const TerraneScript* self, const char* message);
    /* For Lua, the files that it may `require`. Terrane 0.1's table ends before this, so check `size`. */
    size_t module_count;
    const TerraneModule* modules;
};

typedef struct TerraneLoader {
    uint32_t size;
    const char* extension; /* in lower case, such as ".lua" */
    /* Returns NULL after calling `fail`. The result lives until it is unloaded. [any thread, concurrently] */
    const TerraneLibrary* (*load)(const TerraneScript* script);
    /* [any thread, after the last call to its plugins] */
    void (*unload)(const TerraneLibrary* library);
    /* Runs a script that edits a world, and calls its `fail` unless it succeeds. May be NULL. [any thread] */
    void (*edit)(const TerraneScript* script, TerraneEditor* editor) TERRANE_OPTIONAL;
} TerraneLoader;

#ifdef __cplusplus
}
#endif
#endif
