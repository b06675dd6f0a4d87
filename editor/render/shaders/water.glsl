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
    // Falling water is painted white, and is streaked with foam.
    if (paint.r > 0.5) {
        float streak = texture(noiseImage, vec2(place.x + place.y, 0.12 * (position.y + frame.cameraPlace.y)) / 24.0).r;
        return vec4(body * (0.5 + 0.8 * streak), min(0.55 + 0.6 * streak, 1.0));
    }
    vec3 mirrored = reflect(direction, rippled);
    mirrored.y = abs(mirrored.y) + 0.05; // distant waves tilt toward the eye
    mirrored = normalize(mirrored);
    float mirror = 0.85 * fresnel(cosine);
    vec3 image = skyColour(mirrored) * open;
#ifdef SHADOWED
    // Waves break up the land's image less than the sky's, or it would be lost.
    vec3 ray = reflect(direction, normalize(mix(toward, rippled, 0.3)));
    vec4 clouds = cloudsAt(ray);
    vec4 land = mirroredLand(position, vec3(ray.x, max(ray.y, 0.3 * abs(direction.y)), ray.z));
    // Seen from above, a cloud's image would lie on the sea like a stain.
    float cloud = clouds.a * mix(0.7, 0.16, smoothstep(0.02, 0.3, abs(direction.y)));
    image = mix(mix(image, clouds.rgb * open, cloud), land.rgb, land.a * abs(normal.y));
    mirror = mix(mirror, 0.85 * sqrt(fresnel(cosine)), 0.3 + 0.6 * land.a);
#endif
    // Waves too small to see spread the glint.
    float rough = 0.0012 + 0.02 * smoothstep(0.0, 3.0, length(position) * frame.cameraFraction.w);
    float off = 1.0 - dot(rippled, normalize(frame.toLight.xyz - direction));
    float glint = rough / (rough + 2.0 * off);
    vec3 reflected = image * mirror + open * frame.direct.rgb * sunlit * glint * glint * glint * (0.012 + 0.03 * mirror) / rough;
    float upright = 1.0 - abs(normal.y);
    return vec4(body * (vec3(0.22, 0.36, 0.34) + upright * vec3(1.5, 0.5, 0.1)) * (1.0 - mirror) + reflected, mix(0.36 + 0.25 * upright, 1.0, mirror));
}

vec4 glassAt(vec3 direction, vec3 body, float open, float cover)
{
    float mirror = 0.6 * fresnel(abs(dot(direction, normal)));
    float opacity = mix(cover, 1.0, 0.5 * mirror);
    return vec4(mix(skyColour(reflect(direction, normal)) * open, body, (1.0 - mirror) * cover / opacity), opacity);
}
