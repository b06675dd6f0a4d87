layout(binding = 3) uniform highp sampler2DShadow shadowMaps;

vec3 placeIn(int map, vec3 position) { return (frame.toShadowMap[map] * vec4(position, 1.0)).xyz; }

float sunlitIn(int map, vec3 position, vec3 facing)
{
    float texel = 1.0 / frame.direct.w;
    // Off the surface by the width of the filter, so that no tap lands behind it.
    vec3 place = placeIn(map, position) + normalize(mat3(frame.toShadowMap[map]) * facing) * 3.4 * texel;
    vec3 centre = vec3((0.5 + 0.5 * place.x + float(map)) / 4.0, 0.5 + 0.5 * place.y, shadowDepth(place.z + texel));
    float lit = 0.0;
    for (int tap = 0; tap < 4; ++tap)
        lit += textureLod(shadowMaps, centre + vec3((vec2(tap & 1, tap >> 1) - 0.5) * vec2(0.25, 1.0) * texel, 0.0), 0.0);
    return lit / 4.0;
}

// From the finest map that holds the point, and toward its rim from the next too.
float sunlit(vec3 position, vec3 facing)
{
    int map = 3;
    float rim = length(placeIn(3, position));
    for (int finer = 2; finer >= 0; --finer) {
        float radius = length(placeIn(finer, position));
        if (radius < 0.98) {
            map = finer;
            rim = radius;
        }
    }
    float lit = sunlitIn(map, position, facing);
    if (rim > 0.78)
        lit = mix(lit, map == 3 ? 1.0 : sunlitIn(min(map + 1, 3), position, facing), smoothstep(0.78, 0.98, rim));
    return lit;
}
