#version 440

layout(location = 0) in float height;
layout(location = 0) out vec4 pixel;

// A map is cleared to 0, which must lie below any land. heights.glsl takes this off again.
void main() { pixel = vec4(height + 2048.0); }
