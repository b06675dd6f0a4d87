#include "render/draw_list.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace terrane {
namespace {

/// Inward normals of the four sides, which all pass through the camera.
std::array<glm::dvec3, 4> frustumOf(const Camera& camera, double aspect)
{
    const glm::dvec2 extent = camera.halfExtent(aspect);
    const glm::dvec3 forward = camera.forward();
    return {forward * extent.x + camera.right(), forward * extent.x - camera.right(), forward * extent.y + camera.up(),
            forward * extent.y - camera.up()};
}

/// Joins ranges that follow each other in the buffer.
void addRange(std::vector<DrawList::Draw>& draws, std::uint32_t item, const MeshRanges& ranges, int range)
{
    if (ranges.size(range) == 0)
        return;
    if (!draws.empty() && draws.back().item == item &&
        draws.back().firstQuad + draws.back().quadCount == ranges.starts[range])
        draws.back().quadCount += ranges.size(range);
    else
        draws.push_back({item, ranges.starts[range], ranges.size(range)});
}

} // namespace

void DrawList::findItems(const MeshPool& pool, const Camera& camera, double aspect, double distance)
{
    const auto frustum = frustumOf(camera, aspect);
    const glm::dvec3 forward = camera.forward();
    cuts = {0.1 / glm::length(glm::dvec3(camera.halfExtent(aspect), 1)), 24, 1536, 3072};
    items.clear();
    meshCount = 0;
    for (const MeshPool::Entry& entry : pool.entries()) {
        const glm::dvec3 half = entry.size / 2.0;
        const glm::dvec3 centre = entry.corner + half - camera.position;
        const glm::dvec3 gap = glm::max(glm::abs(centre) - half, 0.0);
        const auto reachAlong = [&](const glm::dvec3& direction) {
            return glm::dot(direction, centre) + glm::dot(glm::abs(direction), half);
        };
        if (gap.x * gap.x + gap.z * gap.z > distance * distance ||
            std::ranges::any_of(frustum, [&](const glm::dvec3& normal) { return reachAlong(normal) < 0; }) ||
            !pool.shows(entry))
            continue;
        ++meshCount;
        cuts.back() = std::max(cuts.back(), 1.01 * reachAlong(forward));
        for (int slice = 0; slice < sliceCount; ++slice)
            if (reachAlong(forward) >= 0.99 * cuts[slice] && -reachAlong(-forward) <= cuts[slice + 1])
                items.push_back({&entry, slice, centre - half, glm::length(centre)});
    }
    // Ties are broken by place, so that the picture does not depend on the order in which meshes arrived.
    std::ranges::sort(items, {}, [](const Item& item) {
        return std::tie(item.slice, item.centreDistance, item.corner.x, item.corner.y, item.corner.z);
    });
}

void DrawList::build(const MeshPool& pool, const Camera& camera, double aspect, double distance)
{
    findItems(pool, camera, aspect, distance);
    opaque.clear();
    cutout.clear();
    blended.clear();
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        const MeshRanges& ranges = items[index].entry->ranges;
        for (int range = 0; range < cubeFaceCount; ++range) {
            const auto face = static_cast<Face>(range);
            const double low = items[index].corner[axisOf(face)];
            if (isPositive(face) ? low < 0 : low + items[index].entry->size[axisOf(face)] > 0)
                addRange(opaque, index, ranges, range);
        }
        addRange(cutout, index, ranges, MeshRanges::cutout);
        addRange(blended, index, ranges, MeshRanges::blended);
    }
    std::ranges::reverse(blended);
}

} // namespace terrane
