#pragma once

#include "voxel/block_look.hpp"
#include "voxel/face.hpp"
#include "voxel/space.hpp"

#include <span>
#include <vector>

namespace terrane {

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
    std::uint32_t paint;    ///< colour in 24 bits, four bits of `number`, then the flags
    std::uint32_t sky;      ///< six bits for each corner, in quarter levels; then two for each corner's openness
    std::uint32_t lamp;     ///< block light, six bits for each corner

    static constexpr std::uint32_t packGeometry(int x, int y, int z, int length, int width, Face face)
    {
        return static_cast<std::uint32_t>(x | y << 5 | z << 10 | (length - 1) << 15 | (width - 1) << 20 |
                                          static_cast<int>(face) << 25);
    }

    /// A far quad counts x, z, length and width in cells, and its y holds its quadrant's number. Its heights replace
    /// block light. It has no number: the bits in its geometry hold its occlusion, in thirtieths of the light, and
    /// those in its paint a `FarSurface`.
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
    /// A sloped far quad is one cell wide. Its bottom is the height of its first corner, and each other corner's rise
    /// from that takes ten bits: those of its length and width, of its top, and four more from its daylight.
    static constexpr std::uint32_t sloped = 1U << 27;
    static constexpr int maxRise = 511;
    void setSlope(const std::array<int, 4>& heights)
    {
        const auto rise = [&](int corner) { return static_cast<std::uint32_t>(heights[corner] - heights[0]) & 1023; };
        paint |= sloped;
        geometry |= rise(1) << 15;
        lamp = static_cast<std::uint16_t>(heights[0]) | rise(2) << 16 | rise(3) << 26;
        sky |= rise(3) >> 6 << 27;
    }
    int farBottom() const { return static_cast<std::int16_t>(lamp); }
    int farTop() const { return farBottom() + static_cast<int>(lamp >> 16); }

    /// quad.frag has the same numbers.
    enum class FarSurface : std::uint8_t { Ground, Water, Canopy };
    FarSurface farSurface() const { return static_cast<FarSurface>(paint >> 24 & 7); }

    static constexpr std::uint32_t plant = 1U << 28;
    /// Marks a quad that faces into water.
    static constexpr std::uint32_t wet = 1U << 29;
    /// Marks a quad that has no length or width, and takes its corners from a loose face of the atlas.
    static constexpr std::uint32_t loose = 1U << 30;
    static constexpr std::uint32_t glowing = 1U << 31;
    bool is(std::uint32_t flag) const { return (paint & flag) != 0; }

    static constexpr std::uint32_t packPaint(const BlockLook& look, Colour tint)
    {
        return look.colourUnder(tint) | (look.emission > 0 ? glowing : 0);
    }

    /// Returns the number in the atlas of the quad's material, or of its loose face. It is spread over the bits that
    /// are left, which for a loose face include the length and width.
    std::uint32_t number() const
    {
        return geometry >> 28 | lamp >> 24 << 4 | (paint >> 24 & 15) << 12 |
               (is(loose) ? geometry >> 15 & 1023 : 0) << 16;
    }
    /// Those bits must be clear.
    void setNumber(std::uint32_t value)
    {
        geometry |= value << 28 | value >> 16 << 15;
        lamp |= value >> 4 << 24;
        paint |= (value >> 12 & 15) << 24;
    }

    /// Returns a corner's position within the chunk. The quad must not be loose.
    glm::vec3 cornerAt(int corner) const
    {
        const int axis = axisOf(face());
        glm::ivec3 place = voxel();
        place[axis] += isPositive(face()) ? 1 : 0;
        place[uAxisOf(axis)] += (corner & 1) * length();
        place[vAxisOf(axis)] += (corner >> 1) * width();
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

class Atlas;

struct ChunkMesh {
    std::vector<Quad> quads;
    MeshRanges ranges;
    /// The quads' numbers refer to this atlas. Far quads need none.
    std::shared_ptr<const Atlas> atlas{};

    /// Returns a near quad's corner within the chunk.
    glm::vec3 cornerOf(const Quad& quad, int corner) const;

    bool operator==(const ChunkMesh&) const = default;
};

} // namespace terrane
