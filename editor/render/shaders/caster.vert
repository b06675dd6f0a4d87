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
    // A draw for a wider map also covers quads that it does not need: see Shadows::Map::casters.
    bool isNearest = item.depth.w == 0.0;
    bool facesLight = dot(isSloped() && faceNumber() == 4 ? farFacing() : corner.normal, frame.toLight.xyz) > 0.0;
    bool isUnwanted = isLoose() ? (isPlant() && !isNearest) || (facesLight && !has(corner.material, twoSidedFlag))
                                : facesLight && (isFar() || !isNearest);
    if (isFar() && (uint(item.dither.z) >> (quad.x >> 5 & 3u) & 1u) == 0u)
        isUnwanted = true;
    gl_Position = vec4(isBlank() || isUnwanted ? vec2(2.0) : place.xy, item.depth.x * shadowDepth(place.z) + item.depth.y, 1.0);
}
