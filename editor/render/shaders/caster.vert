#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "item.glsl"
#include "atlas.glsl"
#include "corner.glsl"

layout(location = 0) out vec2 surface;
layout(location = 1) flat out vec4 tile;
layout(location = 2) flat out ivec4 facts;

void main()
{
    ivec2 at = takeQuad();
    Corner corner = cornerOf(foldsOtherWay() ? ivec2(at.y, 1 - at.x) : at);
    vec3 place = (frame.toShadowMap[int(item.depth.w)] * vec4(fromCamera(corner.local), 1.0)).xyz;
    surface = corner.inside;
    tile = corner.material.tile;
    facts = corner.material.facts;
    // Only the first map is fine enough for holes.
    if (item.depth.w > float(isBlank()))
        facts.w = 0;
    bool isLit = isLoose() && !has(corner.material, twoSidedFlag) && dot(corner.normal, frame.toLight.xyz) > 0.0;
    if (isFar() && faceNumber() == 4)
        isLit = dot(farFacing(), frame.toLight.xyz) > 0.0;
gl_Position = vec4(isBlank() || isLit ? vec2(2.0) : place.xy, item.depth.x * shadowDepth(place.z) + item.depth.y, 1.0);
}
