// Unpacks a quad's geometry: see mesh/quad.hpp. With ONLY_CUBES or ONLY_FAR, the shader is spared the other kinds.

layout(location = 0) in uvec4 first;
layout(location = 1) in uvec4 second;
layout(location = 2) in uvec4 third;
layout(location = 3) in uvec4 fourth;

layout(binding = 2) uniform highp usampler2D atlasTable;

uvec4 quad;

// Chooses this vertex's quad from the instance's four, and returns its corner: 0 or 1 along u and v.
ivec2 takeQuad()
{
    bool odd = (gl_VertexIndex & 4) != 0;
    quad = gl_VertexIndex < 8 ? (odd ? second : first) : (odd ? fourth : third);
    return ivec2(gl_VertexIndex, gl_VertexIndex >> 1) & 1;
}

bool isBlank() { return quad.x == 0xffffffffu; }

#if defined(ONLY_CUBES)
bool isFar() { return false; }
#elif defined(ONLY_FAR)
bool isFar() { return true; }
#else
// The test must depend on the quad. With a uniform alone, Mesa 22's Vulkan compiles and leaks a shader for every draw.
bool isFar() { return item.origin.w > float(isBlank()); }
#endif
#ifdef OPAQUE
bool isLoose() { return false; }
#else
bool isLoose() { return (quad.y >> 30 & 1u) != 0u; }
#endif
bool isPlant() { return isLoose() && (quad.y >> 28 & 1u) != 0u; }
bool isSloped() { return isFar() && (quad.y >> 27 & 1u) != 0u; }
// Returns how far each corner of a sloped quad lies above the first.
vec4 rises() { return vec4(ivec4(0, quad.x << 7, quad.w << 6, quad.w >> 26 << 22 | quad.z >> 27 << 28) >> 22); }
float farTop() { return float((int(quad.w << 16) >> 16) + int(quad.w >> 16)); }
// A slope folds along its more level diagonal, which keeps the lines of ridges and valleys.
bool foldsOtherWay() { return isSloped() && abs(rises().w) < abs(rises().y - rises().z); }
// A far quad is lit as if it faced this way.
vec3 farFacing() { return normalize(vec3(uvec3(quad.z >> 12, quad.z >> 17, quad.z >> 22) & 31u) - 15.0); }
int faceNumber() { return int(quad.x >> 25 & 7u); }
vec3 voxelOfQuad() { return vec3(uvec3(quad.x, quad.x >> 5, quad.x >> 10) & 31u); }
int numberOfQuad() { return isBlank() ? 0 : int(quad.x >> 28 | quad.w >> 24 << 4 | (quad.y >> 24 & 15u) << 12); }

uvec4 tableAt(int texel) { return texelFetch(atlasTable, ivec2(texel & 1023, texel >> 10), 0); }

Material materialNumbered(int number)
{
    uvec4 texel = tableAt(number);
    uvec4 low = texel & 0xffffu;
    uvec4 high = texel >> 16;
    return Material(vec4(low.x, high.x, low.y, high.y) / pageSide, ivec4(low.z, high.z, low.w, high.w));
}

struct Corner {
    vec3 local; // from the item's origin
    vec3 anchor; // for a loose face, a point in its plane that all four corners agree on
    vec3 normal;
    vec3 outward; // away from the quad's middle
    vec2 surface; // in the texture, or for a far quad in cells
    vec2 inside; // the same, but just inside the quad, so that an edge does not take the next block's texel
    Material material;
};

// `at` is 0 or 1 along u and v.
Corner cornerOfCube(ivec2 at)
{
    vec2 along = vec2(at) * (isSloped() ? vec2(1.0) : vec2((uvec2(quad.x >> 15, quad.x >> 20) & 31u) + 1u));
    int axis = faceNumber() % 3;
    vec3 u = axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);
    vec3 v = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
    vec3 normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (faceNumber() < 3 ? -1.0 : 1.0);
    vec3 local = voxelOfQuad() + max(normal, 0.0) + u * along.x + v * along.y;
    vec3 outward = u * float(2 * at.x - 1) + v * float(2 * at.y - 1);
    Material material;
    float span = max(item.origin.w, 1.0);
    if (isFar()) {
        local.xz = (local.xz + 32.0 * vec2(uvec2(quad.x >> 5, quad.x >> 6) & 1u)) * span;
        local.y = float(int(quad.w << 16) >> 16) + (isSloped() ? dot(rises(), vec4(equal(ivec4(at.x + 2 * at.y), ivec4(0, 1, 2, 3)))) : float(int(quad.w >> 16) * at.x));
        material = Material(vec4(0.0), ivec4(0, 0, (quad.y >> 24 & 7u) == 1u ? waterFlag : 0, 0));
    } else {
        material = materialNumbered(numberOfQuad());
        span = spanOf(material);
    }
    vec3 down = axis == 1 ? vec3(0, 0, normal.y) : vec3(0, -1, 0);
    mat2x3 axes = mat2x3(cross(normal, down), down) / span;
    return Corner(local, local, normal, outward, local * axes, (local - 0.001 * outward) * axes, material);
}

// The layout is that of texelsOf in atlas_textures.cpp.
Corner cornerOfLooseFace(ivec2 at)
{
    int texel = 65536 + 2 * (isBlank() ? 0 : numberOfQuad() | int(quad.x >> 15 & 1023u) << 16);
    ivec4 one = ivec4(tableAt(texel));
    ivec4 two = ivec4(tableAt(texel + 1));
    vec4 a = vec4(one << 16 >> 16) / 2048.0;
    vec4 b = vec4(one >> 16) / 2048.0;
    vec4 c = vec4(two << 16 >> 16) / 2048.0;
    vec4 d = vec4(two >> 16) / 2048.0;
    mat2x3 edges = mat2x3(a.w, b.w, c.x, b.y, a.z, b.z);
    mat2 uvEdges = mat2(d.z, c.w, d.y, c.z);
    vec2 uv = vec2(d.x, c.y);
    Material material = materialNumbered(two.w >> 16 & 0xffff);

    vec3 voxel = voxelOfQuad();
    vec3 place = vec3(a.x, b.x, a.y);
    if (has(material, straysFlag))
        place.xz += 0.4 * fract(vec2(0.7549, 0.5698) * dot(voxel.xz, voxel.zx + vec2(3.0, 7.0))) - 0.2;
    vec3 anchor = voxel + place;
    place += edges * vec2(at);
    if (isPlant()) {
        // Plants sink into the ground before they get small enough to flicker.
        float root = has(material, upperHalfFlag) ? -1.0 : 0.0;
        float pixel = length(item.origin.xyz + voxel + vec3(0, root, 0)) * frame.cameraFraction.w;
        place.y = mix(place.y, root, smoothstep(0.62, 1.0, pixel / frame.screenRight.w));
    }
    return Corner(voxel + place, anchor, normalize(cross(edges[0], edges[1])), vec3(0.0), uv + uvEdges * vec2(at),
                  uv + uvEdges * mix(vec2(0.002), vec2(0.998), vec2(at)), material);
}

Corner cornerOf(ivec2 at)
{
    if (isLoose())
        return cornerOfLooseFace(at);
    return cornerOfCube(at);
}

vec3 fromCamera(vec3 local) { return (item.origin.xyz + local) - frame.cameraFraction.xyz; }
