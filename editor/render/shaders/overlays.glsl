// The overlay numbers match Overlay in scene.hpp. Biome colours arrive as the quads' own colours.

// Returns 1 within about a pixel of where any coordinate that varies across the surface is an integer.
float gridLine(vec3 place)
{
    vec3 pixels = abs(place - round(place)) / max(fwidth(place), 1e-9) + vec3(lessThan(fwidth(place), vec3(1e-7))) * 9.0;
    return 1.0 - smoothstep(0.5, 1.3, min(pixels.x, min(pixels.y, pixels.z)));
}

vec3 overlaid(vec3 colour)
{
    int overlay = int(frame.toLight.w);
    float relief = 0.72 + 0.28 * normal.y + 0.12 * normal.x;
    float edge = gridLine(within.xyx);
    float border = gridLine(mix(inChunks, vec3(0.5), abs(normal)));
    vec3 hue = item.origin.w == 0.0 ? vec3(0.8) : 0.42 + 0.38 * cos(1.9 * log2(item.origin.w) + vec3(0.0, 2.1, 4.2));
    switch (overlay) {
    case 1: return mix(colour, vec3(0.004), 0.9 * edge);
    case 2: return mix(colour, item.origin.w == 0.0 ? vec3(1.2, 0.9, 0.0) : vec3(1.2, 0.05, 0.5), border);
    case 3: return hue * relief * (0.75 + 0.6 * colour.g) * (1.0 - 0.7 * border);
    case 4: return paint.rgb * relief;
    }
    return relief * mix(mix(vec3(0.004, 0.008, 0.08), vec3(0.75), pow(max(within.z, 0.0), 4.0)), vec3(1.0, 0.32, 0.0), within.w * within.w);
}
