#include "stream/relief.hpp"

#include <algorithm>

namespace terrane {

std::optional<double> marchRay(const Ray& ray, double distance, const std::function<bool(glm::ivec3)>& inside)
{
    const auto isInside = [&](double along) {
        return inside(glm::ivec3(glm::floor(ray.origin + ray.direction * along)));
    };
    const double level = glm::length(glm::dvec2(ray.direction.x, ray.direction.z));
    const double end =
        std::min(distance / std::max(level, 1e-9), distance + std::abs(ray.origin.y) + HeightRange::highest);
    // Strides grow with the cells, and the last is then halved down to a metre.
    double before = 0;
    double within = 1;
    while (within < end && !isInside(within))
        before = std::exchange(within, within * 1.01 + 1);
    if (within >= end)
        return std::nullopt;
    while (within - before > 0.5) {
        const double middle = (within + before) / 2;
        (isInside(middle) ? within : before) = middle;
    }
    return within;
}

std::optional<int> Relief::levelAt(glm::ivec2 place) const
{
    const ColumnPos column{chunkOf(place.x), chunkOf(place.y)};
    if (const auto near = columns.find(column); near != columns.end()) {
        const std::int16_t level = (*near->second)[pillarAt(withinChunk(place.x), withinChunk(place.y))];
        return level == noGround ? std::nullopt : std::optional<int>(level);
    }
    for (int level = 0; level <= coarsestLevel; ++level)
        if (const auto far = regions.find(RegionPos::holding(column, level)); far != regions.end()) {
            const LodSource& source = *far->second;
            const int cell = far->first.cellAt(place);
            if (source.grounds[cell] == TERRANE_LOD_NONE)
                return std::nullopt;
            return source.grounds[cell] + std::max<int>(source.profiles[source.profileNumbers[cell]].water, 0);
        }
    return std::nullopt;
}

std::optional<glm::ivec2> Relief::cast(const Ray& ray, double distance) const
{
    const auto isBeneath = [this](glm::ivec3 voxel) {
        return voxel.y <= HeightRange::highest && levelAt({voxel.x, voxel.z}) >= voxel.y;
    };
    return marchRay(ray, distance, isBeneath).transform([&](double along) {
        const glm::ivec3 voxel(glm::floor(ray.origin + ray.direction * along));
        return glm::ivec2(voxel.x, voxel.z);
    });
}

} // namespace terrane
