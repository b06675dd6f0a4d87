#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) out vec3 direction;

// Draws one quad at the far plane, so that only pixels with no terrain are shaded.
void main()
{
    vec2 screen = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0;
    direction = frame.screenForward.xyz + screen.x * frame.screenRight.xyz + screen.y * frame.screenUp.xyz;
    gl_Position = (frame.viewProjection * vec4(direction, 0.0)).xyww;
}
