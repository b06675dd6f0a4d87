// Shades the sky, and the haze or water between the camera and a surface.

// These voxels lie in so little haze that its exact colour does not show.
#if defined(PLAIN) && defined(ONLY_CUBES)
const bool isNearby = true;
#else
const bool isNearby = false;
#endif

vec3 skyColour(vec3 direction)
{
    float up = max(direction.y, 0.0);
    float low = (1.0 - up) / (1.0 + 5.0 * up);
    float away = 1.0 - dot(direction, frame.toSun.xyz);
    float near = 1.0 / (1.0 + 3.0 * away);
    return mix(frame.zenith.rgb, frame.horizon.rgb, low) + frame.glow.rgb * (vec3(1.0, 0.75 + 0.3 * low, 1.0) * low * near * near + vec3(0.4, 0.7, 0.7) / (1.0 + 90.0 * away));
}

// Returns the light that falls on level ground.
vec3 daylight() { return frame.ambient.rgb + frame.direct.rgb * frame.toLight.y; }

#ifndef SHADED_AT_CORNERS
layout(binding = 4) uniform sampler2D noiseImage;

const float cloudHeight = 1500.0;

// Plain and tinted shaders draw parts of one picture, so their clouds must agree.
#if defined(PLAIN) || defined(TINTED)
const bool hasCoarseClouds = true;
#else
const bool hasCoarseClouds = false;
#endif

// Returns where a point lies in the clouds' noise. They drift through the day.
vec2 cloudPlace(vec2 position) { return (position + frame.cameraPlace.xz + vec2(260.0, 90.0) * frame.ambient.w) / 8192.0; }

// `level` is the mipmap for a scale of 1. Only coarse clouds use it, since one whole mipmap is the quickest to read.
float cloudNoise(vec2 place, float scale, float level)
{
    return (hasCoarseClouds ? textureLod(noiseImage, place * scale, round(level + log2(scale))) : texture(noiseImage, place * scale)).r;
}

float cloudDensity(vec2 place, float level)
{
    return cloudNoise(place, 1.0, level) + 0.2 * cloudNoise(place, 4.0, level) + 0.35 * cloudNoise(place, 0.25, level) - 0.02;
}

// Returns the share of the sunlight that the clouds let through to a point.
float throughClouds(vec3 position)
{
    float rise = cloudHeight - frame.cameraPlace.y - position.y;
    float density = cloudDensity(cloudPlace(position.xz + frame.toLight.xz * rise / max(frame.toLight.y, 0.25)), 0.0);
    // The land at hand stays in the sun, since that is where people work.
    return 1.0 - 0.78 * smoothstep(0.85, 0.93, density) * smoothstep(120.0, 520.0, length(position)) * smoothstep(0.0, 100.0, rise) * (1.0 - frame.background.a);
}

// Returns the clouds' colour and opacity. Their layer curves down to the horizon, and stays above a high camera.
vec4 cloudsAt(vec3 direction)
{
    float up = max(direction.y, 0.0);
    vec2 place = cloudPlace(direction.xz / (up + 0.1 * (1.0 - up)) * max(cloudHeight - frame.cameraPlace.y, 900.0));
    float level = log2(max(256.0 * length(fwidth(place)), 1e-9)) - 0.3;
    float density = cloudDensity(place, level) + (hasCoarseClouds ? 0.0 : 0.07 * (cloudNoise(place, 13.0, level) - 0.5));
    float ahead = cloudNoise(place + 0.012 * frame.toLight.xz - 0.008 * direction.xz, 1.0, level);
    // A cloud is bright at its rim and on the sunny side, and grey where it is thick.
    float billows = cloudNoise(place, 4.0, level) - cloudNoise(place + 0.004 * frame.toLight.xz - 0.004 * direction.xz, 4.0, level);
    float lit = clamp(0.78 + 2.6 * (cloudNoise(place, 1.0, level) - ahead) + 1.1 * billows - 2.6 * max(density - 0.92, 0.0), 0.12, 1.1);
    float facing = 0.5 + 0.5 * dot(direction, frame.toSun.xyz);
    vec3 colour = 0.55 * frame.ambient.rgb + 0.42 * frame.horizon.rgb + (0.62 * frame.direct.rgb + 0.6 * facing * facing * frame.glow.rgb) * lit;
    return vec4(colour, 0.92 * smoothstep(0.83, 0.99, density) * smoothstep(0.015, 0.22, up));
}
#endif

// Returns how far a point has faded away at the end of the view, from 0 to 1.
float fadeAt(vec3 position)
{
    float edge = smoothstep(0.68, 1.0, length(position.xz) / frame.screenForward.w);
    return isNearby ? 0.0 : edge * edge;
}

// Returns the sky that a point fades into. Clouds show through land that has faded, or it would cut holes in them.
vec3 skyBehind(vec3 position, vec3 direction)
{
    vec3 sky = isNearby ? frame.horizon.rgb : skyColour(direction);
    // On a software renderer this doubles the cost of a pixel, so DrawList sets apart the land that needs it.
#if defined(BLENDED) || !(defined(OPAQUE) || defined(PLAIN))
    float fade = fadeAt(position);
    if (fade * direction.y > 0.0) {
        vec4 clouds = cloudsAt(direction);
        sky = mix(sky, clouds.rgb, clouds.a * fade);
    }
#endif
    return sky;
}

// Haze thins with height and takes blue first. Terrain fades into exactly the sky behind it before it ends.
vec3 throughAir(vec3 colour, vec3 position, vec3 sky)
{
    float reach = frame.screenForward.w;
    float height = max(frame.cameraPlace.y + 0.5 * position.y - 64.0, 0.0);
    float thickness = length(position) / max(17000.0, 0.7 * reach) / (1.0 + height / 900.0 + height * height / 9e6);
    vec3 clarity = 1.0 / (1.0 + thickness * (vec3(0.55, 0.72, 1.05) + 0.9 * thickness));
    return mix(sky, colour, max(clarity * (1.0 - fadeAt(position)), frame.background.a));
}

// Applies `throughAir`, and then the water around the camera.
vec3 fogged(vec3 colour, vec3 position, vec3 sky)
{
    colour = throughAir(colour, position, sky);
    if (!isUnderWater())
        return colour;
    float depth = frame.cameraPlace.w;
    float rise = normalize(position).y;
    float path = min(length(position), depth / max(rise, 1e-4));
    vec3 murk = vec3(0.010, 0.105, 0.165) * daylight() * exp(0.9 * rise - 0.035 * depth);
    return mix(murk, colour, exp(-path * vec3(0.085, 0.040, 0.036)));
}
