/* libterrane: runs a Terrane world in a game. Link with -lterrane.
 *
 * Rules for the whole library:
 * - Y is up, +X east and +Z south. A block is a metre. Boxes and areas include both ends.
 * - Any thread may call any function, and many may at once. Nothing may use an object during or after the call that
 *   closes or frees it. Closing or freeing NULL does nothing.
 * - A function marked [waits] may generate land or read files, so keep it off the thread that draws. One marked [quick]
 *   does neither.
 * - A function that returns a status leaves its results unspecified unless that is TERRANE_OK.
 * - A pointer passed to a call is lent for that call. Text is UTF-8 and ends in NUL.
 * - A struct that begins with `size` only ever grows at its end. In one that you pass in, set `size` to its sizeof and
 *   whatever you do not use to zero, which means the default. Other structs never change.
 * - The library prints nothing, installs no signal handler and never calls you back. */
#ifndef TERRANE_RUNTIME_H
#define TERRANE_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Errors and cancelling */

typedef enum TerraneStatus {
    TERRANE_OK,
    TERRANE_ERROR_INVALID, /* an argument, a setting or a rule is wrong */
    TERRANE_ERROR_NOT_FOUND,
    TERRANE_ERROR_BUSY, /* another program has locked the world */
    TERRANE_ERROR_IO,
    TERRANE_ERROR_DAMAGED,
    TERRANE_ERROR_UNSUPPORTED, /* as with a world from a newer Terrane */
    TERRANE_ERROR_TOO_LARGE,   /* past a limit, or out of memory */
    TERRANE_ERROR_PLUGIN_MISSING,
    TERRANE_ERROR_PLUGIN_FAILED,
    TERRANE_ERROR_CANCELLED,
    TERRANE_ERROR_NOT_LOADED, /* a stream does not hold that place yet */
    TERRANE_ERROR_INTERNAL
} TerraneStatus;

/* Says in one line why this thread's last failed call failed. It lives until that thread's next failure. [quick] */
const char* terrane_error_message(void);

/* A flag that ends the calls that were given it with TERRANE_ERROR_CANCELLED. Every call accepts NULL instead. */
typedef struct TerraneCancel TerraneCancel;
/* Returns NULL if memory has run out. [quick] */
TerraneCancel* terrane_cancel_new(void);
/* The flag stays set. [quick] */
void terrane_cancel(TerraneCancel* cancel);
void terrane_cancel_free(TerraneCancel* cancel);

/* Worlds */

typedef struct TerraneWorld TerraneWorld;

enum {
    /* Terrane's own native generators run in the game's process. All others, and all scripts, run in a helper process,
     * where a crash or an endless loop only fails a call. */
    TERRANE_ISOLATE_OTHERS,
    TERRANE_ISOLATE_ALL,
    /* No helper is needed. A generator that crashes ends the game, and what it prints is printed. Do not run scripts
     * this way in a game that exports the symbols of a Lua other than LuaJIT. */
    TERRANE_ISOLATE_NONE
};

enum {
    /* Take up each change that the editor or a command makes. Otherwise the world stays as it was when opened. */
    TERRANE_OPEN_FOLLOW = 1,
    /* Do not look for plugins in TERRANE_PLUGIN_PATH or in the user's own folder. */
    TERRANE_OPEN_NO_USER_PLUGINS = 2
};

typedef struct TerraneOptions {
    uint32_t size;
    uint32_t flags;
    uint32_t isolation;
    /* How many threads one call may use, up to 256. A stream leaves one of them to your frame, if there are several.
     * The default is one for each core. */
    uint32_t threads;
    /* About how much memory may hold recently read land. The default is 32 MiB. */
    uint64_t cache_bytes;
    /* Folders to search for plugins first, which must exist. The list ends in NULL. */
    const char* const* plugin_folders;
    /* The folder that holds bin/terrane-helper and lib/terrane. The default is the one above this library's. */
    const char* terrane_folder;
} TerraneOptions;

/* Opens a world's folder. Only its cache of far regions is ever changed. `options` may be NULL. [waits] */
TerraneStatus terrane_open(const char* folder, const TerraneOptions* options, TerraneWorld** world);

/* Its parts are written as for `terrane new`. */
typedef struct TerraneRecipe {
    uint32_t size;
    /* "id@version", or an id for its newest version. Name the version if the land must never change. */
    const char* generator;
    /* A whole number or any text. NULL means 0. */
    const char* seed;
    /* Each is "key=value". The list ends in NULL. */
    const char* const* settings;
    /* Two zeros mean -64 to 319, or the height that the generator proposes. */
    int32_t min_y, max_y;
} TerraneRecipe;

/* Opens land that no folder stores: it has no layers and no cache on disk. [waits] */
TerraneStatus terrane_open_recipe(const TerraneRecipe* recipe, const TerraneOptions* options, TerraneWorld** world);

/* The world's threads and helpers have ended once it and all that was opened from it are closed. [waits] */
void terrane_close(TerraneWorld* world);

typedef struct TerraneArea {
    int32_t min_x, min_z, max_x, max_z;
} TerraneArea;

/* Each coordinate is within 30,000,000 of 0. Above and below the world's height there is air. */
typedef struct TerraneBox {
    int32_t min_x, min_y, min_z, max_x, max_y, max_z;
} TerraneBox;

typedef struct TerraneInfo {
    uint32_t size;
    uint32_t generator_version;
    const char* generator; /* lives as long as the world */
    int64_t seed;
    int32_t min_y, max_y;
    /* Where the generator has land. For most, that is the whole world. */
    TerraneArea bounds;
} TerraneInfo;

/* Set `info->size` first. [quick] */
TerraneStatus terrane_get_info(TerraneWorld* world, TerraneInfo* info);

typedef struct TerranePlace {
    int32_t x, y, z;
    float yaw; /* degrees: 0 faces north, and 90 east */
} TerranePlace;

/* Finds the block for a new player's feet: at the world's spawn, or beside it if a tree, a chest or lava is there.
 * [waits] */
TerraneStatus terrane_find_spawn(TerraneWorld* world, TerranePlace* spawn, const TerraneCancel* cancel);

enum {
    /* The blocks in `area` may differ from now on. Light and meshes may differ up to 16 m beyond it. */
    TERRANE_EVENT_CHANGE = 1,
    /* Something did not fail a call, but should be logged. */
    TERRANE_EVENT_WARNING
};

typedef struct TerraneEvent {
    uint32_t size;
    uint32_t kind; /* skip a kind that you do not know */
    TerraneArea area;
    const char* message; /* lives as long as the world */
} TerraneEvent;

/* Takes the oldest event, or returns false if there is none. Set `event->size` first. Changes that pile up are joined
 * into larger areas, and are never lost. [quick] */
bool terrane_poll(TerraneWorld* world, TerraneEvent* event);

/* Blocks and light. The arrays for a box run along y, then x, then z: the block at an offset from the box's lowest
 * corner is at y + size_y * (x + size_x * z). `capacity` is the number of elements in your array. */

/* Stands for a block state while its world is open, and may differ in the next run. 0 is air. New numbers count up. */
typedef uint16_t TerraneBlockId;

enum {
    TERRANE_BLOCK_AIR = 1,    /* of any kind, such as cave air */
    TERRANE_BLOCK_SOLID = 2,  /* it has collision boxes */
    TERRANE_BLOCK_OPAQUE = 4, /* a full cube that stops light */
    TERRANE_BLOCK_WATER = 8,  /* water, or something that stands in it */
    TERRANE_BLOCK_LAVA = 16,
    TERRANE_BLOCK_TINTED = 32 /* its colour multiplies that of TerraneGround.tint */
};

/* A box within a block, as x, y and z in sixteenths. A cube runs from 0 to 16. */
typedef struct TerraneCollisionBox {
    uint8_t min[3], max[3];
} TerraneCollisionBox;

typedef struct TerraneBlockInfo {
    uint32_t size;
    uint32_t flags;
    const char* state; /* such as "minecraft:oak_stairs[facing=east]" */
    uint32_t colour;   /* 0xRRGGBB, sRGB */
    uint32_t emission; /* 0 to 15 */
    /* What stops a walker: the shape that is drawn. A fence or the like that leaves its sides unstated has only its
     * post. */
    uint32_t box_count;
    const TerraneCollisionBox* boxes;
} TerraneBlockInfo;

/* The result lives as long as the world. It is NULL for a number that no call has given yet. [quick] */
const TerraneBlockInfo* terrane_block_info(TerraneWorld* world, TerraneBlockId block);

/* Reads finished blocks, with every visible layer and edit. [waits] */
TerraneStatus terrane_read_blocks(TerraneWorld* world, TerraneBox box, TerraneBlockId* blocks, size_t capacity,
                                  const TerraneCancel* cancel);

/* Each byte is sky light times 16, plus the light of glowing blocks. Both run from 0 to 15. [waits] */
TerraneStatus terrane_read_light(TerraneWorld* world, TerraneBox box, uint8_t* light, size_t capacity,
                                 const TerraneCancel* cancel);

/* Means no ground or no water. */
#define TERRANE_NO_HEIGHT INT32_MIN

/* The land at one x and z, with every layer but the voxel layers. Trees are not ground. */
typedef struct TerraneGround {
    int32_t y, water_y; /* of the top block of each */
    uint32_t tint;      /* 0xRRGGBB, for grass and leaves */
    const char* biome;  /* lives as long as the world */
} TerraneGround;

/* The array runs along x, and then z. [waits] */
TerraneStatus terrane_read_ground(TerraneWorld* world, TerraneArea area, TerraneGround* ground, size_t capacity,
                                  const TerraneCancel* cancel);

/* Block entities, such as the contents of chests, and entities */

typedef struct TerraneEntity {
    bool is_block_entity;
    /* Since `nbt` was written, it was mirrored east to west if this says so, and then turned clockwise by quarters. */
    bool is_mirrored;
    uint8_t turns;
    int32_t data_version; /* Minecraft's number for the layout of `nbt`, or 0 */
    double x, y, z;       /* for a block entity, the middle of its block */
    const char* id;       /* such as "minecraft:chest" */
    /* An uncompressed NBT file, as Java Edition writes them. Positions inside it are out of date. */
    const uint8_t* nbt;
    size_t nbt_length;
} TerraneEntity;

typedef struct TerraneEntities {
    uint32_t size;
    size_t count;
    const TerraneEntity* items;
} TerraneEntities;

/* Lists those in a box of at most 65,536 columns of 32 x 32. The list is yours, even after the world closes. [waits] */
TerraneStatus terrane_read_entities(TerraneWorld* world, TerraneBox box, TerraneEntities** entities,
                                    const TerraneCancel* cancel);
void terrane_free_entities(TerraneEntities* entities);

/* Meshes */

typedef struct TerraneVertex {
    float position[3];    /* in metres from the mesh's origin */
    int8_t normal[3];     /* 127 is 1 */
    uint8_t openness;     /* ambient occlusion: 255 in the open, and 0 in a corner */
    uint8_t colour[4];    /* sRGB with the tint applied, and then opacity */
    uint8_t sky, glow;    /* smooth light, where 255 is level 15 */
    TerraneBlockId block; /* for choosing a texture; 0 in a far mesh */
} TerraneVertex;

enum {
    TERRANE_PASS_OPAQUE,
    TERRANE_PASS_CUTOUT, /* leaves, and blocks that are not cubes */
    TERRANE_PASS_PLANTS, /* crossed squares, to be drawn from both sides with a cut-out texture */
    TERRANE_PASS_BLENDED,
    TERRANE_PASS_COUNT
};

/* Triangles, counter-clockwise from the front. Neighbouring faces that look the same are merged. */
typedef struct TerraneMesh {
    uint32_t size;
    int32_t origin[3];
    uint32_t vertex_count, index_count;
    const TerraneVertex* vertices;
    const uint32_t* indices;
    /* The indices of pass n run from pass_starts[n] up to pass_starts[n + 1]. */
    uint32_t pass_starts[TERRANE_PASS_COUNT + 1];
} TerraneMesh;

/* Meshes the 32 x 32 x 32 blocks from 32 times those coordinates on. The mesh is yours, even after the world closes.
 * [waits] */
TerraneStatus terrane_read_mesh(TerraneWorld* world, int32_t chunk_x, int32_t chunk_y, int32_t chunk_z,
                                TerraneMesh** mesh, const TerraneCancel* cancel);
void terrane_free_mesh(TerraneMesh* mesh);

/* Far regions: 64 x 64 cells of 2^level metres, for a level from 0 to 10 */

enum { TERRANE_FAR_SIDE = 64, TERRANE_FAR_MAX_LEVEL = 10 };

typedef struct TerraneFarCell {
    TerraneGround ground;
    /* What is seen from above, with water, trees and edits: the y of its top block, and its colour. */
    int32_t top_y;
    uint32_t colour;
} TerraneFarCell;

typedef struct TerraneFarRegion {
    uint32_t size;
    bool was_cached;             /* whether it came from the cache on disk, when this world first read it */
    const TerraneFarCell* cells; /* at x + 64 * z */
    /* It has skirts, and so meets any other level without a gap. */
    const TerraneMesh* mesh;
} TerraneFarRegion;

/* Loads a region from the world's cache, or generates it and stores it there. x and z count regions. The region is
 * yours, but its biomes live only as long as the world. [waits] */
TerraneStatus terrane_read_far(TerraneWorld* world, int32_t level, int32_t x, int32_t z, TerraneFarRegion** region,
                               const TerraneCancel* cancel);
void terrane_free_far(TerraneFarRegion* region);

/* Streams keep the land around moving viewers ready, on threads of their own. They hand it over in squares of full
 * height: 32 m wide and made of blocks near a viewer, and wider and coarser in the distance. */

typedef struct TerraneStream TerraneStream;

enum {
    /* Make no meshes and no far squares, as for a server. */
    TERRANE_STREAM_BLOCKS_ONLY = 1
};

typedef struct TerraneStreamOptions {
    uint32_t size;
    uint32_t flags;
    /* Limits the blocks that the stream keeps, and the updates that wait for you; each thread may add the one square
     * that it is making. Where it is too small, the furthest blocks are left out. The least is 1 MiB, and the default
     * 256 MiB. */
    uint64_t budget_bytes;
} TerraneStreamOptions;

/* `options` may be NULL. [quick] */
TerraneStatus terrane_stream_open(TerraneWorld* world, const TerraneStreamOptions* options, TerraneStream** stream);
/* Cancels the stream's work. [waits] */
void terrane_stream_close(TerraneStream* stream);

typedef struct TerraneViewer {
    uint32_t size;
    double x, z;
    float block_distance; /* how far blocks are wanted, up to 1,024 m */
    float far_distance;   /* how far anything is wanted, up to 65,536 m; 0 asks for no far squares */
} TerraneViewer;

/* Adds or moves the viewer with an id of your choice, or with NULL removes it. A stream has up to 256. [quick] */
TerraneStatus terrane_stream_set_viewer(TerraneStream* stream, uint64_t id, const TerraneViewer* viewer);

enum {
    /* The square is new, or replaces the one with its key. */
    TERRANE_UPDATE_SHOW = 1,
    /* No viewer needs the square any more, and whatever takes its place has been handed over. It may be one that
       failed. */
    TERRANE_UPDATE_REMOVE,
    /* The square could not be made. It is tried again when it changes, or when a viewer comes back to it. */
    TERRANE_UPDATE_FAILED
};

enum { TERRANE_BLOCK_LEVEL = -1 };

typedef struct TerraneUpdate {
    uint32_t size;
    uint32_t kind;
    uint64_t key;  /* the same in every update of one square */
    int32_t level; /* TERRANE_BLOCK_LEVEL, or that of a far square, which is a quarter of a region */
    TerraneArea area;
    const TerraneMesh* mesh; /* NULL unless it is shown with a mesh */
    TerraneStatus status;    /* with `message`, why it failed */
    const char* message;
} TerraneUpdate;

/* Takes the oldest update, or returns NULL if none is ready. It is yours, even after the stream closes. [quick] */
TerraneUpdate* terrane_stream_next(TerraneStream* stream);
void terrane_free_update(TerraneUpdate* update);

/* Works like terrane_read_blocks on what the stream holds, as for collisions, and fails with TERRANE_ERROR_NOT_LOADED
 * elsewhere. [quick] */
TerraneStatus terrane_stream_read_blocks(TerraneStream* stream, TerraneBox box, TerraneBlockId* blocks,
                                         size_t capacity);

typedef struct TerraneStreamInfo {
    uint32_t size;
    uint32_t waiting;    /* about how many updates are still to come; 0 only once you have them all */
    uint64_t held_bytes; /* what counts against the budget */
    bool is_over_budget; /* whether blocks that a viewer wants are left out */
} TerraneStreamInfo;

/* Set `info->size` first. [quick] */
TerraneStatus terrane_stream_get_info(TerraneStream* stream, TerraneStreamInfo* info);

/* Luanti: a world as the nodes of one of its games. Here z is Luanti's, which is -1 - z in the rest of this header. */

typedef struct TerraneLuanti TerraneLuanti;

enum {
    TERRANE_NODE_PASSES_LIGHT = 1,    /* paramtype is "light" */
    TERRANE_NODE_PASSES_SUNLIGHT = 2, /* sunlight_propagates */
    TERRANE_NODE_FACEDIR = 4,
    TERRANE_NODE_WALLMOUNTED = 8
};

/* A node that the game has, or an alias of one. */
typedef struct TerraneNode {
    const char* name;
    uint16_t content_id;
    uint8_t flags;
    uint8_t light_source;
} TerraneNode;

/* `nodes` must include "air". `rules` holds the bytes of a file of rules, as `terrane export --nodes` takes, and may be
 * empty. [quick] */
TerraneStatus terrane_luanti_open(TerraneWorld* world, const TerraneNode* nodes, size_t node_count, const char* rules,
                                  size_t rules_length, TerraneLuanti** luanti);
void terrane_luanti_close(TerraneLuanti* luanti);

/* Fills three arrays that run along x, then y, then z, as a VoxelManip's do. The light in `param1` is Luanti's own.
 * [waits] */
TerraneStatus terrane_luanti_read(TerraneLuanti* luanti, TerraneBox box, uint16_t* content_ids, uint8_t* param1,
                                  uint8_t* param2, size_t capacity, const TerraneCancel* cancel);

#ifdef __cplusplus
}
#endif
#endif
