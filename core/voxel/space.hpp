#pragma once

// Y is up, +X east and +Z south. A voxel is a metre.

#include "base/result.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

namespace terrane {

inline constexpr int chunkSide = 32;
inline constexpr int chunkArea = chunkSide * chunkSide;
inline constexpr int worldReach = 30'000'000;

/// A position, in chunks.
using ChunkPos = glm::ivec3;

/// A vertical stack of chunks, in chunks.
struct ColumnPos {
    int x = 0, z = 0;

    auto operator<=>(const ColumnPos&) const = default;
    friend std::size_t hash_value(ColumnPos at)
    {
        return std::size_t{static_cast<std::uint32_t>(at.x)} << 32 | static_cast<std::uint32_t>(at.z);
    }
};

constexpr int chunkOf(int voxel)
{
    return voxel >> 5;
}
constexpr int withinChunk(int voxel)
{
    return voxel & (chunkSide - 1);
}
inline ColumnPos columnOf(glm::ivec3 voxel)
{
    return {chunkOf(voxel.x), chunkOf(voxel.z)};
}

/// Numbers the 32 x 32 pillars of a chunk. A pillar is 32 voxels, one above the other.
constexpr int pillarAt(int x, int z)
{
    return x + chunkSide * z;
}

/// One bit for each voxel of a chunk: a word for each pillar, with y = 0 lowest.
using VoxelBits = std::array<std::uint32_t, chunkArea>;

/// Returns a mask of bits `low` to `high`, inclusive, both within 0..31.
constexpr std::uint32_t bitRange(int low, int high)
{
    return (~0U << low) & (~0U >> (31 - high));
}

inline bool hasVoxel(const VoxelBits& bits, glm::ivec3 local)
{
    return (bits[pillarAt(local.x, local.z)] >> local.y & 1) != 0;
}
inline bool isEmpty(const VoxelBits& bits)
{
    return bits == VoxelBits{};
}
inline void keepOnly(VoxelBits& bits, const VoxelBits& allowed)
{
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        bits[pillar] &= allowed[pillar];
}

inline void removeAll(VoxelBits& bits, const VoxelBits& removed)
{
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        bits[pillar] &= ~removed[pillar];
}
inline void addAll(VoxelBits& bits, const VoxelBits& added)
{
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        bits[pillar] |= added[pillar];
}

/// A box of voxels that includes both corners.
struct Box {
    glm::ivec3 min, max;

    /// Shows how a user types one.
    static constexpr const char* form = "x0,y0,z0,x1,y1,z1";

    static Box between(glm::ivec3 a, glm::ivec3 b) { return {glm::min(a, b), glm::max(a, b)}; }
    static Box ofChunk(ChunkPos at) { return {at * chunkSide, at * chunkSide + (chunkSide - 1)}; }

    bool operator==(const Box&) const = default;
    bool empty() const { return glm::any(glm::greaterThan(min, max)); }
    glm::ivec3 size() const { return max - min + 1; }
    std::int64_t volume() const { return std::int64_t{size().x} * size().y * size().z; }
    Box clippedTo(const Box& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    Box joinedWith(const Box& other) const { return {glm::min(min, other.min), glm::max(max, other.max)}; }
    Box grownBy(int voxels) const { return {min - voxels, max + voxels}; }
    Box movedBy(glm::ivec3 offset) const { return {min + offset, max + offset}; }
    bool contains(const Box& other) const { return clippedTo(other) == other; }
    bool contains(glm::ivec3 voxel) const { return contains(Box{voxel, voxel}); }
    glm::dvec3 centre() const { return (glm::dvec3(min) + glm::dvec3(max) + 1.0) / 2.0; }
    /// Returns the chunks that the box touches, in chunk coordinates.
    Box chunks() const { return {min >> 5, max >> 5}; }
    /// Returns the part inside a chunk, in that chunk's own coordinates.
    Box within(ChunkPos at) const
    {
        const Box part = clippedTo(ofChunk(at));
        return {part.min - at * chunkSide, part.max - at * chunkSide};
    }
};

/// Returns the pillar that a voxel of the world has in its chunk.
inline int pillarOf(glm::ivec3 voxel)
{
    return pillarAt(withinChunk(voxel.x), withinChunk(voxel.z));
}

/// Returns the box around the set voxels in the chunk's own coordinates, or nothing if none is set.
inline std::optional<Box> boundsOf(const VoxelBits& bits)
{
    std::uint32_t xs = 0;
    std::uint32_t ys = 0;
    std::uint32_t zs = 0;
    for (int z = 0; z < chunkSide; ++z) {
        std::uint32_t row = 0;
        for (int x = 0; x < chunkSide; ++x) {
            row |= bits[pillarAt(x, z)] != 0 ? 1U << x : 0;
            ys |= bits[pillarAt(x, z)];
        }
        xs |= row;
        zs |= row != 0 ? 1U << z : 0;
    }
    if (ys == 0)
        return std::nullopt;
    return Box{{std::countr_zero(xs), std::countr_zero(ys), std::countr_zero(zs)},
               glm::ivec3(std::bit_width(xs), std::bit_width(ys), std::bit_width(zs)) - 1};
}

/// Calls `visit` with each voxel that is set, in the chunk's own coordinates.
void forEachVoxel(const VoxelBits& bits, const auto& visit)
{
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        for (std::uint32_t left = bits[pillar]; left != 0; left &= left - 1)
            visit(glm::ivec3(pillar % chunkSide, std::countr_zero(left), pillar / chunkSide));
}

/// Calls `visit` with each place in a box, a pillar at a time.
void forEachIn(const Box& box, const auto& visit)
{
    for (int z = box.min.z; z <= box.max.z; ++z)
        for (int x = box.min.x; x <= box.max.x; ++x)
            for (int y = box.min.y; y <= box.max.y; ++y)
                visit(glm::ivec3(x, y, z));
}

/// A range of y that includes both ends.
struct HeightRange {
    static constexpr int lowest = -2016;
    static constexpr int highest = 2015;
    static constexpr int maxChunks = (highest - lowest + 1) / chunkSide;

    int min = -64, max = 319;

    bool operator==(const HeightRange&) const = default;
    int firstChunk() const { return chunkOf(min); }
    int chunkCount() const { return chunkOf(max) - chunkOf(min) + 1; }
    /// Returns the box of a whole world of this height.
    Box bounds() const { return {{-worldReach, min, -worldReach}, {worldReach, max, worldReach}}; }

    Result<> validate() const
    {
        if (min < lowest || max > highest || min > max)
            return failure(ErrorCode::Invalid, "the height {},{} is not a range within {},{}", min, max, lowest,
                           highest);
        return {};
    }

    Result<> requireInside(const Box& box) const
    {
        if (bounds().contains(box))
            return {};
        return failure(ErrorCode::Invalid,
                       "the box {},{},{},{},{},{} reaches outside the world, where y runs from {} to {}, and x and z "
                       "from -{} to {}",
                       box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z, min, max, worldReach,
                       worldReach);
    }
};

} // namespace terrane
