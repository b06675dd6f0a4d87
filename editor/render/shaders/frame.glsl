// Positions are relative to the camera, and colours are linear until `encode`.

struct Tint {
    vec4 low;  // xyz: from the camera's voxel; w: 0 for none, or Marks::Tint::Outline
    vec4 high;
    vec4 colour;
};

layout(std140, binding = 0) uniform Frame {
    mat4 viewProjection;
    vec4 screenRight; // these three turn a place on the screen into a direction; w: a pixel's width where plants have sunk
    vec4 screenUp; // w: 1 if a texture's rows run upward, and else -1
    vec4 screenForward; // w: the view distance
    vec4 cameraFraction; // xyz: the camera's place within its voxel; w: the angle of a pixel
    vec4 cameraPlace;    // xz: within the waves' period; y: its height; w: its depth under water, or 0
    vec4 background;     // a = 1: this sRGB colour replaces the sky, and there is no fog
    vec4 cuts;           // the depths at which slices start and end
    Tint selection;
    Tint tool;
    vec4 toSun;   // these seven are as in daylight.hpp; w: night
    vec4 toLight; // w: the overlay
    vec4 direct;  // w: the texels along a shadow map
    vec4 ambient; // w: the hour
    vec4 zenith;
    vec4 horizon; // w: mist
    vec4 glow;
    mat4 toShadowMap[7]; // the sun's four, and then the height maps
} frame;

#ifdef PLAIN
const bool isPlain = true;
#else
const bool isPlain = false;
#endif

bool isUnderWater() { return !isPlain && frame.cameraPlace.w > 0.0; }

// With shadows, the scene is drawn into a picture whose alpha holds depth: see mirror.glsl.
float alphaForDepth(float depth) { return frame.direct.w > 0.0 ? min(depth / 2.0, 60000.0) : 1.0; }

// draw_list.hpp explains it.
const float sliceOverlap = 0.002;

// Returns a value from 0 up to 1 that differs widely between neighbouring pixels.
float ditherAt(vec2 pixel) { return fract(dot(floor(pixel), vec2(0.754878, 0.569840))); }

// Returns a shadow map's depth. Anything more than five radii toward the light is clamped to that plane.
float shadowDepth(float towardLight) { return max(5.0 - towardLight, 0.0) / 6.0; }

// On a software renderer, `pow` costs more than these sums of roots, which are within half a level of 255.
vec3 decode(vec3 colour)
{
    colour = max(colour, 0.0);
    return isPlain ? colour * colour * (0.37142 + 0.89964 * sqrt(colour) - 0.27265 * colour) : pow(colour, vec3(2.2));
}

// Eyes see little colour by moonlight.
vec3 greyed(vec3 colour, float share) { return mix(colour, vec3(dot(colour, vec3(0.3, 0.55, 0.15))), share); }

// Tone maps and gamma-encodes a colour. Only the brightest change: they keep their hue, and then fade to white.
vec3 encode(vec3 colour)
{
    float peak = max(max(colour.r, colour.g), max(colour.b, 0.7));
    float over = peak - 0.7;
    colour *= (0.7 + over / (1.0 + over / 0.32)) / peak;
    float white = max(peak - 1.6, 0.0);
    // With multisampling, a colour can be extrapolated below 0, where a GPU's `pow` gives no number.
    colour = max(mix(colour, vec3(1.0), white / (white + 5.0)), 0.0);
    vec3 root = sqrt(colour);
    return isPlain ? 1.00816 * root + 0.06974 * sqrt(root) - 0.07979 * colour : pow(colour, vec3(1.0 / 2.2));
}
