// Positions are relative to the camera, and colours are linear until `encode`.

struct Tint {
    vec4 low;  // xyz: from the camera's voxel; w: 0 for none, or Marks::Tint::Outline
    vec4 high;
    vec4 colour;
};

layout(std140, binding = 0) uniform Frame {
    mat4 viewProjection;
    vec4 screenRight; // these three turn a place on the screen into a direction
    vec4 screenUp;
    vec4 screenForward; // w: the view distance
    vec4 cameraFraction; // xyz: the camera's place within its voxel; w: the angle of a pixel
    vec4 background;     // a = 1: this sRGB colour replaces the sky, and there is no fog
    vec4 cuts;           // the depths at which slices start and end
    Tint selection;
    Tint tool;
} frame;

const vec3 sunDirection = vec3(0.4767, 0.7627, 0.4370);

vec3 skyColour(vec3 direction)
{
    float haze = 1.0 - max(direction.y, 0.0);
    haze *= haze;
    float glare = max(dot(direction, sunDirection), 0.0);
    glare *= glare;
    return mix(vec3(0.12, 0.29, 0.72), vec3(0.60, 0.74, 0.90), haze * haze) + vec3(0.20, 0.17, 0.11) * glare * glare * glare;
}

// Haze gives depth, and terrain fades into exactly the sky behind it before it ends.
float fogAt(vec3 position)
{
    float distance = length(position.xz);
    float haze = 1.0 - exp(-distance / max(12000.0, 0.6 * frame.screenForward.w));
    float edge = smoothstep(0.7, 1.0, distance / frame.screenForward.w);
    return (1.0 - frame.background.a) * mix(0.85 * haze * sqrt(haze), 1.0, edge * edge);
}

vec3 decode(vec3 colour) { return pow(colour, vec3(2.2)); }
vec3 encode(vec3 colour) { return pow(colour, vec3(1.0 / 2.2)); }
