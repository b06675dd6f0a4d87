#version 440
#extension GL_GOOGLE_include_directive : require
#include "atlas.glsl"
#include "pages.glsl"

layout(location = 0) in vec2 surface;
layout(location = 1) flat in vec4 tile;
layout(location = 2) flat in ivec4 facts;

void main()
{
    Material material = Material(tile, facts);
    if (facts.w != holesAlpha)
        return;
    // Sunlight comes through leaves in flecks wide enough for a shadow map to hold.
    if (has(material, closesFlag) ? speckle(ivec2(floor(surface * spanOf(material) * 3.0)), 512) > 0.45
                                  : texelAt(material, surface, 0.0).a < 0.5)
        discard;
}
