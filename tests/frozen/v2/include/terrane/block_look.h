/* How a block is drawn and lit. */
#ifndef TERRANE_BLOCK_LOOK_H
#define TERRANE_BLOCK_LOOK_H

#include <stdint.h>

enum {
    TERRANE_FORM_EMPTY,  /* not drawn */
    TERRANE_FORM_OPAQUE, /* a cube that stops light */
    TERRANE_FORM_CUTOUT, /* a cube with holes, such as leaves; casts shade */
    TERRANE_FORM_WATER,  /* a blended cube; dims daylight with depth */
    TERRANE_FORM_GLASS,  /* a blended cube; lets daylight through */
    TERRANE_FORM_PLANT,  /* two crossed quads */
    TERRANE_FORM_COUNT
};

enum {
    TERRANE_PATTERN_PLAIN,
    TERRANE_PATTERN_FINE,
    TERRANE_PATTERN_COARSE,
    TERRANE_PATTERN_ROCK,
    TERRANE_PATTERN_TURF, /* the colour on top, and as a fringe over soil on the sides */
    TERRANE_PATTERN_ORE,  /* flecks of the colour in stone */
    TERRANE_PATTERN_BARK,
    TERRANE_PATTERN_PLANKS,
    TERRANE_PATTERN_BRICKS,
    TERRANE_PATTERN_COBBLES,
    TERRANE_PATTERN_LEAVES,
    TERRANE_PATTERN_WATER,
    TERRANE_PATTERN_GLASS,
    TERRANE_PATTERN_BLADES,
    TERRANE_PATTERN_FLOWER,
    TERRANE_PATTERN_COUNT
};

enum {
    TERRANE_LOOK_TINTED = 1,    /* the colour multiplies its column's tint */
    TERRANE_LOOK_VEGETATION = 2 /* stands on the ground, and is not part of it */
};

typedef struct TerraneBlockLook {
    uint32_t size;
    uint32_t colour; /* 0xRRGGBB, sRGB */
    uint8_t form;
    uint8_t pattern;
    uint8_t emission; /* 0 to 15 */
    uint8_t flags;
} TerraneBlockLook;

#endif
