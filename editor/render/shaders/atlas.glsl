// Describes a material. The numbers match Material in atlas.hpp, and Texture::Alpha.

const int tintedFlag = 1;
const int halvedFlag = 2;
const int waterFlag = 16;
const int closesFlag = 32;
const int unshadedFlag = 64;
const int twoSidedFlag = 128;
const int straysFlag = 256;
const int upperHalfFlag = 512;
const int mottledFlag = 1024;
const int shuffledFlag = 2048;
const int holesAlpha = 1;
const int translucentAlpha = 2;
const int tintShareAlpha = 3;

const float pageSide = 1024.0;

struct Material {
    vec4 tile; // its corner and its size on the page, from 0 to 1
    ivec4 facts; // its page, its last mipmap, its flags and its kind of alpha
};

bool has(Material material, int flag) { return (material.facts.z & flag) != 0; }
float spanOf(Material material) { return float(1 << (material.facts.z >> 2 & 3)); }

// Returns noise from -1 to 1. It repeats every chunk, so it needs no world position.
float speckle(ivec2 place, int period)
{
    uint bits = uint(place.x & (period - 1)) * 0x9e3779b1u ^ uint(place.y & (period - 1)) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return float(int(bits)) / 2147483648.0;
}

// Whole blocks and far cells differ a little, which gives texture long after the texels have faded.
float mottle(vec2 blocks, vec2 blocksInPixel, float strength)
{
    return 1.0 + strength * speckle(ivec2(floor(blocks)), 32) * (1.0 - smoothstep(0.19, 0.56, max(blocksInPixel.x, blocksInPixel.y)));
}

float mottlingOf(float farSurface) { return farSurface == 0.0 ? 0.06 : 0.06 * (farSurface - 1.0); }
