layout(binding = 5) uniform highp sampler2DShadow shadowMap0;
layout(binding = 6) uniform highp sampler2DShadow shadowMap1;
layout(binding = 7) uniform highp sampler2DShadow shadowMap2;
layout(binding = 8) uniform highp sampler2DShadow shadowMap3;

vec3 placeIn(int map, vec3 position) { return (frame.toShadowMap[map] * vec4(position, 1.0)).xyz; }

float filtered(highp sampler2DShadow map, vec3 centre)
{
    float lit = 0.0;
    for (int tap = 0; tap < 4; ++tap)
        lit += textureLod(map, centre + vec3((vec2(tap & 1, tap >> 1) - 0.5) / frame.direct.w, 0.0), 0.0);
    return lit / 4.0;
}

float sunlitIn(int map, vec3 position, vec3 facing)
{
    float texel = 1.0 / frame.direct.w;
    // Move off the surface by the filter's width, so that no tap lands behind the surface.
    vec3 place = placeIn(map, position) + normalize(mat3(frame.toShadowMap[map]) * facing) * 3.4 * texel;
    vec3 centre = vec3(0.5 + 0.5 * place.xy, shadowDepth(place.z + texel));
    // OpenGL 3.3 cannot index samplers.
    switch (map) {
    case 0: return filtered(shadowMap0, centre);
    case 1: return filtered(shadowMap1, centre);
    case 2: return filtered(shadowMap2, centre);
    }
    return filtered(shadowMap3, centre);
}

// Samples the finest map that holds the point, and blends in the next map toward its rim.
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
