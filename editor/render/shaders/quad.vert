#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "item.glsl"

layout(location = 0) in uvec4 quad; // see mesh/quad.hpp

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 light;
layout(location = 2) out vec2 surface;
layout(location = 3) flat out vec4 paint; // a: the pattern
layout(location = 4) flat out vec3 normal;

bool isOfShape()
{
    return (quad.y >> 30 & 1u) != 0u;
}

float openness(int corner) { return float(quad.z >> (24 + 2 * corner) & 3u) / 3.0; }
float level(uint corners, int corner) { return float(corners >> (6 * corner) & 63u) / 60.0; }
float lampAt(int corner) { return item.origin.w == 0.0 ? level(quad.w, corner) : 0.0; }
float brightness(int corner) { return openness(corner) + level(quad.z, corner) + lampAt(corner); }

vec3 lightAt(int corner, float towardSun)
{
    float sky = level(quad.z, corner);
    float lamp = lampAt(corner);
    vec3 ambient = mix(vec3(0.42, 0.42, 0.42), vec3(0.44, 0.50, 0.60), 0.5 + 0.5 * normal.y) * sky * sky;
    vec3 sun = vec3(0.76, 0.68, 0.54) * towardSun * (0.3 * sky * sky + 0.7 * smoothstep(0.86, 1.0, sky));
    vec3 glow = vec3(1.25, 0.88, 0.50) * lamp * lamp * lamp * (1.0 - 0.75 * sky);
    float occlusion = mix(0.36, 1.0, openness(corner)) - (isOfShape() ? 0.0 : float(quad.x >> 28) / 30.0);
    // From a distance, the shade under an overhang would be a black hole in the picture.
    vec3 gloom = vec3(0.13, 0.14, 0.17) * (1.0 + 0.2 * normal.y + 0.25 * abs(normal.x))
        * smoothstep(8.0, 64.0, length(position));
    return (max(vec3(0.030, 0.033, 0.042) + ambient, gloom) + sun + glow) * occlusion;
}

void main()
{
    vec3 voxel = vec3(uvec3(quad.x, quad.x >> 5, quad.x >> 10) & 31u);
    vec2 size = vec2((uvec2(quad.x >> 15, quad.x >> 20) & 31u) + 1u);
    int face = int(quad.x >> 25 & 7u);

    ivec2 at = ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    if (face == 0 || face == 1 || face == 5)
        at = at.yx; // counter-clockwise from the front
    // The strip's diagonal goes through the brighter pair of corners, or occlusion would show as streaks.
    if (brightness(0) + brightness(3) > brightness(1) + brightness(2))
        at = ivec2(at.y, 1 - at.x);
    vec2 along = vec2(at) * size;

    vec3 local;
    vec3 overlap = vec3(0.0);
    float towardSun;
    if (face < 6) {
        int axis = face % 3;
        vec3 across = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
        vec3 u = axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);
        vec3 v = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
        normal = face < 3 ? -across : across;
        if (isOfShape()) {
            along = (along + vec2(uvec2(quad.w >> 24, quad.w >> 28) & 15u)) / 16.0;
            // A little further in, so that it does not fight with the water around it, or with a neighbour's face.
            voxel -= normal * (float(quad.x >> 28) / 16.0 + 0.002);
        }
        local = voxel + max(normal, 0.0) + u * along.x + v * along.y;
        float cell = max(item.origin.w, 1.0);
        if (item.origin.w != 0.0) {
            local.xz *= cell;
            local.y = float(int(quad.w << 16) >> 16) + float(int(quad.w >> 16) * at.x);
        }
        surface = vec2(dot(local, v), dot(local, u)) / cell;
        overlap = u * float(2 * at.x - 1) + v * float(2 * at.y - 1);
        towardSun = max(dot(normal, sunDirection), 0.0);
    } else {
        // Plants sink into the ground before they get small enough to flicker.
        float height = 1.0 - smoothstep(0.15, 0.24, length(item.origin.xyz + voxel) * frame.cameraFraction.w);
        vec2 shift = 0.3 * fract(vec2(0.7549, 0.5698) * dot(voxel.xz, voxel.zx + vec2(3.0, 7.0))) - 0.15;
        float side = mix(0.15, 0.85, along.y);
        normal = vec3(0, 1, 0);
        local = voxel + vec3(side + shift.x, along.x * height, (face == 6 ? side : 1.0 - side) + shift.y);
        surface = vec2(voxel.x + voxel.z, 0.0) + mix(vec2(0.001), vec2(0.999), along.yx);
        towardSun = 0.7;
    }

    position = (item.origin.xyz + local) - frame.cameraFraction.xyz;
    paint = vec4(decode(vec3(uvec3(quad.y >> 16, quad.y >> 8, quad.y) & 255u) / 255.0), float(quad.y >> 24 & 31u));
    light = quad.y >> 31 != 0u ? vec3(1.1) : lightAt(at.x + 2 * at.y, towardSun);
    // A hundredth of a pixel closes the cracks where a long edge meets two short ones.
    gl_Position = project(position + overlap * (0.01 * frame.cameraFraction.w * length(position)));
}
