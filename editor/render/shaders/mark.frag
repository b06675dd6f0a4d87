#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec4 line;
layout(location = 2) flat in vec4 colour;

layout(location = 0) out vec4 pixel;

// Returns what the depth slices store in the depth buffer for that depth.
float storedDepth(float depth)
{
    int slice = depth < frame.cuts.y ? 0 : depth < frame.cuts.z ? 1 : 2;
    float nearest = frame.cuts[slice];
    float furthest = frame.cuts[slice + 1];
    return (float(slice) + clamp(mix(sliceOverlap, 1.0, (1.0 - nearest / depth) * furthest / (furthest - nearest)), 0.0, 0.99999)) / 3.0;
}

void main()
{
    float along = clamp(place.x, 0.0, line.x);
    pixel = vec4(colour.rgb, 1.0) * colour.a * clamp(line.y + 0.5 - distance(place, vec2(along, 0.0)), 0.0, 1.0);
    // Pull the line slightly nearer, so that it wins against the faces that it lies on.
    gl_FragDepth = line.z == 0.0 ? 0.0 : storedDepth(0.98 / mix(line.z, line.w, along / max(line.x, 0.01)));
}
