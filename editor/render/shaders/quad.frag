#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "item.glsl"
#define PASSED in
#include "varyings.glsl"
#include "air.glsl"
#include "patterns.glsl"
#ifdef SHADOWED
#include "shadows.glsl"
#endif
#ifdef OVERLAID
#include "overlays.glsl"
#endif
#ifdef BLENDED
#include "water.glsl"
#endif

layout(location = 0) out vec4 pixel;

vec3 tinted(vec3 colour, Tint tint)
{
    if (tint.low.w == 0.0)
        return colour;
    vec3 voxel = floor(position + frame.cameraFraction.xyz - 0.4 * normal) + 0.5;
    vec3 offset = 2.0 * voxel - tint.low.xyz - tint.high.xyz;
    offset.y *= float(tint.low.w == 2.0);
    bool inside = all(greaterThan(voxel, tint.low.xyz)) && all(lessThan(voxel, tint.high.xyz))
        && (tint.low.w == 1.0 || length(offset) < tint.high.x - tint.low.x);
    return inside ? mix(colour, tint.colour.rgb, tint.colour.a) : colour;
}

void main()
{
    int pattern = int(paint.a);
    ivec2 texel = ivec2(floor(surface * 16.0));
    vec2 footprints = fwidth(evenSurface) * 16.0;
    float footprint = max(footprints.x, footprints.y);
    float detail = 1.0 - smoothstep(0.7, 2.6, footprint);
    float dither = ditherAt(gl_FragCoord.xy);
#ifdef SHADOWED
    float sun = sunlit(position, facing);
#else
    float sun = 1.0;
#endif
    vec3 colour = albedoAt(pattern, paint.rgb, texel, normal, detail) * (indirect + direct * sun);
    // Whole blocks differ a little too, which gives texture long after the texels have faded.
    if (pattern != 0 && pattern != waterPattern)
        colour *= 1.0 + (pattern == leavesPattern ? 0.2 : 0.06) * speckle(texel >> 4) * (1.0 - smoothstep(3.0, 9.0, footprint));
#ifdef OVERLAID
    colour = overlaid(colour);
#endif
    vec3 direction = normalize(position);
    vec3 sky = skyColour(direction);

#ifdef BLENDED
    float open = min(1.3 * indirect.b / frame.ambient.b, 1.0);
    vec4 own = pattern == waterPattern ? waterAt(direction, colour, open, sun * open) : glassAt(direction, colour, open, texel, detail);
    colour = tinted(tinted(encode(fogged(own.rgb, position, sky)), frame.selection), frame.tool);
    // Blending happens after tone mapping. Water is made exact over a black bed, which is most of any sea.
    vec3 behind = pattern == waterPattern ? encode(fogged(vec3(0.0), position, sky)) : colour;
    pixel = vec4(colour - (1.0 - own.a) * behind, own.a);
    // Where slices overlap, the nearer one has already blended this.
    if (dot(position, frame.screenForward.xyz) < item.depth.z)
        discard;
#else
    colour = encode(fogged(colour, position, sky)) + (dither - 0.5) / 255.0;
    pixel = vec4(tinted(tinted(colour, frame.selection), frame.tool), 1.0);
#endif
#ifndef OPAQUE
    if (dither < item.dither.x || dither >= item.dither.y || isHole(pattern, texel, length(position) * frame.cameraFraction.w))
        discard;
#endif
}
