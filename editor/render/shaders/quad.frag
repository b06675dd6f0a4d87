#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "item.glsl"
#include "patterns.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 light;
layout(location = 2) in vec2 surface;
layout(location = 3) flat in vec4 paint;
layout(location = 4) flat in vec3 normal;

layout(location = 0) out vec4 pixel;

vec3 tinted(vec3 colour, Tint tint)
{
    if (tint.low.w == 0.0)
        return colour;
    vec3 voxel = floor(position + frame.cameraFraction.xyz - 0.4 * normal) + 0.5;
    vec3 offset = 2.0 * voxel - tint.low.xyz - tint.high.xyz;
    offset.y *= float(tint.low.w == 2.0);
    bool inside = all(greaterThan(voxel, tint.low.xyz)) && all(lessThan(voxel, tint.high.xyz))
        && (tint.low.w == 1.0 || length(offset) < tint.high.x - tint.low.x);
    return inside ? mix(colour, tint.colour.rgb, tint.colour.a) : colour;
}

void main()
{
    int pattern = int(paint.a);
    ivec2 texel = ivec2(floor(surface * 16.0));
    vec2 footprint = fwidth(surface) * 16.0;
    float detail = 1.0 - smoothstep(0.7, 2.6, max(footprint.x, footprint.y));
#ifdef CUTOUT
    if (isHole(pattern, texel, detail))
        discard;
#endif
    vec3 direction = normalize(position);
    vec3 colour = albedoAt(pattern, paint.rgb, texel, normal, detail) * light;
    // Whole blocks differ a little too, which gives texture long after the texels have faded.
    if (pattern != 0 && pattern != waterPattern)
        colour *= 1.0 + (pattern == leavesPattern ? 0.2 : 0.06) * speckle(texel >> 4) * (1.0 - smoothstep(5.0, 20.0, max(footprint.x, footprint.y)));
    float opacity = 1.0;
#ifdef BLENDED
    // Where slices overlap, the nearer one has already blended this.
    if (dot(position, frame.screenForward.xyz) < item.depth.z)
        discard;
    float grazing = 1.0 - abs(dot(direction, normal));
    float mirror = 0.03 + 0.6 * pow(grazing, 5.0);
    colour = mix(colour, skyColour(reflect(direction, normal)) * min(light.b, 1.0), mirror);
    bool rim = any(equal((texel + 1) & 14, ivec2(0)));
    opacity = pattern == waterPattern ? mix(0.56, 0.97, grazing * grazing) : mix(0.4, rim ? 0.85 : 0.28, detail);
#endif
    colour = encode(mix(colour, skyColour(direction), fogAt(position)));
    pixel = vec4(tinted(tinted(colour, frame.selection), frame.tool), opacity);
}
