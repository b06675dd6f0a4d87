#include "render/shadows.hpp"

#include "render/daylight.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

namespace terrane {

glm::dmat3 Shadows::Map::axes() const
{
    const glm::dvec3 across = isOfHeights() ? glm::dvec3(1, 0, 0) : glm::normalize(glm::cross({0, 1, 0}, toLight));
    return glm::transpose(glm::dmat3(across, glm::cross(toLight, across), toLight));
}

/// Only faces that look away from the light cast shadows, so a lit face cannot shade itself.
void Shadows::Map::addCasters(const PooledMesh::Part& part, std::size_t item, bool isNearest, Draws& draws) const
{
    constexpr int up = std::to_underlying(Face::Up);
    if (isOfHeights()) {
        for (const QuadSpan span : {part.opaque[up], part.cutout[up], part.blended})
            draws.add(item, span);
        return;
    }
    draws.add(item, part.loose);
    if (isNearest)
        draws.add(item, part.plants);
    for (int face = 0; face < cubeFaceCount; ++face) {
        const bool looksAway = isPositive(static_cast<Face>(face)) == (toLight[axisOf(static_cast<Face>(face))] < 0);
        if (looksAway || (face == up && part.isSloped))
            draws.add(item, part.opaque[face]);
        if (looksAway || isNearest) // only the nearest map gives leaves holes
            draws.add(item, part.cutout[face]);
    }
}
Draws Shadows::Map::casters(const SceneMeshes& meshes, const Scene& scene, const DrawItem& prototype,
                            std::vector<DrawItem>& items) const
{
    // Cells much smaller than a texel would only cost time.
    const double texel = 2 * radius / texels;
    const int finest = texel < (isOfHeights() ? 2 : 1) || scene.distance <= voxelDistance
                           ? voxelLevel
                           : std::clamp(std::ilogb(texel / 2), 0, std::ilogb(scene.distance / regionSide));
    const glm::dmat3 toMap = axes();
    const glm::dmat3 spread(glm::abs(toMap[0]), glm::abs(toMap[1]), glm::abs(toMap[2]));
    const auto casts = [&](const PooledMesh& mesh, const PooledMesh::Part& part) {
        const bool isShown = !part.dither.isEmpty() && part.dither.from == 0;
        const glm::dvec3 middle = toMap * (part.corner + part.size / 2.0 - centre);
        const glm::dvec3 half = spread * (part.size / 2.0);
        const glm::dvec3 gap =
            glm::max(glm::dvec3(glm::abs(glm::dvec2(middle)), isOfHeights() ? 0 : -middle.z) - half, 0.0);
        return (isShown || (mesh.level == finest && finest != voxelLevel)) &&
               glm::length(gap) < radius * (isOfHeights() ? 1.1 : 1);
    };

    Draws draws;
    meshes.forEachMesh([&](const PooledMesh& mesh) {
        if (mesh.level < finest || !mesh.hasDaylight)
            return;
        const std::size_t item = items.size();
        for (const PooledMesh::Part& part : mesh.parts) {
            if (!casts(mesh, part))
                continue;
            if (items.size() == item)
                items.emplace_back(prototype).mesh = &mesh;
            items.back().quadrants |= 1U << ((part.position.x & 1) + 2 * (part.position.z & 1));
            addCasters(part, item, prototype.layer == 0, draws);
        }
    });
    // A draw call costs more than a few thousand quads that the vertex shader throws away.
    constexpr std::uint32_t maxGap = 4096 / quadsPerInstance;
    draws.join(isOfHeights() || prototype.layer == 0 ? 0 : maxGap);
    return draws;
}

Shadows::Work Shadows::plan(const SceneMeshes& meshes, const Scene& scene, bool complete, double nearClip,
                            std::vector<DrawItem>& items)
{
    constexpr std::array framesBetween{1, 3, 8, 8, 7, 7, 7};
    constexpr double maxLag = 0.35; // about 20 degrees
    const double widest = std::max(scene.distance, 6000.0);
    const std::array<double, mapCount> radii{48, 300, 2000, widest, 380, 2800, 1.3 * widest};
    const glm::dvec3 toSun = Daylight::at(scene.hour).toLight;
    const glm::dvec3 eye = scene.camera.position;
    ++frame_;
    isStale_ = false;
    // While the sun moves, the wider maps take turns to follow it, the furthest behind first.
    const auto lagOf = [&](const Map& map) { return glm::distance(map.toLight, toSun); };
    const Map* furthestBehind = &*std::ranges::max_element(&maps_[1], &maps_[sunMapCount], {}, lagOf);
    const bool hasSunMoved = lagOf(*furthestBehind) > 0;
    Work work;
    for (int index = 0; index < mapCount; ++index) {
        Map& map = maps_[index];
        const bool isOfSun = index < sunMapCount;
        const glm::dvec3 toLight = isOfSun ? toSun : glm::dvec3(0, 1, 0);
        const int texels = isOfSun ? scene.effects.shadowTexels : heightMapTexels;
        const double drift = glm::length((map.centre - eye) * glm::dvec3(1, isOfSun ? 1 : 0, 1)) / radii[index];
        const double lag = isOfSun ? lagOf(map) : 0;
        const bool isInvalid = map.texels != texels || map.radius != radii[index] || lag > maxLag || drift > 0.4;
        if (!isInvalid && lag == 0 && drift < 0.08 && map.revision == meshes.revision())
            continue;
        const bool hasTurn = hasSunMoved && isOfSun ? index == 0 || &map == furthestBehind
                                                    : (frame_ + 4 * index) % framesBetween[index] == 0;
        if (!isInvalid && !complete && !hasTurn) {
            isStale_ = true;
            continue;
        }
        map = {isInvalid || lag > 0 ? eye : map.centre, toLight, radii[index], texels, meshes.revision()};
        // Move the map by whole texels, or the edges of shadows would crawl. A height map's are those of its mipmaps.
        const double texel = (isOfSun ? 2 : 16) * map.radius / map.texels;
        map.centre += glm::round(map.axes() * (eye - map.centre) / texel) * texel * map.axes();
        work[index] = map.casters(meshes, scene, {nullptr, index, {1 - nearClip, nearClip}}, items);
    }
    return work;
}

glm::mat4 Shadows::transform(int map, glm::dvec3 eye) const
{
    return glm::translate(glm::dmat4(maps_[map].axes() / maps_[map].radius), eye - maps_[map].centre);
}

} // namespace terrane
