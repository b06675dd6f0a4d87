#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec3 direction;
layout(location = 0) out vec4 pixel;

void main()
{
    vec3 unit = normalize(direction);
    float sun = smoothstep(0.9990, 0.9996, dot(unit, sunDirection));
    pixel = vec4(mix(encode(skyColour(unit) + sun), frame.background.rgb, frame.background.a), 1.0);
}
