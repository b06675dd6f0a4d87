// Draws block patterns from a hash on a grid of 16 texels to the metre, so that they tile across merged quads. The numbers match
// TERRANE_PATTERN_ in block_look.h.

const int finePattern = 1;
const int coarsePattern = 2;
const int rockPattern = 3;
const int turfPattern = 4;
const int orePattern = 5;
const int barkPattern = 6;
const int planksPattern = 7;
const int bricksPattern = 8;
const int cobblesPattern = 9;
const int leavesPattern = 10;
const int waterPattern = 11;
const int glassPattern = 12;
const int bladesPattern = 13;
const int flowerPattern = 14;

const vec3 soil = vec3(0.231, 0.117, 0.046);
const vec3 stone = vec3(0.243, 0.239, 0.231);
const vec3 stem = vec3(0.10, 0.26, 0.04);

// Returns noise from -1 to 1. It repeats every chunk, so it needs no world position.
float speckle(ivec2 texel)
{
    uint bits = uint(texel.x & 511) * 0x9e3779b1u ^ uint(texel.y & 511) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return float(int(bits)) / 2147483648.0;
}

// Draws rows of bricks, each `1 << size` texels, with dark joints and every other row shifted by half.
float masonry(ivec2 texel, ivec2 size, float joint)
{
    texel.x += (texel.y >> size.y & 1) << (size.x - 1);
    ivec2 within = texel & ((ivec2(1) << size) - 1);
    return within.x == 0 || within.y == 0 ? -joint : 0.3 * joint + 0.13 * speckle(texel >> size);
}

// Returns how much lighter or darker than its block's colour a texel is. The mean is about zero.
float grain(int pattern, ivec2 texel)
{
    float fine = speckle(texel);
    switch (pattern) {
    case finePattern: return 0.05 * fine;
    case coarsePattern: return 0.16 * fine + 0.12 * speckle(texel >> 1);
    case rockPattern:
    case orePattern: return 0.07 * fine + 0.11 * speckle(ivec2(texel.x + 3 * (texel.y >> 1), texel.y) >> ivec2(2, 1));
    case turfPattern: return 0.13 * fine + 0.06 * speckle(texel >> 2);
    case barkPattern: return 0.08 * fine + 0.26 * speckle(ivec2(texel.x, texel.y + 5 * texel.x >> 3));
    case planksPattern: return 0.07 * speckle(texel >> ivec2(2, 0)) + masonry(texel, ivec2(5, 2), 0.26);
    case bricksPattern: return 0.07 * fine + masonry(texel, ivec2(3, 2), 0.34);
    case cobblesPattern: return 0.12 * fine + masonry(texel + ivec2(0, texel.x >> 3), ivec2(2, 2), 0.22);
    case leavesPattern: return 0.2 * fine + 0.24 * speckle(texel >> 1);
    case waterPattern: return 0.07 * speckle(ivec2(texel.x + 5 * (texel.y >> 1), texel.y) >> ivec2(3, 1));
    case bladesPattern: return 0.2 * speckle(ivec2(texel.x, 0)) + 0.03 * float((texel.y & 15) - 3);
    }
    return 0.0;
}

// `detail` falls to 0 as texels shrink below a pixel, and the pattern fades to its mean instead of shimmering.
vec3 albedoAt(int pattern, vec3 colour, ivec2 texel, vec3 normal, float detail)
{
    if (pattern == turfPattern && normal.y < 0.5) {
        float fringe = float(normal.y == 0.0 && float(texel.y & 15) > 7.5 + 2.0 * speckle(ivec2(texel.x, 0)));
        colour = mix(soil, colour, mix(0.85, fringe, sqrt(detail)));
    } else if (pattern == orePattern) {
        colour = mix(stone, colour, mix(0.22, float(speckle(texel >> 1) > 0.56), detail));
    } else if (pattern == flowerPattern && (texel.y & 15) < 7) {
        colour = stem;
    }
    return colour * (1.0 + detail * grain(pattern, texel));
}

// `pixel` is a pixel's width in metres. Leaves close with distance, and are then drawn as opaque.
bool isHole(int pattern, ivec2 texel, float pixel)
{
    ivec2 within = texel & 15;
    if (pattern == bladesPattern) {
        int blade = texel.x + (within.y >> 2) * (within.x < 8 ? 1 : -1);
        return (blade & 1) == 0 || float(within.y) > 8.0 + 4.0 * speckle(ivec2(blade, 7)) - 0.6 * abs(float(within.x) - 7.5);
    }
    if (pattern == flowerPattern) {
        vec2 fromHead = vec2(within) - vec2(7.5, 8.5);
        return within.y < 7 ? within.x != 7 && !(within.y == 3 && abs(within.x - 8) < 2) : dot(fromHead, fromHead) > 5.0;
    }
    return pattern == leavesPattern && speckle((texel >> 1) + 77) > 0.58 + 0.42 * smoothstep(0.035, 0.07, pixel);
}
