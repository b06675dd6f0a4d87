// What the streamer's terrain has under the pointer.

#include "base/text.hpp"
#include "stream/streamer.hpp"

namespace terrane {

std::optional<RayHit> Streamer::pick(const Ray& ray, double distance, bool throughPlants) const
{
    const double reach = voxelDistance + std::abs(ray.origin.y) + HeightRange::highest;
    return castRay(
               ray, reach, [this](ColumnPos position) { return column(position); }, throughPlants)
        .or_else([&] { return pickFar(ray, distance); });
}

std::optional<RayHit> Streamer::pickFar(const Ray& ray, double distance) const
{
    const std::scoped_lock lock(mutex_);
    const HeightRange height = generator_->recipe().height;
    const auto voxelAt = [&](double along) { return glm::ivec3(glm::floor(ray.origin + ray.direction * along)); };
    const auto topAbove = [&](glm::ivec3 voxel) -> std::optional<RegionGrid::Top> {
        if (const Slot* slot = grid_.find(columnOf(voxel)); (slot && slot->content.edited) || voxel.y > height.max)
            return std::nullopt;
        const auto top = regions_.topAt(voxel);
        return top && voxel.y <= std::min(top->y, ceiling_.value_or(top->y)) ? top : std::nullopt;
    };
    const double level = glm::length(glm::dvec2(ray.direction.x, ray.direction.z));
    const double end =
        std::min(distance / std::max(level, 1e-9), distance + std::abs(ray.origin.y) + HeightRange::highest);
    // Strides grow with the cells, and the last is then halved down to a metre.
    double outside = 0;
    double inside = 1;
    while (inside < end && !topAbove(voxelAt(inside)))
        outside = std::exchange(inside, inside * 1.01 + 1);
    while (inside < end && inside - outside > 0.5) {
        const double middle = (inside + outside) / 2;
        (topAbove(voxelAt(middle)) ? inside : outside) = middle;
    }
    const glm::ivec3 voxel = voxelAt(inside);
    const auto top = inside < end && voxel.y >= height.min ? topAbove(voxel) : std::nullopt;
    if (!top)
        return std::nullopt;
    const Block block = Block::parse(split(top->source->names, '\n')[top->name]).value_or(Block());
    return RayHit{voxel, {0, 1, 0}, block, generator_->looks().of(block).form};
}

} // namespace terrane
