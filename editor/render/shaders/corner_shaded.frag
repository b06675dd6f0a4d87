#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "atlas.glsl"
#define PASSED in
#include "varyings.glsl"

layout(location = 0) out vec4 pixel;

void main()
{
    pixel = vec4(shaded.rgb * mottle(evenSurface, fwidth(evenSurface), shaded.a) + (ditherAt(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
