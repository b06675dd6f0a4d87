// Finds what a ray from the water meets in the picture of the land, whose alpha is depth in units of 2 m.

layout(binding = 12) uniform sampler2D landPicture;

// Returns the place in the picture, and the depth.
vec3 onScreen(vec3 position)
{
    float depth = dot(position, frame.screenForward.xyz);
    vec2 screen = vec2(dot(position, frame.screenRight.xyz) / dot(frame.screenRight.xyz, frame.screenRight.xyz),
                       dot(position, frame.screenUp.xyz) / dot(frame.screenUp.xyz, frame.screenUp.xyz) * frame.screenUp.w);
    return vec3(0.5 + 0.5 * screen / max(depth, 1e-3), depth);
}

float depthShownAt(vec2 place) { return 2.0 * textureLod(landPicture, place, 0.0).a; }

// Returns the land's colour, and how far it can be trusted. That is 0 for the sky, and for land outside the picture.
vec4 mirroredLand(vec3 start, vec3 direction)
{
    float own = dot(start, frame.screenForward.xyz);
    float near = 0.0;
    float far = 0.25 + 0.012 * own;
    for (int stride = 0; stride < 30; ++stride) {
        vec3 at = onScreen(start + far * direction);
        if (at.z <= 0.0 || at.y < 0.0 || at.y > 1.0)
            break;
        float shown = depthShownAt(at.xy);
        // A ray that passes behind something nearer has not met it. Nor has it met the bed, though a low ray can seem to.
        bool standsOut = (start.y + far * direction.y) * shown / at.z > start.y + shown * frame.cameraFraction.w;
        if (shown < at.z && standsOut && shown > 0.93 * onScreen(start + near * direction).z - 0.5) {
            for (int halving = 0; halving < 4; ++halving) {
                float middle = 0.5 * (near + far);
                vec3 halfway = onScreen(start + middle * direction);
                if (depthShownAt(halfway.xy) < halfway.z) {
                    far = middle;
                    at = halfway;
                } else {
                    near = middle;
                }
            }
            return vec4(decode(textureLod(landPicture, at.xy, 0.0).rgb),
                        smoothstep(0.0, 0.07, min(at.y, 1.0 - at.y)) * smoothstep(-0.08, 0.0, min(at.x, 1.0 - at.x)));
        }
        near = far;
        far = far * 1.27 + 0.004 * own;
    }
    return vec4(0.0);
}
