/* LOD source: what the far view is made from. It is data about terrain, never a mesh. */
#ifndef TERRANE_LOD_H
#define TERRANE_LOD_H

#include <stdint.h>

enum {
    TERRANE_LOD_SIDE = 64,
    TERRANE_LOD_CELLS = 64 * 64,
    TERRANE_LOD_MAX_SPANS = 15, /* in one profile */
    TERRANE_LOD_MAX_NAME_BYTES = 1 << 20
};

/* Means no ground or no water. As a span's bottom, it means the bottom of the world. */
#define TERRANE_LOD_NONE INT16_MIN

/* Everything that a region's content depends on. */
typedef struct TerraneLodKey {
    uint32_t size;
    uint32_t generator_version;
    const char* generator;
    int64_t seed;
    /* A hash of the settings, the height range, the plugin's bytes, block looks and the LOD builder's version. */
    uint64_t world_digest;
    /* A hash of the other inputs that reach this region; 0 if there are none. */
    uint64_t local_digest;
    /* A cell is 2^level metres. x and z count regions. */
    int32_t level, x, z;
} TerraneLodKey;

/* One material layer. Inclusive, in metres above the cell's ground, or above y = 0 where there is none. */
typedef struct TerraneLodSpan {
    int16_t top, bottom;
    uint16_t block;
} TerraneLodSpan;

/* What cells that differ only in height and tint have in common. Blocks and biomes are indices into `names`. */
typedef struct TerraneLodProfile {
    uint16_t first_span; /* from the top down */
    uint8_t span_count;
    uint8_t light; /* on the ground: sky light times 16, plus block light */
    int16_t water; /* its surface, measured like a span */
    uint16_t biome, top_block, canopy_block;
    uint8_t canopy_height, canopy_cover; /* metres; percent */
} TerraneLodProfile;

typedef struct TerraneLodRegion {
    uint32_t size;
    uint32_t profile_count, span_count, name_bytes;
    /* Three arrays of TERRANE_LOD_CELLS, at x + 64 * z. */
    const int16_t* grounds;
    const uint32_t* tints; /* 0xRRGGBB: colours the cell's grass and leaves */
    const uint16_t* profile_numbers;
    const TerraneLodProfile* profiles;
    const TerraneLodSpan* spans;
    /* Block states and biome ids, each followed by '\n'. There is no NUL. */
    const char* names;
} TerraneLodRegion;

#endif
