#pragma once

#include "voxel/space.hpp"

#include <functional>

namespace terrane {

/// Describes a set of voxels, a chunk at a time. It is thread-safe.
class Shape {
public:
    /// Sets the bits of the shape's voxels in a chunk that its bounds touch, and clears none.
    using Marker = std::function<void(ChunkPos, VoxelBits&)>;

    Shape(const Box& bounds, Marker mark) : bounds_(bounds), mark_(std::move(mark)) {}

    static Shape box(const Box& box);
    /// Includes the voxels whose centres are at most `radius` from that of `centre`.
    static Shape sphere(glm::ivec3 centre, double radius);
    /// The cylinder stands upright, from `base.y` to `top`.
    static Shape cylinder(glm::ivec3 base, double radius, int top);
    /// Unites the shapes that `tipAt` returns along a line, at points at most `spacing` apart on each axis.
    static Shape swept(const std::function<Shape(glm::ivec3)>& tipAt, glm::ivec3 from, glm::ivec3 to, int spacing = 1);

    Shape without(const Shape& hole) const;

    const Box& bounds() const { return bounds_; }
    VoxelBits in(ChunkPos at) const;

private:
    /// Makes a shape with one run in each pillar. `runAt(x, z)` returns its lowest and highest y.
    static Shape ofRuns(const Box& bounds, auto runAt);

    Box bounds_;
    Marker mark_;
};

} // namespace terrane
