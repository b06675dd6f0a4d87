/* The generator ABI: one function fills a tile of 32 x 32 columns, for the world itself and for the far view. */
#ifndef TERRANE_GENERATOR_H
#define TERRANE_GENERATOR_H

#include "block_look.h"
#include "plugin.h"
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TERRANE_GENERATOR_KIND "generator/1"

enum { TERRANE_TILE_SIDE = 32, TERRANE_TILE_COLUMNS = 32 * 32 };

/* A number from TerraneSetup.block. It means nothing outside its instance, except that 0 is air. */
typedef uint32_t TerraneBlock;

enum {
    TERRANE_SETTING_INTEGER,
    TERRANE_SETTING_NUMBER,
    TERRANE_SETTING_TOGGLE, /* "true" or "false" */
    TERRANE_SETTING_CHOICE,
    TERRANE_SETTING_TEXT,
    TERRANE_SETTING_BLOCK, /* a block state */
    TERRANE_SETTING_FILE,  /* a full path, or "" */
    /* A save says that the land is a Minecraft save's, so that exporting a save copies that one with the edits.
     * Terrane 0.1 refuses these two. */
    TERRANE_SETTING_SAVE,      /* a file: the save's folder, its level.dat or a zip archive */
    TERRANE_SETTING_DIMENSION, /* text: "overworld", "nether", "end" or another dimension's id */
    /* These two say that the land is the one that Minecraft would make, in the dimension that a setting names. A seed
     * typed as text then means what it does in the game, and an exported save goes on past its edge. The generator
     * calls `declare_game_data`. Terrane 0.1 refuses them too. */
    TERRANE_SETTING_GAME,  /* a file: the game's jar, or a folder that holds data/ and version.json */
    TERRANE_SETTING_PACKS, /* the full paths of folders and zips, with '\n' between them; later ones cover earlier */
    TERRANE_SETTING_TYPE_COUNT
};

enum { TERRANE_SETTING_IS_ADVANCED = 1 }; /* Forms show such a setting only when the user asks for it. */

typedef struct TerraneSetting {
    uint32_t size;
    uint32_t type;
    const char* key; /* spelled like a plugin's id */
    const char* label;
    const char* help;
    const char* default_value; /* as a user would type it */
    double minimum, maximum;   /* inclusive; for integers and numbers */
    const char* choices;       /* "first|second|third"; for a file, patterns such as "*.png|*.tif" */
    /* TERRANE_SETTING_IS_ADVANCED, or 0. An initializer may leave it out. */
#ifdef __cplusplus
    uint32_t flags = 0;
#else
    uint32_t flags;
#endif
} TerraneSetting;

enum {
    TERRANE_IMAGE_LEVELS, /* from 0 for black or the lowest sample to 1 for white or the highest; a void is 0 */
    TERRANE_IMAGE_COLOURS /* a PNG's 0xRRGGBB, which a float holds exactly; -1 where it is transparent */
};

typedef struct TerraneImage {
    uint32_t size;
    uint32_t kind;
    int32_t width, height;
    const float* values; /* at x + width * y, from the top left corner */
} TerraneImage;

/* Blocks that TerraneTile.place draws, around a foot. */
typedef struct TerraneObject {
    uint32_t size;
    int32_t reach;  /* how far it extends from its foot along x or z, however it is turned */
    int32_t height; /* how many layers it has from its foot upward */
    const void* host_data;
} TerraneObject;

/* A part of an object, in metres from its foot. The corners are inclusive, and in any order. It cannot grow. */
typedef struct TerraneObjectBox {
    int32_t x0, y0, z0, x1, y1, z1;
    TerraneBlock block;
} TerraneObjectBox;

/* An endless set of places that lie at least a spacing apart, and about as close together as chance allows. */
typedef struct TerraneScatter TerraneScatter;
struct TerraneScatter {
    uint32_t size;
    double density; /* places in a square metre */
    const void* host_data;
    /* Writes up to `capacity` of the places in an inclusive rectangle, and returns how many there are. Any two come in
     * the same order, whatever the rectangle. Returns SIZE_MAX if it is large enough for over a million. [any thread]
     */
    size_t (*within)(const TerraneScatter* self, int32_t x0, int32_t z0, int32_t x1, int32_t z1, size_t capacity,
                     double* x, double* z);
};

/* One world's recipe, and the host's services to it. Lives until `destroy` returns, as does the text that it gives. */
typedef struct TerraneSetup TerraneSetup;
struct TerraneSetup {
    uint32_t size;
    int32_t min_y, max_y; /* inclusive */
    int64_t seed;
    void* host_data;

    /* A setting, already checked against its description. A toggle is 0 or 1, and a choice its index. [any thread] */
    double (*number)(const TerraneSetup* self, const char* key);
    const char* (*text)(const TerraneSetup* self, const char* key);

    /* Numbers a state such as "minecraft:oak_log[axis=y]". Text that is no state gives 0, and fails the instance.
     * [any thread] */
    TerraneBlock (*block)(const TerraneSetup* self, const char* state);
    /* Gives a block, in all its states, a look of the generator's own. [only in `create`] */
    void (*declare_look)(const TerraneSetup* self, const char* block, const TerraneBlockLook* look);
    /* Numbers biomes from 0. With none declared, 0 is plains. `tint` is 0xRRGGBB. [only in `create`] */
    uint32_t (*declare_biome)(const TerraneSetup* self, const char* id, uint32_t tint);
    /* Tells the user why the instance cannot be used. [any thread] */
    void (*fail)(const TerraneSetup* self, const char* message);
    /* There is nothing outside this rectangle, which is inclusive. [only in `create`] */
    void (*declare_bounds)(const TerraneSetup* self, int32_t x0, int32_t z0, int32_t x1, int32_t z1);
    /* The editor starts a new instance when this file changes, or a file directly in this folder. It does so for the
     * files in settings anyway. [only in `create`, before they are read] */
    void (*watch)(const TerraneSetup* self, const char* path);
    /* Tells the user why the land is not what they may expect, such as that no file is chosen yet. Terrane 0.1's table
     * ends before this, so check `size`. [only in `create`] */
    void (*warn)(const TerraneSetup* self, const char* message);
    /* A folder for files that can be made again, which all worlds, generators and processes share. It need not exist,
     * and is "" if there is none. Terrane 0.1's table ends before this, so check `size`. */
    const char* cache_folder;

    /* Terrane 0.1's table ends before all that follows, too. */

    /* Like `watch`, for every file in a folder and in the folders below it, apart from hidden ones. A relative path
     * starts at the plugin's folder. [only in `create`, before they are read] */
    void (*watch_tree)(const TerraneSetup* self, const char* folder);
    /* Asks for a world of this height. A new world gets it unless its maker chose one, and a world that switches to the
     * generator or changes its settings grows to hold it. `min_y` and `max_y` stay what the world has now.
     * [only in `create`] */
    void (*propose_height)(const TerraneSetup* self, int32_t min_y, int32_t max_y);
    /* Says how much of a slow start is done, from 0 to 1. Ten seconds without this count as an endless loop. Returns
     * false once nobody wants the instance. [the thread that called `create`; ignored afterwards] */
    bool (*progress)(const TerraneSetup* self, double done);

    /* Names something that the generator works out for each column, such as a temperature, so that it can be looked at.
     * The name is up to 256 letters, digits and `_-./:`, and there may be 65,536. Its colours run from `low` to `high`,
     * or if those are equal over the values that are found. Numbers the fields from 1. [only in `create`] */
    uint32_t (*declare_field)(const TerraneSetup* self, const char* name, float low, float high);

    /* Each call below gives something that lives until `destroy` returns, or else NULL and the reason in `problem`. A
     * path is relative to the plugin's folder and stays inside it, or is the text of a file setting. What is read is
     * watched, and is a part of the cache's key. [only in `create`, or on any thread to repeat such a call] */
    const char* (*read_file)(const TerraneSetup* self, const char* path, size_t* length, const char** problem);
    /* The paths of the files in and below a folder, sorted by their bytes, and then NULL. */
    const char* const* (*list_files)(const TerraneSetup* self, const char* folder, const char** problem);
    const TerraneImage* (*load_image)(const TerraneSetup* self, const char* path, uint32_t kind, const char** problem);
    /* Reads a schematic or a model, without its air. Its foot is the middle of its lowest blocks. */
    const TerraneObject* (*load_object)(const TerraneSetup* self, const char* path, const char** problem);
    /* Later boxes replace earlier ones, so a box of air cuts a part out of the object. */
    const TerraneObject* (*make_object)(const TerraneSetup* self, size_t count, const TerraneObjectBox* boxes,
                                        const char** problem);
    /* The spacing is from 1 to 100,000 m. */
    const TerraneScatter* (*make_scatter)(const TerraneSetup* self, double spacing, uint64_t seed,
                                          const char** problem);

    /* Gives a hash of the content of the game's and the packs' data that shapes the land, and the game's data version.
     * The cache and the world then know those settings' files by it, and not by their sizes and times. The generator
     * still watches them. [only in `create`] */
    void (*declare_game_data)(const TerraneSetup* self, uint64_t digest, int32_t data_version);
    /* Says that the ground of tiles with `surface_only` is approximate: at 95 % of columns, it is within this many
     * metres of the true ground. It is from 0 to 64. [only in `create`] */
    void (*declare_far_tolerance)(const TerraneSetup* self, int32_t metres);
};

typedef struct TerraneTileRequest {
    uint32_t size;
    /* Column (i, j) lies at (x + i * step, z + j * step). Both are multiples of 32 * step. */
    int32_t x, z;
    /* A power of two: 1 is the world itself. A column's ground must not depend on it, beyond a declared tolerance. */
    int32_t step;
    /* Inclusive, and within the world's. Voxels outside are ignored. */
    int32_t min_y, max_y;
    /* Only what shows from the open air is needed, so caves and ores may be skipped. */
    bool surface_only;
} TerraneTileRequest;

#define TERRANE_NO_LEVEL INT32_MIN      /* no ground, or no water */
#define TERRANE_DERIVED_LEVEL INT32_MAX /* the host finds ground, water and canopy from the voxels */

/* Starts as TERRANE_DERIVED_LEVEL, TERRANE_NO_LEVEL and zeros. As an array's element, it cannot grow; see plugin.h. */
typedef struct TerraneColumn {
    int32_t ground; /* y of the top solid block, ignoring vegetation */
    int32_t water;  /* y of the top water block above the ground */
    uint32_t biome;
    uint32_t tint; /* 0xRRGGBB for grass and leaves; 0 takes the biome's */
    /* The trees around here on average, which columns far apart would miss. Past step 4, the far view shows these
     * instead of the tile's vegetation. */
    TerraneBlock canopy_block;
    uint16_t canopy_height; /* metres above the ground */
    uint16_t canopy_cover;  /* percent */
} TerraneColumn;

#define TERRANE_NO_BIOME UINT32_MAX

/* What the user's landscape layers ask for at one place. It is the same from every tile and at every step.
 * As an array's element, it cannot grow; see plugin.h. */
typedef struct TerraneGuide {
    /* The ground's y, before it is rounded down, is to be keep * generated + lift. Untouched, they are 1 and 0. */
    float keep, lift;
    /* From -1 for no trees, through 0 for as many as usual, to 1 for a dense wood. */
    float trees;
    /* A biome that the generator declared, or TERRANE_NO_BIOME. The host paints it if the generator does not. */
    uint32_t biome;
    /* The top block of the ground, or 0. The host paints this too. */
    TerraneBlock surface;
} TerraneGuide;

#define TERRANE_ANY_BLOCK UINT32_MAX

enum {
    TERRANE_PLACE_MIRRORED = 1, /* swaps east and west before turning */
    TERRANE_PLACE_ROOTED = 2    /* continues its lowest blocks down to the ground, for up to 24 m */
};

/* Starts as air. Later writes replace earlier ones. Ranges are inclusive, and what lies outside the tile is ignored.
 * i and j count columns from 0 to 31; y is the world's. [the thread that called `fill_tile`] */
typedef struct TerraneTile TerraneTile;
struct TerraneTile {
    uint32_t size;
    void* host_data;
    TerraneColumn* columns; /* TERRANE_TILE_COLUMNS of them, at i + 32 * j */

    void (*fill)(TerraneTile* self, int32_t i, int32_t j, int32_t y0, int32_t y1, TerraneBlock block);
    /* Like `fill`, but only over voxels that hold `from`. */
    void (*replace)(TerraneTile* self, int32_t i, int32_t j, int32_t y0, int32_t y1, TerraneBlock from,
                    TerraneBlock block);
    /* Fills every column. Whole sections of 32 layers cost next to nothing. */
    void (*fill_layers)(TerraneTile* self, int32_t y0, int32_t y1, TerraneBlock block);
    /* Writes `count` voxels upward from y0. */
    void (*write)(TerraneTile* self, int32_t i, int32_t j, int32_t y0, uint32_t count, const TerraneBlock* blocks);
    bool (*holds)(const TerraneTile* self, int32_t i, int32_t j, int32_t y, TerraneBlock block);
    /* True once nobody wants the tile. Slow work should ask now and then, and return early. */
    bool (*cancelled)(const TerraneTile* self);
    /* Tells the user why there is no tile. */
    void (*fail)(TerraneTile* self, const char* message);
    /* Says that slow work is advancing. Ten seconds without this or a result count as an endless loop. */
    void (*progress)(const TerraneTile* self);
    /* For a generator with TERRANE_GUIDE_ABILITY. Places are in metres, and must lie within its reach of the rectangle
     * that the columns span. False if nothing reaches that far: every guide is then untouched. `count` may be 0. */
    bool (*guides)(TerraneTile* self, size_t count, const double* x, const double* z, TerraneGuide* out);
    /* Writes 16 x 16 x 16 voxels at once, from a corner whose i, j and y are multiples of 16. `indices` are places in
     * `palette`, at i + 16 * j + 256 * y; with NULL, all are 0. */
    void (*write_cube)(TerraneTile* self, int32_t i, int32_t j, int32_t y, uint32_t palette_count,
                       const TerraneBlock* palette, const uint16_t* indices);
    /* `nbt` is the payload of a Java Edition compound, with its id. */
    void (*block_entity)(TerraneTile* self, int32_t i, int32_t j, int32_t y, int32_t data_version, const char* nbt,
                         size_t length);
    /* Tells the user what had to be left out of a tile that is otherwise good. */
    void (*warn)(TerraneTile* self, const char* message);
    /* Like `block_entity`, for an entity. x and z are in metres from the tile's corner. Terrane 0.1's table ends before
     * this, so check `size`. */
    void (*entity)(TerraneTile* self, double x, double y, double z, int32_t data_version, const char* nbt,
                   size_t length);

    /* Terrane 0.1's table ends before all that follows, too. */

    /* Returns what has been written at a voxel so far, or 0 outside the tile. */
    TerraneBlock (*get)(const TerraneTile* self, int32_t i, int32_t j, int32_t y);
    /* Fills a run in every column at once, over the voxels that hold `from`, which may be TERRANE_ANY_BLOCK. Each array
     * has TERRANE_TILE_COLUMNS values. */
    void (*fill_columns)(TerraneTile* self, const int32_t* y0, const int32_t* y1, TerraneBlock from,
                         TerraneBlock block);
    /* Draws the part of an object that lies in this tile. x, y and z are the world's, and give its foot. `turns` are
     * quarters, clockwise from above. Its leaves and plants give way to what is there. */
    void (*place)(TerraneTile* self, const TerraneObject* object, int32_t x, int32_t y, int32_t z, int32_t turns,
                  uint32_t flags);
    /* Gives a biome to each cell of 4 x 4 x 4 m that the run touches. Other cells have their columns' biome, which is
     * also what the far view and masks see. Ignored past step 1. */
    void (*fill_biome)(TerraneTile* self, int32_t i, int32_t j, int32_t y0, int32_t y1, uint32_t biome);

    /* The field that someone is looking at, or 0. It must not change the land. */
    uint32_t field;
    /* True while the generator is being profiled. */
    bool profiling;
    /* If `field` is not 0, the generator writes its TERRANE_TILE_COLUMNS values here. They start as NaN, for none. */
    float* field_values;
    /* Adds to the time of a named part of the generator's work, without its other named parts. */
    void (*spent)(TerraneTile* self, const char* name, double seconds);
};

typedef struct TerraneGenerator TerraneGenerator;
struct TerraneGenerator {
    uint32_t size;
    uint32_t setting_count;
    const TerraneSetting* const* settings;

    /* Makes an instance for one recipe; several may live at once. The result is passed back, and may be NULL.
     * [any thread] */
    void* (*create)(const TerraneGenerator* self, const TerraneSetup* setup);
    /* Follows every `create`, a failed one too, unless the process ends first. May be NULL.
     * [any thread, after the instance's last call] */
    void (*destroy)(void* instance);
    /* Equal recipes and requests must give equal tiles. [any thread, concurrently] */
    void (*fill_tile)(const void* instance, const TerraneTileRequest* request, TerraneTile* tile);
    /* May be NULL. The result lives as long as the library. [any thread] */
    const void* (*ability)(const TerraneGenerator* self, const char* id);
};

/* Without this ability, a world starts on the ground at x = 0, z = 0. */
#define TERRANE_SPAWN_ABILITY "spawn/1"

typedef struct TerraneSpawn {
    int32_t x, z;
    float yaw; /* degrees: 0 faces north (-z), 90 east (+x) */
} TerraneSpawn;

typedef struct TerraneSpawnAbility {
    uint32_t size;
    /* [any thread, concurrently] */
    void (*find)(const void* instance, TerraneSpawn* spawn);
} TerraneSpawnAbility;

/* The generator puts its ground where TerraneTile.guides says. Without this ability, the host shifts its columns. */
#define TERRANE_GUIDE_ABILITY "guide/1"

enum { TERRANE_LONGEST_GUIDE_REACH = 4096 };

typedef struct TerraneGuideAbility {
    uint32_t size;
    /* How many metres beyond a tile it asks about. A stroke this close to a tile has it made again. */
    uint32_t reach;
} TerraneGuideAbility;

/* Without this ability, any change of a watched file outdates all of the far view's cache. */
#define TERRANE_FINGERPRINT_ABILITY "fingerprint/1"

typedef struct TerraneFingerprintAbility {
    uint32_t size;
    /* Differs whenever outside files make the columns of this inclusive rectangle differ. [any thread, concurrently] */
    uint64_t (*of_area)(const void* instance, int32_t x0, int32_t z0, int32_t x1, int32_t z1);
} TerraneFingerprintAbility;

#ifdef __cplusplus
}
#endif
#endif
