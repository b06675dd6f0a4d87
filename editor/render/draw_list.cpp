#include "render/draw_list.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace terrane {
namespace {

constexpr double half = chunkSide / 2.0;

/// Inward normals of the four sides, which all pass through the camera.
std::array<glm::dvec3, 4> frustumOf(const Camera& camera, double aspect)
{
    const glm::dvec2 extent = camera.halfExtent(aspect);
    const glm::dvec3 forward = camera.forward();
    return {forward * extent.x + camera.right(), forward * extent.x - camera.right(), forward * extent.y + camera.up(),
            forward * extent.y - camera.up()};
}

/// Joins ranges that follow each other in the buffer.
void addRange(std::vector<DrawList::Draw>& draws, std::uint32_t chunk, const MeshRanges& ranges, int range)
{
    if (ranges.size(range) == 0)
        return;
    if (!draws.empty() && draws.back().chunk == chunk &&
        draws.back().firstQuad + draws.back().quadCount == ranges.starts[range])
        draws.back().quadCount += ranges.size(range);
    else
        draws.push_back({chunk, ranges.starts[range], ranges.size(range)});
}

} // namespace

void DrawList::build(const MeshPool& pool, const Camera& camera, double aspect, double distance)
{
    const auto frustum = frustumOf(camera, aspect);
    chunks.clear();
    nearest = furthest = distance;
    for (const MeshPool::Entry& entry : pool.entries()) {
        const glm::dvec3 centre = glm::dvec3(entry.position) * double{chunkSide} + half - camera.position;
        const glm::dvec3 gap = glm::max(glm::abs(centre) - half, 0.0);
        const auto outside = [&](const glm::dvec3& normal) {
            return glm::dot(normal, centre + half * glm::sign(normal)) < 0;
        };
        if (gap.x * gap.x + gap.z * gap.z > distance * distance || std::ranges::any_of(frustum, outside))
            continue;
        chunks.push_back({&entry, centre - half, glm::length(centre)});
        nearest = std::min(nearest, glm::length(gap));
        furthest = std::max(furthest, chunks.back().centreDistance + chunkSide);
    }
    // Ties are broken by place, so that the picture does not depend on the order in which chunks arrived.
    std::ranges::sort(chunks, {}, [](const Visible& chunk) {
        return std::tie(chunk.centreDistance, chunk.corner.x, chunk.corner.y, chunk.corner.z);
    });

    opaque.clear();
    cutout.clear();
    blended.clear();
    for (std::uint32_t index = 0; index < chunks.size(); ++index) {
        const MeshRanges& ranges = chunks[index].entry->ranges;
        for (int range = 0; range < cubeFaceCount; ++range) {
            const auto face = static_cast<Face>(range);
            const double low = chunks[index].corner[axisOf(face)];
            if (isPositive(face) ? low < 0 : low + chunkSide > 0)
                addRange(opaque, index, ranges, range);
        }
        addRange(cutout, index, ranges, MeshRanges::cutout);
        addRange(blended, index, ranges, MeshRanges::blended);
    }
    std::ranges::reverse(blended);
}

} // namespace terrane
