#include "render/draw_list.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace terrane {
namespace {

/// Returns the inward normals of the four side planes, which all pass through the camera.
std::array<glm::dvec3, 4> frustumOf(const DrawList::View& view)
{
    const Camera& camera = view.camera;
    const glm::dvec2 low = view.low * camera.halfExtent(view.aspect);
    const glm::dvec2 high = view.high * camera.halfExtent(view.aspect);
    const glm::dvec3 forward = camera.forward();
    return {camera.right() - forward * low.x, forward * high.x - camera.right(), camera.up() - forward * low.y,
            forward * high.y - camera.up()};
}

std::array<glm::dvec3, 4> cornerRaysOf(const DrawList::View& view)
{
    const auto through = [&, extent = view.camera.halfExtent(view.aspect)](double x, double y) {
        return view.camera.forward() + view.camera.right() * x * extent.x + view.camera.up() * y * extent.y;
    };
    return {through(view.low.x, view.low.y), through(view.high.x, view.low.y), through(view.low.x, view.high.y),
            through(view.high.x, view.high.y)};
}

/// Returns how far a part's box reaches from the eye in a direction.
double reachAlong(const PooledMesh::Part& part, const glm::dvec3& eye, const glm::dvec3& direction)
{
    return glm::dot(direction, part.corner + part.size / 2.0 - eye) + glm::dot(glm::abs(direction), part.size / 2.0);
}

glm::vec2 depthsBetween(double start, double end, double nearClip)
{
    constexpr double overlap = DrawList::sliceOverlap;
    const double nearest = (1 - overlap) * end * start / (end - overlap * start);
    const double scale = (end - nearClip * nearest) / (end - nearest);
    return {scale, (nearClip - scale) * nearest};
}

/// `fadeAt` in air.glsl has the same share of the view's distance.
constexpr double fadeStart = 0.68;

/// Returns the distance along the ground to a part's furthest corner.
double reachOf(const PooledMesh::Part& part, const DrawList::View& view)
{
    const glm::dvec3 low = part.corner - view.camera.position;
    const glm::dvec3 furthest = glm::max(-low, low + part.size);
    return std::hypot(furthest.x, furthest.z);
}

} // namespace

DrawList::View DrawList::View::of(const Scene& scene, glm::ivec2 target, double nearClip)
{
    const auto [size, corner] = scene.framingOf(target);
    View view{scene.camera, 1.0 * size.x / size.y,     scene.distance, 2 * scene.camera.halfExtent(1).y / size.y,
              nearClip,     scene.effects.plantsSinkAt};
    if (corner) {
        const glm::dvec2 first = 2.0 * glm::dvec2(*corner) / glm::dvec2(size) - 1.0;
        const glm::dvec2 last = 2.0 * glm::dvec2(*corner + target) / glm::dvec2(size) - 1.0;
        view.low = {first.x, -last.y};
        view.high = {last.x, -first.y};
    }
    return view;
}

std::vector<DrawList::VisiblePart> DrawList::findVisible(const SceneMeshes& meshes, const Occlusion& occlusion,
                                                         const View& view)
{
    const auto frustum = frustumOf(view);
    const glm::dvec3 eye = view.camera.position;
    const glm::dvec3 forward = view.camera.forward();
    std::vector<VisiblePart> visible;
    const auto accept = [&](const PooledMesh& mesh, const PooledMesh::Part& part, float floor) {
        ++meshCount;
        // Measure to the middle of the whole mesh, so that its parts sort together.
        const glm::dvec3 middle =
            mesh.level == voxelLevel ? glm::dvec3(chunkSide / 2.0) : glm::dvec3(part.size.x, 0, part.size.z);
        const double distance = glm::distance(mesh.origin + middle, eye);
        for (int slice = 0; slice < sliceCount; ++slice)
            if (reachAlong(part, eye, forward) >= 0.99 * cuts[slice] &&
                -reachAlong(part, eye, -forward) <= cuts[slice + 1])
                visible.push_back({slice, distance, &mesh, &part, floor});
    };
    std::vector<std::pair<const PooledMesh*, const PooledMesh::Part*>> farParts;
    const auto consider = [&](const PooledMesh& mesh, const PooledMesh::Part& part) {
        const glm::dvec3 gap = glm::clamp(eye, part.corner, part.corner + part.size) - eye;
        if (gap.x * gap.x + gap.z * gap.z > view.distance * view.distance ||
            std::ranges::any_of(frustum, [&](const glm::dvec3& normal) { return reachAlong(part, eye, normal) < 0; }))
            return;
        quadsInView += part.loose.quads + part.plants.quads + part.blended.quads;
        for (int face = 0; face < cubeFaceCount; ++face)
            quadsInView += part.opaque[face].quads + part.cutout[face].quads;
        if (mesh.level == voxelLevel && occlusion.hides(part))
            return;
        cuts.back() = std::max(cuts.back(), 1.01 * reachAlong(part, eye, forward));
        if (mesh.level != voxelLevel && occlusion.isActive())
            farParts.emplace_back(&mesh, &part);
        else
            accept(mesh, part, Skyline::noFloor);
    };
    meshes.forEachMesh([&](const PooledMesh& mesh) {
        for (const PooledMesh::Part& part : mesh.parts)
            if (!part.dither.isEmpty())
                consider(mesh, part);
    });
    Skyline skyline(view.camera, cornerRaysOf(view));
    std::ranges::sort(
        farParts, [&](const auto& one, const auto& other) { return skyline.comesBefore(*one.second, *other.second); });
    for (const auto& [mesh, part] : farParts)
        if (const std::optional<float> floor = skyline.add(*part))
            accept(*mesh, *part, *floor);
    // Ties are broken by place, so that the picture does not depend on the order in which meshes arrived.
    std::ranges::sort(visible, {}, [](const VisiblePart& seen) {
        const glm::dvec3& origin = seen.mesh->origin;
        return std::tie(seen.slice, seen.distance, origin.x, origin.y, origin.z, seen.mesh->level, seen.part);
    });
    return visible;
}

void DrawList::add(const PooledMesh& mesh, const PooledMesh::Part& part, std::size_t item, const View& view)
{
    // When a pixel spans this many metres, the shaders have closed the holes in leaves.
    constexpr double leavesCloseAt = 0.07;
    // `cloudsAt` in air.glsl draws no cloud below this.
    constexpr double cloudlessSlope = 0.015;
    constexpr double clearAirReach = 6000;

    const glm::dvec3 eye = view.camera.position;
    const double pixel = view.pixelAngle * glm::distance(eye, glm::clamp(eye, part.corner, part.corner + part.size));
    const double reach = reachOf(part, view);
    const bool fades = reach > fadeStart * view.distance;
    Draws& distant = fades || reach > clearAirReach ? farOpaque : farClear;
    Draws& whole = mesh.level == voxelLevel ? opaque : distant;
    const bool isClouded = fades && part.corner.y + part.size.y - eye.y > cloudlessSlope * fadeStart * view.distance;
    voxelsFade = voxelsFade || (fades && mesh.level == voxelLevel);
    Draws& holed = isClouded ? clouded : cutout;
    Draws& solid = part.dither.isWhole() && !isClouded ? whole : holed;
    for (int face = 0; face < cubeFaceCount; ++face) {
        const bool facesEye = part.canFace(static_cast<Face>(face), eye);
        if (facesEye)
            solid.add(item, part.opaque[face]);
        if (pixel < leavesCloseAt)
            holed.add(item, part.cutout[face]);
        else if (facesEye)
            solid.add(item, part.cutout[face]);
    }
    holed.add(item, part.loose);
    if (pixel < view.plantsSinkAt)
        holed.add(item, part.plants);
    blended.add(item, part.blended);
}

DrawList::DrawList(const SceneMeshes& meshes, const Occlusion& occlusion, const View& view,
                   std::vector<DrawItem>& items)
    : cuts{0.1 / glm::length(glm::dvec3(view.camera.halfExtent(view.aspect), 1)), 24, 1536, 3072}
{
    const std::size_t firstItem = items.size();
    for (const auto& [slice, distance, mesh, part, floor] : findVisible(meshes, occlusion, view)) {
        if (items.size() == firstItem || items.back().mesh != mesh || items.back().layer != slice ||
            items.back().dither != part->dither)
            items.push_back(
                {mesh, slice, depthsBetween(cuts[slice], cuts[slice + 1], view.nearClip), part->dither, 0, floor});
        items.back().floor = std::min(items.back().floor, floor);
        add(*mesh, *part, items.size() - 1, view);
    }
    for (Draws* draws : {&opaque, &farClear, &farOpaque, &cutout, &clouded, &blended})
        draws->join();
    blended.reverse();
}

} // namespace terrane
