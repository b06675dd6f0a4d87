#version 440
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "air.glsl"

layout(location = 0) in vec3 direction;
layout(location = 0) out vec4 pixel;

float disc(vec3 unit, vec3 centre, float radius)
{
    return 1.0 - smoothstep(radius, radius + 1.5 * frame.cameraFraction.w, distance(unit, centre));
}

float stars(vec3 unit)
{
    vec3 cell = floor(unit * 90.0);
    uvec3 bits = uvec3(cell + 128.0) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    uint mixed = bits.x ^ bits.y ^ bits.z;
    mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
    vec4 chance = vec4(uvec4(mixed, mixed >> 8, mixed >> 16, mixed >> 24) & 255u) / 255.0;
    float size = max(frame.cameraFraction.w, 0.0007);
    return 0.7 * pow(chance.w, 60.0) * max(1.0 - distance(unit, normalize(cell + 0.2 + 0.6 * chance.xyz)) / size, 0.0);
}

void main()
{
    vec3 unit = normalize(direction);
    float night = frame.toSun.w;
    float risen = smoothstep(-0.004, 0.012, unit.y);
    float halo = 1.0 / (1.0 + 1800.0 * (1.0 - dot(unit, frame.toSun.xyz)));
    vec3 sun = (frame.direct.rgb * (1.0 - night) + frame.glow.rgb) * (14.0 * disc(unit, frame.toSun.xyz, 0.014) + 0.9 * halo);
    vec3 colour = skyColour(unit) + risen * sun;
#ifndef PLAIN
    float seas = 0.4 + 0.9 * texture(noiseImage, 9.0 * unit.xy).r;
    float moon = seas * disc(unit, -frame.toSun.xyz, 0.016) + 0.05 / (1.0 + 500.0 * (1.0 + dot(unit, frame.toSun.xyz)));
    colour += risen * vec3(0.80, 0.86, 1.0) * night * (moon + night * night * stars(unit) * min(5.0 * unit.y, 1.0));
#endif
    vec4 clouds = cloudsAt(unit);
    colour = mix(colour, clouds.rgb, clouds.a);
    if (isUnderWater())
        colour = fogged(colour, unit * frame.screenForward.w * 0.5, colour);
    pixel = vec4(mix(encode(colour) + (ditherAt(gl_FragCoord.xy) - 0.5) / 255.0, frame.background.rgb, frame.background.a), alphaForDepth(1e6));
}
