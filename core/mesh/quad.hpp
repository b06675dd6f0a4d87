#pragma once

#include "voxel/block_look.hpp"
#include "voxel/space.hpp"

#include <span>
#include <vector>

namespace terrane {

/// Names the direction that a quad faces. The last two are a plant's diagonals.
enum class Face : std::uint8_t { West, Down, North, East, Up, South, Rising, Falling };

inline constexpr int cubeFaceCount = 6;
constexpr int axisOf(Face face)
{
    return static_cast<int>(face) % 3;
}
constexpr bool isPositive(Face face)
{
    return static_cast<int>(face) >= 3;
}

/// A quad's length runs along u and its width along v. For the normals x, y and z, (u, v) is (y, z), (z, x) and (y, x).
constexpr int uAxisOf(int normalAxis)
{
    return normalAxis == 1 ? 2 : 1;
}
constexpr int vAxisOf(int normalAxis)
{
    return normalAxis == 0 ? 2 : 0;
}

/// The vertex shader unpacks the same layout. Corner n lies at u = n & 1, v = n >> 1.
struct Quad {
    std::uint32_t geometry; ///< five bits each for x, y, z, length - 1 and width - 1, then three for the face
    std::uint32_t paint;    ///< colour in 24 bits, pattern in 5, then the flags for wet, shaped and glowing
    std::uint32_t sky;      ///< six bits for each corner, in quarter levels; then two for each corner's openness
    std::uint32_t lamp;     ///< block light, six bits for each corner

    static constexpr std::uint32_t packGeometry(int x, int y, int z, int length, int width, Face face)
    {
        return static_cast<std::uint32_t>(x | y << 5 | z << 10 | (length - 1) << 15 | (width - 1) << 20 |
                                          static_cast<int>(face) << 25);
    }

    /// A far quad counts x, z, length and width in cells, and its y holds its quadrant's number. Its heights replace
    /// block light. The last four bits of its geometry hold its occlusion, in thirtieths of the light.
    static constexpr std::uint32_t packHeights(int bottom, int top)
    {
        return static_cast<std::uint16_t>(bottom) | static_cast<std::uint32_t>(top - bottom) << 16;
    }
    static constexpr std::uint32_t packShade(int shade) { return static_cast<std::uint32_t>(shade) << 28; }
    /// A far quad has daylight at its bottom and its top, and then the direction that it is lit from, in 3 x 5 bits.
    static std::uint32_t packFarLight(int skyAtBottom, int skyAtTop, glm::vec3 facing)
    {
        const glm::ivec3 parts(15.0f * facing + 15.5f);
        return static_cast<std::uint32_t>(4 * skyAtBottom | 4 * skyAtTop << 6 | parts.x << 12 | parts.y << 17 |
                                          parts.z << 22);
    }
    int farBottom() const { return static_cast<std::int16_t>(lamp); }
    int farTop() const { return farBottom() + static_cast<int>(lamp >> 16); }

    static constexpr std::uint32_t packPaint(const BlockLook& look, Colour tint)
    {
        return look.colourUnder(tint) | std::uint32_t{look.pattern} << 24 | (look.emission > 0 ? 1U << 31 : 0);
    }

    /// Marks a quad that faces into water.
    static constexpr std::uint32_t wet = 1U << 29;

    /// Marks a quad of a shaped block, whose length and width are in sixteenths. The last eight bits of `lamp` hold its
    /// start along u and v, and the last four of `geometry` its inset from the voxel's face.
    static constexpr std::uint32_t shapeFlag = 1U << 30;
    /// Returns a corner's position within the chunk. The quad must be neither far nor a plant's.
    glm::vec3 cornerAt(int corner) const
    {
        const int axis = axisOf(face());
        const bool shaped = (paint & shapeFlag) != 0;
        const float unit = shaped ? 1.0f / 16 : 1;
        const float inset = shaped ? static_cast<float>(geometry >> 28) * unit : 0;
        glm::vec3 place(voxel());
        place[axis] += isPositive(face()) ? 1 - inset : inset;
        place[uAxisOf(axis)] += unit * static_cast<float>(static_cast<int>(lamp >> 24 & 15) + (corner & 1) * length());
        place[vAxisOf(axis)] += unit * static_cast<float>(static_cast<int>(lamp >> 28) + (corner >> 1) * width());
        return place;
    }

    /// Returns the lowest voxel that the quad covers.
    glm::ivec3 voxel() const { return {geometry & 31, geometry >> 5 & 31, geometry >> 10 & 31}; }
    int length() const { return static_cast<int>(geometry >> 15 & 31) + 1; }
    int width() const { return static_cast<int>(geometry >> 20 & 31) + 1; }
    Face face() const { return static_cast<Face>(geometry >> 25 & 7); }
    int skyAt(int corner) const { return static_cast<int>(sky >> 6 * corner & 63); }
    int lampAt(int corner) const { return static_cast<int>(lamp >> 6 * corner & 63); }
    /// Openness runs from 0, in a crevice, to 3.
    int opennessAt(int corner) const { return static_cast<int>(sky >> (24 + 2 * corner) & 3); }

    bool operator==(const Quad&) const = default;
};

static_assert(sizeof(Quad) == 16);

/// Divides a mesh's quads into draws: one range for each face of the opaque blocks, then cut-out, then blended.
struct MeshRanges {
    static constexpr int cutout = cubeFaceCount;
    static constexpr int blended = cutout + 1;

    std::array<std::uint32_t, blended + 2> starts{};

    std::uint32_t size(int range) const { return starts[range + 1] - starts[range]; }
    bool operator==(const MeshRanges&) const = default;
};

struct ChunkMesh {
    std::vector<Quad> quads;
    MeshRanges ranges;

    bool operator==(const ChunkMesh&) const = default;
};

} // namespace terrane
