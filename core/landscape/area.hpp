#pragma once

#include "voxel/space.hpp"

#include <memory>
#include <span>
#include <vector>

namespace terrane {

/// Describes a rectangle of ground by x and z in metres, inclusive.
struct Area {
    glm::ivec2 min, max;

    static Area between(glm::ivec2 a, glm::ivec2 b) { return {glm::min(a, b), glm::max(a, b)}; }
    static Area footprintOf(const Box& box) { return {{box.min.x, box.min.z}, {box.max.x, box.max.z}}; }
    static Area ofColumn(ColumnPos at) { return footprintOf(Box::ofChunk({at.x, 0, at.z})); }

    /// The list must not be empty.
    static Area around(std::span<const glm::ivec2> points);

    bool operator==(const Area&) const = default;
    Area grownBy(int metres) const { return {min - metres, max + metres}; }
    Area joinedWith(const Area& other) const { return {glm::min(min, other.min), glm::max(max, other.max)}; }
    /// The areas must touch.
    Area clippedTo(const Area& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    bool touches(const Area& other) const
    {
        return min.x <= other.max.x && max.x >= other.min.x && min.y <= other.max.y && max.y >= other.min.y;
    }
};

struct Segment {
    glm::ivec2 from, to;

    bool operator==(const Segment&) const = default;
    Area bounds() const { return Area::between(from, to); }
    bool comesWithin(double metres, const Area& area) const;
};

/// Drops the points of a line that move it by less than `tolerance` metres.
std::vector<glm::ivec2> simplified(std::span<const glm::ivec2> line, double tolerance);

/// Finds which of many areas touch a given one. It is immutable.
class AreaIndex {
public:
    explicit AreaIndex(std::span<const Area> areas = {});

    /// Returns the areas' indices in ascending order.
    std::vector<std::size_t> touching(const Area& area) const;

private:
    struct Tree;
    std::shared_ptr<const Tree> tree_;
};

} // namespace terrane
