#version 440
#extension GL_GOOGLE_include_directive : require
#include "patterns.glsl"

layout(location = 0) in vec2 surface;
layout(location = 1) flat in int pattern;

// Sunlight comes through leaves in flecks wide enough for a shadow map to hold.
void main()
{
    if (pattern == leavesPattern && speckle(ivec2(floor(surface * 3.0))) > 0.45)
        discard;
}
