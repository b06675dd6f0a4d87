#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "item.glsl"
#include "corner.glsl"

layout(location = 0) out vec2 surface;
layout(location = 1) flat out int pattern;

void main()
{
    Corner corner = cornerOf(takeQuad());
    vec3 place = (frame.toShadowMap[int(item.depth.w)] * vec4(fromCamera(corner.local), 1.0)).xyz;
    surface = corner.surface;
    pattern = item.depth.w == 0.0 ? patternNumber() : 0;
    
    gl_Position = vec4(isBlank() ? vec2(2.0) : place.xy, item.depth.x * shadowDepth(place.z) + item.depth.y, 1.0);
}
