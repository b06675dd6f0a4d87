#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "item.glsl"
#include "atlas.glsl"
#include "corner.glsl"

layout(location = 0) out float height;

// Draws the land from straight above.
void main()
{
    vec3 position = fromCamera(cornerOf(takeQuad()).local);
    height = position.y + frame.cameraPlace.y;
    vec2 place = (frame.toShadowMap[int(item.depth.w)] * vec4(position, 1.0)).xy;
    gl_Position = vec4(isBlank() ? vec2(2.0) : place, item.depth.x * (0.5 - height / 4200.0) + item.depth.y, 1.0);
}
