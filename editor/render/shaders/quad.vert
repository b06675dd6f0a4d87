#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "item.glsl"
#ifdef SHADED_AT_CORNERS
#include "air.glsl"
#endif
#include "atlas.glsl"
#include "corner.glsl"
#define PASSED out
#include "varyings.glsl"

float level(uint corners, int corner) { return float(corners >> (6 * corner) & 63u) / 60.0; }
float openness(int corner) { return isFar() ? 1.0 : float(quad.z >> (24 + 2 * corner) & 3u) / 3.0; }
float skyAt(int corner) { return level(quad.z, isFar() ? corner & 1 : corner); }
float lampAt(int corner) { return isFar() ? 0.0 : level(quad.w, corner); }
float brightness(int corner) { return openness(corner) + skyAt(corner) + lampAt(corner); }

// Rises to 1 as a block shrinks to a few pixels, where full contrast would stripe a hillside.
float smallness() { return smoothstep(0.04, 0.3, length(position) * frame.cameraFraction.w); }

// Returns the indirect light, and sets the direct.
vec3 computeLight(int corner, vec3 lit, bool isShaded)
{
    float sky = skyAt(corner);
    float lamp = lampAt(corner);
    vec3 bounce = frame.direct.rgb * frame.toLight.y * vec3(0.13, 0.125, 0.09);
    vec3 ambient = (frame.ambient.rgb * (1.0 - (0.26 - 0.12 * smallness()) * (1.0 - lit.y)) + bounce * (1.0 - lit.y)) * (1.0 + 0.09 * (abs(lit.x) - abs(lit.z)));
    direct = frame.direct.rgb * (isShaded ? max(dot(lit, frame.toLight.xyz), 0.0) : 0.12 + 0.85 * frame.toLight.y);
    vec3 around;
    if ((quad.y >> 29 & 1u) != 0u) {
        // Daylight falls by a level for each metre of water, so it gives the depth. Red fades first.
        float root = sqrt(sky);
        float cube = sky * sky * sky;
        vec3 left = cube * vec3(cube * sky * sky * root, 0.2 + 0.8 * root, 1.0);
        // A branch on the camera alone would leak shaders, as in `isFar`.
        if (!isPlain)
            left = mix(left, mix(vec3(0.07, 0.17, 0.21), vec3(1.0), pow(vec3(sky), vec3(3.0, 1.6, 1.3))), float(isUnderWater()));
        around = ambient * left;
        direct *= left;
    } else {
#ifdef SHADOWED
        direct *= smoothstep(0.3, 0.7, sky);
#else
        direct *= 0.3 * sky * sky + 0.7 * smoothstep(0.86, 1.0, sky);
#endif
        // From a distance, the shade under an overhang would be a black hole in the picture.
        float gloom = 0.36 * smoothstep(8.0, 64.0, length(position));
        around = vec3(0.030, 0.033, 0.042) * (1.0 - sky) + ambient * max(sky * sky, gloom);
    }
    around += vec3(1.45, 0.88, 0.42) * lamp * lamp * lamp * (1.0 - 0.8 * sky * (1.0 - frame.toSun.w));
    float occlusion = mix(0.36, 1.0, openness(corner)) - (isFar() ? float(quad.x >> 28) / 30.0 : 0.0);
    occlusion = mix(occlusion, 1.0, 0.55 * smallness());
    direct *= 0.3 + 0.7 * occlusion;
    if (quad.y >> 31 == 0u)
        return around * occlusion;
    direct = vec3(0.0);
    return vec3(1.3 + 1.7 * frame.toSun.w);
}

void main()
{
    ivec2 at = takeQuad();
    int face = faceNumber();
    if (!isLoose() && (face == 0 || face == 1 || face == 5))
        at = at.yx; // counter-clockwise from the front
    // The diagonal goes through the brighter pair of corners, or occlusion would show as streaks.
    if (isFar() ? foldsOtherWay() : brightness(0) + brightness(3) > brightness(1) + brightness(2))
        at = ivec2(at.y, 1 - at.x);

    Corner corner = cornerOf(at);
    // A skirt reaches far down, and a software renderer would test each of its hidden pixels.
    if (isFar() && !isSloped() && skyAt(0) == skyAt(1) && corner.local.y < item.dither.w) {
        float rise = min(item.dither.w, farTop()) - corner.local.y;
        corner.local.y += rise;
        corner.surface.y -= rise / item.origin.w;
        corner.inside.y -= rise / item.origin.w;
    }
    position = fromCamera(corner.local);
    // The pipelines for loose faces draw both sides, for the sake of leaves and water. If only some of a
    // face's corners were thrown away, it would stretch across the picture.
    bool facesAway = isLoose() && !has(corner.material, twoSidedFlag) && dot(corner.normal, fromCamera(corner.anchor)) > 0.0;
    // Rounding can give a face that is seen edge-on a pixel, at a depth in front of the ground that hides it.
    bool isEdgeOn = !isLoose() && !isFar() && abs(dot(corner.normal, position)) < 1e-4;
    bool isShaded = !isLoose() || !has(corner.material, unshadedFlag);
    normal = isShaded ? corner.normal : vec3(0, 1, 0);
    surface = corner.inside;
    evenSurface = corner.surface;
    paint = vec4(decode(vec3(uvec3(quad.y >> 16, quad.y >> 8, quad.y) & 255u) / 255.0), float(quad.y >> 24 & 7u));
#ifndef ONLY_FAR
    tile = corner.material.tile;
    facts = corner.material.facts;
#endif
    vec3 lit = isFar() ? farFacing() : normal;
    float moonlit = quad.y >> 31 != 0u ? 0.0 : 0.6 * frame.toSun.w * frame.toSun.w * (1.0 - lampAt(at.x + 2 * at.y));
    indirect = vec4(computeLight(at.x + 2 * at.y, lit, isShaded), moonlit);
#ifdef SHADED_AT_CORNERS
    vec3 colour = throughAir(greyed(paint.rgb, moonlit) * (indirect.rgb + direct), position, skyColour(normalize(position)));
    // Tone mapping flattens the mottling of bright land.
    float flattening = 1.0 + max(max(max(colour.r, colour.g), colour.b) - 0.7, 0.0) / 0.32;
    shaded = vec4(encode(colour), mottlingOf(paint.a) / (2.2 * flattening * flattening));
#endif
#ifdef SHADOWED
    facing = lit;
    daylit = quad.y >> 31 != 0u ? 0.0 : max(min(2.0 * skyAt(at.x + 2 * at.y), 1.0) - lampAt(at.x + 2 * at.y), 0.0);
    // Mist lies on water, and so over its bed.
    daylit = (quad.y >> 29 & 1u) != 0u ? max(daylit, 0.3) : daylit;
#endif
#ifdef OVERLAID
    within = vec4(at, skyAt(at.x + 2 * at.y), lampAt(at.x + 2 * at.y));
    inChunks = isFar() ? vec3(corner.local.x, 32.0 * item.origin.w, corner.local.z) / (64.0 * item.origin.w) : corner.local / 32.0;
#endif
#ifdef BLENDED
    // Where two quads overlapped, they would be blended twice.
    float overlap = 0.0;
#else
    // A hundredth of a pixel closes the cracks where a long edge meets two short ones.
    // Slopes share all their corners, and would part if they were widened.
    float overlap = isSloped() && corner.normal.y > 0.0 ? 0.0 : 0.01 * frame.cameraFraction.w * length(position);
#endif
    gl_Position = isBlank() || facesAway || isEdgeOn ? vec4(2, 2, 2, 1) : project(position + corner.outward * overlap);
}
