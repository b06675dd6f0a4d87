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

std::optional<std::string> Streamer::biomeAt(glm::ivec3 voxel) const
{
    const std::scoped_lock lock(mutex_);
    return regions_.topAt(voxel).transform(
        [](const RegionGrid::Top& top) { return std::string(split(top.source->names, '\n')[top.biome]); });
}

Relief Streamer::relief() const
{
    const std::scoped_lock lock(mutex_);
    Relief relief;
    for (const auto& slot : grid_.slots())
        if (slot->content.levels)
            relief.columns.emplace(slot->position, slot->content.levels);
    for (const auto& slot : regions_.slots())
        if (slot->pictured)
            relief.regions.emplace(slot->position, slot->pictured);
    return relief;
}

std::optional<RayHit> Streamer::pickFar(const Ray& ray, double distance) const
{
    const std::scoped_lock lock(mutex_);
    const HeightRange height = generator_->recipe().height;

    const auto topAbove = [&](glm::ivec3 voxel) -> std::optional<RegionGrid::Top> {
        if (const Slot* slot = grid_.find(columnOf(voxel)); (slot && slot->content.edited) || voxel.y > height.max)
            return std::nullopt;
        const auto top = regions_.topAt(voxel);
        return top && voxel.y <= std::min(top->y, ceiling_.value_or(top->y)) ? top : std::nullopt;
    };
    const std::optional<double> along =
        marchRay(ray, distance, [&](glm::ivec3 voxel) { return topAbove(voxel).has_value(); });
    const glm::ivec3 voxel(glm::floor(ray.origin + ray.direction * along.value_or(0)));
    const auto top = along && voxel.y >= height.min ? topAbove(voxel) : std::nullopt;
    if (!top)
        return std::nullopt;
    const Block block = Block::parse(split(top->source->names, '\n')[top->name]).value_or(Block());
    return RayHit{voxel, {0, 1, 0}, block, generator_->looks().of(block).form};
}

} // namespace terrane
