#version 440

layout(location = 0) in vec2 surface;
layout(location = 0) out vec4 pixel;

// A white line with a dark lining shows on any block.
void main()
{
    vec2 pixels = min(surface, 1.0 - surface) / fwidth(surface);
    float fromEdge = min(pixels.x, pixels.y);
    pixel = fromEdge < 1.5 ? vec4(1.0) : fromEdge < 2.7 ? vec4(0.0, 0.0, 0.0, 0.55) : vec4(1.0, 1.0, 1.0, 0.14);
}
