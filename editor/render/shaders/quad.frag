#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "item.glsl"
#define PASSED in
#include "varyings.glsl"
#include "air.glsl"
#include "atlas.glsl"
#include "albedo.glsl"
#ifdef SHADOWED
#include "shadows.glsl"
#include "heights.glsl"
#endif
#ifdef OVERLAID
#include "overlays.glsl"
#endif
#ifdef BLENDED
#ifdef SHADOWED
#include "mirror.glsl"
#endif
#include "water.glsl"
#endif

layout(location = 0) out vec4 pixel;

vec3 tinted(vec3 colour, Tint tint)
{
    if (isPlain || tint.low.w == 0.0)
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
    vec4 own = albedo();
    float dither = ditherAt(gl_FragCoord.xy);
#ifdef SHADOWED
    float sun = sunlit(position, facing) * throughClouds(position);
    // A lamp's light, and the little that reaches a cave, do not come from the sky.
    float valleyDepth;
    float seen = skySeen(position, facing, valleyDepth);
    vec3 around = indirect.rgb * mix(1.0, seen, daylit);
#else
    float sun = 1.0;
    vec3 around = indirect.rgb;
#endif
    vec3 colour = greyed(own.rgb, indirect.w) * (around + direct * sun);
#ifdef OVERLAID
    colour = overlaid(colour);
#endif
    vec3 direction = normalize(position);
    vec3 sky = skyBehind(position, direction);
#ifdef SHADOWED
    vec4 mist = mistOver(position, valleyDepth, sky);
    mist.a *= smoothstep(0.0, 0.3, daylit);
#else
    vec4 mist = vec4(0.0);
#endif

#ifdef BLENDED
    float open = min(1.3 * indirect.b / frame.ambient.b, 1.0);
    bool isWater = has(Material(tile, facts), waterFlag);
    float cover = own.a;
    own = isWater ? waterAt(direction, colour, open, sun * open) : glassAt(direction, colour, open, cover);
    colour = tinted(tinted(encode(fogged(mix(own.rgb, mist.rgb, mist.a), position, sky)), frame.selection), frame.tool);
    // Blending happens after tone mapping. Water is made exact over a black bed, which is most of any sea.
    vec3 behind = isWater ? encode(fogged(mist.rgb * mist.a, position, sky)) : colour;
    pixel = vec4(colour - (1.0 - own.a) * behind, own.a);
#else
    colour = encode(fogged(mix(colour, mist.rgb, mist.a), position, sky)) + (dither - 0.5) / 255.0;
    pixel = vec4(tinted(tinted(colour, frame.selection), frame.tool), alphaForDepth(dot(position, frame.screenForward.xyz)));
#endif
#ifdef CUTOUT
    // Leaves close with distance, and are then drawn as opaque.
    float closed = has(Material(tile, facts), closesFlag) ? smoothstep(0.035, 0.07, length(position) * frame.cameraFraction.w) : 0.0;
    if (own.a < 0.5 - 0.51 * closed)
        discard;
#endif
#ifndef OPAQUE
    if (dither < item.dither.x || dither >= item.dither.y)
        discard;
#endif
}
