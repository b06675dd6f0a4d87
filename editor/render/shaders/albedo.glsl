// Returns a surface's colour and cover.

vec4 farAlbedo(vec2 change)
{
    return vec4(paint.rgb * mottle(surface, change, mottlingOf(paint.a)), 1.0);
}

#ifdef ONLY_FAR
vec4 albedo() { return farAlbedo(fwidth(evenSurface)); }
#else
#include "pages.glsl"

// Returns the place in the texture. A voxel with random variants shows the same one on all its sides.
vec2 placeIn(Material material)
{
    if (!has(material, shuffledFlag))
        return surface;
    ivec3 voxel = ivec3(floor(position + frame.cameraPlace.xyz - 0.5 * normal));
    float span = spanOf(material);
    float block = floor((0.5 + 0.4999 * speckle(voxel.xz + ivec2(389, 677) * voxel.y, 1024)) * span * span);
    return (vec2(mod(block, span), floor(block / span)) + min(fract(surface * span), 0.999)) / span;
}

vec4 filteredTexel(Material material, vec2 across, vec2 up)
{
    vec2 place = placeIn(material);
    vec2 texels = material.tile.zw * pageSide;
    vec2 squares = vec2(dot(across * texels, across * texels), dot(up * texels, up * texels));
    float longer = max(max(squares.x, squares.y), 1e-9);
    float shorter = min(squares.x, squares.y);
#ifdef SHADOWED
    // Several samples along the pixel's longer side keep ground sharp where it is seen at a slant.
    float level = 0.5 * log2(max(shorter, longer / 12.0));
    vec2 along = (squares.x > squares.y ? across : up) * float(material.facts.w != holesAlpha || has(material, closesFlag));
    vec2 block = floor(place * spanOf(material));
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 3; ++tap)
        sum += texelAt(material, clamp(place + along * (float(tap) - 1.0) / 3.0, (block + 0.001) / spanOf(material), (block + 0.999) / spanOf(material)), level);
    return sum / 3.0;
#else
    // A software renderer is twice as quick with one mipmap as with a blend of two, so they are dithered instead.
    return texelAt(material, place, floor(0.5 * log2(max(shorter, longer / 3.0)) + ditherAt(gl_FragCoord.yx)));
#endif
}

vec4 albedo()
{
    Material material = Material(tile, facts);
    vec2 across = dFdx(evenSurface);
    vec2 up = dFdy(evenSurface);
    vec2 change = abs(across) + abs(up);
#ifndef ONLY_CUBES
    if (tile.z == 0.0)
        return farAlbedo(change);
#endif
    vec4 texel = filteredTexel(material, across, up);
    float share = facts.w == tintShareAlpha ? texel.a : float(has(material, tintedFlag));
    // Qt RHI has no sRGB textures on OpenGL, so this polynomial decodes them.
    vec3 colour = texel.rgb * (texel.rgb * (texel.rgb * 0.30531 + 0.68217) + 0.01252) * mix(vec3(1.0), paint.rgb, share);
    if (has(material, halvedFlag)) {
        float span = spanOf(material);
        colour *= 1.9885 * mottle(surface * span, change * span, has(material, closesFlag) ? 0.2 : has(material, mottledFlag) ? 0.06 : 0.0);
    }
    return vec4(colour, facts.w == holesAlpha || facts.w == translucentAlpha ? texel.a : 1.0);
}
#endif
