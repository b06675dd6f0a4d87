#version 440

layout(binding = 12) uniform sampler2D picture;

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

void main() { pixel = vec4(texture(picture, place).rgb, 1.0); }
