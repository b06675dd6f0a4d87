#pragma once

#include "voxel/space.hpp"

#include <functional>

namespace terrane {

/// A set of voxels, given a chunk at a time. Any thread.
class Shape {
public:
    /// Sets the bits of the shape's voxels in a chunk that its bounds touch, and clears none.
    using Marker = std::function<void(ChunkPos, VoxelBits&)>;

    Shape(const Box& bounds, Marker mark) : bounds_(bounds), mark_(std::move(mark)) {}

    static Shape box(const Box& box);
    /// The voxels whose centres are at most `radius` from that of `centre`.
    static Shape sphere(glm::ivec3 centre, double radius);
    /// Upright, from the height of `base` to `top`.
    static Shape cylinder(glm::ivec3 base, double radius, int top);
    /// What `tipAt` gives at points from one voxel to another, at most `spacing` apart on each axis.
    static Shape swept(const std::function<Shape(glm::ivec3)>& tipAt, glm::ivec3 from, glm::ivec3 to, int spacing = 1);

    Shape without(const Shape& hole) const;

    const Box& bounds() const { return bounds_; }
    VoxelBits in(ChunkPos at) const;

private:
    /// A shape that has one run in each pillar, which `runAt(x, z)` gives as its lowest and highest y.
    static Shape ofRuns(const Box& bounds, auto runAt);

    Box bounds_;
    Marker mark_;
};

} // namespace terrane
