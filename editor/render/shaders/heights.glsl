// Reads the maps of the land's height. A mipmap holds the mean height over a wider square.

layout(binding = 9) uniform highp sampler2D heightMap0;
layout(binding = 10) uniform highp sampler2D heightMap1;
layout(binding = 11) uniform highp sampler2D heightMap2;

// Returns how far the land around a point stands above it on average, over a square that is about `metres` wide. The
// result fades to 0 at the map's rim.
float landAbove(highp sampler2D map, int number, vec3 position, float metres)
{
    mat4 toMap = frame.toShadowMap[4 + number];
    vec2 place = (toMap * vec4(position, 1.0)).xy;
    float level = max(log2(metres * toMap[0][0] * 0.5 * float(textureSize(map, 0).x)), 0.0);
    // Four samples hide the squares of the mipmap.
    float sum = 0.0;
    for (int tap = 0; tap < 4; ++tap)
        sum += textureLod(map, 0.5 + 0.5 * (place + (vec2(tap & 1, tap >> 1) - 0.5) * metres * toMap[0][0]), level).r;
    return (sum / 4.0 - 2048.0 - position.y - frame.cameraPlace.y) * (1.0 - smoothstep(0.6, 0.85, length(place)));
}

// Returns the share of the sky that trees, cliffs and hills leave to a surface. `widest` is the valley's depth.
float skySeen(vec3 position, vec3 facing, out float widest)
{
    widest = landAbove(heightMap2, 2, position + 20.0 * facing * vec3(1, 0, 1), 260.0);
    vec3 above = vec3(landAbove(heightMap0, 0, position + 2.5 * facing * vec3(1, 0, 1), 5.0) - 0.4,
                      landAbove(heightMap1, 1, position + 6.0 * facing * vec3(1, 0, 1), 36.0) - 1.0, widest - 3.0);
    vec3 slope = max(above, 0.0) / vec3(4.5, 13.0, 48.0);
    vec3 open = 1.0 - vec3(0.5, 0.45, 0.4) * slope / sqrt(0.6 + slope * slope);
    return open.x * open.y * open.z;
}

// Returns the mist's colour and cover. It fills the valleys and lies on the plains, and thins quickly above them.
vec4 mistOver(vec3 position, float valleyDepth, vec3 sky)
{
    if (frame.horizon.w == 0.0)
        return vec4(0.0);
    vec2 place = position.xz + frame.cameraPlace.xz;
    float thickness = 5.0 + 16.0 * textureLod(noiseImage, place / 4096.0, 1.0).r;
    float there = max(0.6 - valleyDepth / thickness, -0.3);
    float here = there + abs(position.y) / thickness;
    float mean = abs(here - there) < 0.01 ? exp(-there) : (exp(-there) - exp(-here)) / (here - there);
    float cover = 1.0 - exp(-frame.horizon.w * mean * max(min(length(position), 2500.0) - 30.0, 0.0) / 260.0);
    return vec4(0.45 * sky + 0.6 * frame.ambient.rgb + 0.2 * frame.direct.rgb, 0.9 * cover);
}
