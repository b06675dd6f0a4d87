// Unpacks a quad's geometry: see mesh/quad.hpp.

layout(location = 0) in uvec4 first;
layout(location = 1) in uvec4 second;
layout(location = 2) in uvec4 third;
layout(location = 3) in uvec4 fourth;

uvec4 quad;

// Chooses this vertex's quad from the instance's four, and returns its corner: 0 or 1 along u and v.
ivec2 takeQuad()
{
    bool odd = (gl_VertexIndex & 4) != 0;
    quad = gl_VertexIndex < 8 ? (odd ? second : first) : (odd ? fourth : third);
    return ivec2(gl_VertexIndex, gl_VertexIndex >> 1) & 1;
}

bool isBlank() { return quad.x == 0xffffffffu; }

// The test must depend on the quad. With a uniform alone, Mesa 22's Vulkan compiles and leaks a shader for every draw.
bool isFar() { return item.origin.w > float(isBlank()); }
bool isOfShape() { return (quad.y >> 30 & 1u) != 0u; }
int faceNumber() { return int(quad.x >> 25 & 7u); }
int patternNumber() { return int(quad.y >> 24 & 31u); }
vec3 voxelOfQuad() { return vec3(uvec3(quad.x, quad.x >> 5, quad.x >> 10) & 31u); }

struct Corner {
    vec3 local; // from the item's origin
    vec3 normal;
    vec3 outward; // away from the quad's middle
    vec2 surface; // in voxels, or in cells
};

// The quad must not be a plant's. `at` is 0 or 1 along u and v.
Corner cornerOf(ivec2 at)
{
    vec3 voxel = voxelOfQuad();
    vec2 along = vec2(at) * vec2((uvec2(quad.x >> 15, quad.x >> 20) & 31u) + 1u);
    int axis = faceNumber() % 3;
    vec3 u = axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);
    vec3 v = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
    vec3 normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (faceNumber() < 3 ? -1.0 : 1.0);
    if (isOfShape()) {
        along = (along + vec2(uvec2(quad.w >> 24, quad.w >> 28) & 15u)) / 16.0;
        // Inset the face slightly more, so that it does not z-fight with water or with a neighbour's face.
        voxel -= normal * (float(quad.x >> 28) / 16.0 + 0.002);
    }
    vec3 local = voxel + max(normal, 0.0) + u * along.x + v * along.y;
    float cell = max(item.origin.w, 1.0);
    if (isFar()) {
        local.xz = (local.xz + 32.0 * vec2(uvec2(quad.x >> 5, quad.x >> 6) & 1u)) * cell;
        local.y = float(int(quad.w << 16) >> 16) + float(int(quad.w >> 16) * at.x);
    }
    return Corner(local, normal, u * float(2 * at.x - 1) + v * float(2 * at.y - 1), vec2(dot(local, v), dot(local, u)) / cell);
}

vec3 fromCamera(vec3 local) { return (item.origin.xyz + local) - frame.cameraFraction.xyz; }
