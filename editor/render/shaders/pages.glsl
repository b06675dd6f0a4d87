layout(binding = 3) uniform highp sampler2DArray pages;

// The texture repeats, although it has neighbours on its page.
vec4 texelAt(Material material, vec2 place, float level)
{
    vec2 onPage = material.tile.xy + min(fract(place), 0.9998) * material.tile.zw;
    return textureLod(pages, vec3(onPage, material.facts.x), clamp(level, 0.0, float(material.facts.y))).bgra;
}
