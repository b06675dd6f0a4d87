/* What a loader's editing scripts work on: a world, as the script's own writes leave it. Places are the world's.
 * [the thread that called TerraneLoader.edit] */
#ifndef TERRANE_EDITOR_H
#define TERRANE_EDITOR_H

#include "generator.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TerraneEditorColumn {
    uint32_t size;
    int32_t ground, water; /* as in TerraneColumn, and so without the voxel layers; or TERRANE_NO_LEVEL */

    const char* biome;
} TerraneEditorColumn;

/* A call that fails returns false, NULL or TERRANE_ANY_BLOCK, and `problem` then says why. Text that it returns lives
 * until the next `run`. */
typedef struct TerraneEditor TerraneEditor;
struct TerraneEditor {
    uint32_t size;
    void* host_data;
    const int32_t* selection;     /* the lowest corner and then the highest, inclusive; or NULL */
    const char* const* arguments; /* ends with NULL; set by `start` */

    const char* (*problem)(const TerraneEditor* self);
    /* Comes first. The result gives the settings' values, the seed and files, as it does to a generator's `create`. */
    const TerraneSetup* (*start)(TerraneEditor* self, const char* description, uint32_t setting_count,
                                 const TerraneSetting* const* settings);
    /* Numbers a block as a user would type it. These numbers are not the setup's. */
    TerraneBlock (*block)(TerraneEditor* self, const char* typed);
    const char* (*state)(const TerraneEditor* self, TerraneBlock block);
    TerraneBlock (*get)(TerraneEditor* self, int32_t x, int32_t y, int32_t z);
    bool (*column)(TerraneEditor* self, int32_t x, int32_t z, TerraneEditorColumn* out);
    /* Sets the y of the highest block that is not air, or TERRANE_NO_LEVEL. */
    bool (*top)(TerraneEditor* self, int32_t x, int32_t z, int32_t* out);
    bool (*fill)(TerraneEditor* self, int32_t x0, int32_t y0, int32_t z0, int32_t x1, int32_t y1, int32_t z1,
                 TerraneBlock block);
    /* Sends what is filled from now on to a voxel layer. "" is the top visible one. */
    bool (*use_layer)(TerraneEditor* self, const char* name);
    /* The layers' names from the bottom up, and then NULL. */
    const char* const* (*layers)(TerraneEditor* self);
    /* Runs an operation with options as a command takes them; a repeated one is named again. Sets how many voxels it
     * wrote, and the id of the feature that it added or else 0. After a failure, the script cannot succeed. */
    bool (*run)(TerraneEditor* self, const char* operation, size_t count, const char* const* names,
                const char* const* values, int64_t* voxels, int64_t* feature);
    /* Says whether `block` has the name of `wanted`, and each property that it gives. Air matches air of any kind. */
    bool (*matches)(const TerraneEditor* self, TerraneBlock block, TerraneBlock wanted);
};

#ifdef __cplusplus
}
#endif
#endif
