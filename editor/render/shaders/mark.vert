#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec4 from; // see MarkInstance in marks.hpp
layout(location = 1) in vec4 to;
layout(location = 2) in vec4 paint;

layout(location = 0) out vec2 place; // pixels along the line and across it
layout(location = 1) flat out vec4 line; // x: its length; y: its radius; zw: 1 / depth at its ends
layout(location = 2) flat out vec4 colour;

void main()
{
    float span = distance(from.xy, to.xy);
    vec2 along = span > 0.01 ? (to.xy - from.xy) / span : vec2(1.0, 0.0);
    float margin = from.w + 1.0;
    place = vec2((gl_VertexIndex & 1) == 0 ? -margin : span + margin, gl_VertexIndex < 2 ? -margin : margin);
    line = vec4(span, from.w, from.z, to.z);
    colour = paint;

    vec2 offset = (from.xy + along * place.x + vec2(-along.y, along.x) * place.y) * frame.cameraFraction.w;
    vec3 direction = frame.screenForward.xyz + offset.x * normalize(frame.screenRight.xyz) + offset.y * normalize(frame.screenUp.xyz);
    gl_Position = vec4((frame.viewProjection * vec4(direction, 0.0)).xy, 0.5, 1.0);
}
