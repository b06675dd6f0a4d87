#include "voxel/raycast.hpp"

#include <limits>

namespace terrane {
namespace {

/// Visits each voxel that a ray crosses (Amanatides and Woo, "A Fast Voxel Traversal Algorithm", 1987).
class VoxelWalk {
public:
    explicit VoxelWalk(const Ray& ray)
        : voxel_(glm::floor(ray.origin)), step_(glm::sign(ray.direction)), stride_(1.0 / glm::abs(ray.direction))
    {
        for (int axis = 0; axis < 3; ++axis) {
            const double gap = step_[axis] > 0 ? voxel_[axis] + 1 - ray.origin[axis] : ray.origin[axis] - voxel_[axis];
            next_[axis] = step_[axis] == 0 ? std::numeric_limits<double>::infinity() : gap * stride_[axis];
        }
    }

    glm::ivec3 voxel() const { return voxel_; }
    glm::ivec3 normal() const { return normal_; }

    /// Returns false, without stepping, if the next voxel lies past `reach`.
    bool advance(double reach)
    {
        int axis = next_.x < next_.y ? 0 : 1;
        if (next_.z < next_[axis])
            axis = 2;
        if (next_[axis] > reach)
            return false;
        voxel_[axis] += step_[axis];
        next_[axis] += stride_[axis];
        normal_ = {};
        normal_[axis] = -step_[axis];
        return true;
    }

private:
    glm::ivec3 voxel_, step_, normal_{};
    glm::dvec3 stride_, next_{};
};

} // namespace

std::optional<RayHit> castRay(const Ray& ray, double reach, const ColumnFinder& find, bool throughPlants,
                              const std::function<bool(const RayHit&)>& stops)
{
    VoxelWalk walk(ray);
    std::optional<ColumnPos> position;
    std::shared_ptr<const Column> column;
    std::optional<Form> medium;
    do {
        const glm::ivec3 voxel = walk.voxel();
        if (position != columnOf(voxel)) {
            position = columnOf(voxel);
            column = find(columnOf(voxel));
        }
        if (!column)
            return std::nullopt;
        const Section& section = column->section(chunkOf(voxel.y));
        const std::uint32_t index = section.chunk().indexAt(pillarOf(voxel), withinChunk(voxel.y));
        const Form found = section.looks()[index].form;
        Form form = throughPlants && found == Form::Plant ? Form::Empty : found;
        if (medium && form != *medium && form != Form::Empty) {
            if (const RayHit hit{voxel, walk.normal(), section.chunk().palette()[index], form}; !stops || stops(hit))
                return hit;
            form = Form::Empty;
        }
        medium = form;
    } while (walk.advance(reach));
    return std::nullopt;
}

} // namespace terrane
