// Shades water and glass. Each returns the light that the surface adds, and its opacity.

float fresnel(float cosine)
{
    float grazing = 1.0 - cosine;
    return 0.02 + 0.98 * grazing * grazing * grazing * grazing * grazing;
}

// The bed's own shading already accounts for depth. `open` is 0 where there is no sky to reflect.
vec4 waterAt(vec3 direction, vec3 body, float open, float sunlit)
{
    vec2 place = position.xz + frame.cameraPlace.xz;
    vec2 slope = 0.16 * (texture(noiseImage, place / 32.0).gb - 0.5) + 0.11 * (texture(noiseImage, place / 204.8).gb - 0.5)
        + 0.06 * (texture(noiseImage, place / 2048.0).gb - 0.5);
    vec3 toward = dot(direction, normal) < 0.0 ? normal : -normal;
    vec3 rippled = normalize(toward + abs(normal.y) * vec3(slope.x, 0.0, slope.y));
    float cosine = max(-dot(direction, rippled), 0.0);
    if (isUnderWater()) {
        // From below, the sky shows only through a window overhead.
        float mirror = 1.0 - 0.85 * smoothstep(0.5, 0.72, cosine);
        return vec4(daylight() * vec3(0.03, 0.22, 0.30) * (1.0 + 6.0 * slope.x) * mirror * open, mirror);
    }
    vec3 mirrored = reflect(direction, rippled);
    mirrored.y = abs(mirrored.y) + 0.05; // distant waves tilt toward the eye
    mirrored = normalize(mirrored);
    float mirror = 0.8 * fresnel(cosine);
    // Waves too small to see spread the glint.
    float rough = 0.0012 + 0.02 * smoothstep(0.0, 3.0, length(position) * frame.cameraFraction.w);
    float off = 1.0 - dot(rippled, normalize(frame.toLight.xyz - direction));
    float glint = rough / (rough + 2.0 * off);
    vec3 reflected = skyColour(mirrored) * mirror + frame.direct.rgb * sunlit * glint * glint * glint * (0.012 + 0.03 * mirror) / rough;
    float upright = 1.0 - abs(normal.y);
    return vec4(body * vec3(0.22, 0.36, 0.34) * (1.0 + 2.0 * upright) * (1.0 - mirror) + reflected * open, mix(0.36 + 0.25 * upright, 1.0, mirror));
}

vec4 glassAt(vec3 direction, vec3 body, float open, float cover)
{
    float mirror = 0.6 * fresnel(abs(dot(direction, normal)));
    float opacity = mix(cover, 1.0, 0.5 * mirror);
    return vec4(mix(skyColour(reflect(direction, normal)) * open, body, (1.0 - mirror) * cover / opacity), opacity);
}
