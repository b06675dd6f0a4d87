#include "runtime/indexed_mesh.hpp"

#include "mesh/mesher.hpp"

#include <glm/ext/vector_int3_sized.hpp>

#include <glm/geometric.hpp>

#include <ranges>

namespace terrane {
namespace {

int passOf(const ChunkMesh& mesh, std::size_t quad)
{
    if (mesh.quads[quad].is(Quad::plant))
        return TERRANE_PASS_PLANTS;
    if (quad >= mesh.ranges.starts[MeshRanges::blended])
        return TERRANE_PASS_BLENDED;
    return quad < mesh.ranges.starts[MeshRanges::cutout] ? TERRANE_PASS_OPAQUE : TERRANE_PASS_CUTOUT;
}

/// Returns a vertex with the quad's colour.
TerraneVertex vertexOf(const Quad& quad, int pass, bool isWater, glm::vec3 position, glm::vec3 normal)
{
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(quad.paint >> shift); };
    const glm::i8vec3 packed(glm::round(127.0f * normal));
    const std::uint8_t blendedOpacity = isWater ? 180 : 90;
    return {{position.x, position.y, position.z},
            {packed.x, packed.y, packed.z},
            255,
            {channel(16), channel(8), channel(0), pass == TERRANE_PASS_BLENDED ? blendedOpacity : std::uint8_t{255}},
            0,
            0,
            0};
}

std::uint8_t fromQuarterLevels(int quarters)
{
    return static_cast<std::uint8_t>(std::min(quarters, 60) * 255 / 60);
}

/// A plant is lit as the ground under it is.
glm::vec3 normalOf(const Quad& quad)
{
    return stepToward(quad.is(Quad::plant) ? Face::Up : quad.face());
}

glm::vec3 farNormalOf(const Quad& quad)
{
    return glm::normalize(glm::vec3(glm::uvec3(quad.sky >> 12, quad.sky >> 17, quad.sky >> 22) & 31U) - 15.0f);
}

} // namespace

void IndexedMesh::add(Corners corners, const Quad& quad)
{
    // Corners are numbered as a quad's are. Swapping the middle two reverses the side from which they run
    // counter-clockwise.
    if (const Face face = quad.face();
        !quad.is(Quad::loose) && (face == Face::West || face == Face::Down || face == Face::South))
        std::swap(corners[1], corners[2]);
    // The diagonal joins the brighter pair of corners, or occlusion would show as streaks.
    const auto brightness = [&](int at) { return corners[at].openness + corners[at].sky + corners[at].glow; };
    const bool joinsEnds = brightness(0) + brightness(3) > brightness(1) + brightness(2);
    for (const unsigned index : joinsEnds ? std::array{0U, 1U, 3U, 0U, 3U, 2U} : std::array{0U, 1U, 2U, 2U, 1U, 3U})
        indices_.push_back(static_cast<std::uint32_t>(vertices_.size()) + index);
    vertices_.append_range(corners);
}

void IndexedMesh::build(glm::ivec3 corner, std::span<const MeshUpdate> parts, const auto& cornersOf)
{
    std::size_t quads = 0;
    for (const MeshUpdate& part : parts)
        quads += part.mesh.quads.size();
    vertices_.reserve(4 * quads);
    indices_.reserve(6 * quads);
    for (int pass = 0; pass < TERRANE_PASS_COUNT; ++pass) {
        for (const MeshUpdate& part : parts)
            for (std::size_t at = 0; at < part.mesh.quads.size(); ++at)
                if (const Quad& quad = part.mesh.quads[at]; passOf(part.mesh, at) == pass)
                    add(cornersOf(part, quad, pass), quad);
        pass_starts[pass + 1] = static_cast<std::uint32_t>(indices_.size());
    }
    size = sizeof(TerraneMesh);
    std::ranges::copy(std::array{corner.x, corner.y, corner.z}, origin);
    vertex_count = static_cast<std::uint32_t>(vertices_.size());
    index_count = static_cast<std::uint32_t>(indices_.size());
    vertices = vertices_.data();
    indices = indices_.data();
}

IndexedMesh::IndexedMesh(const Neighbourhood& around, ChunkPos first, int lastY, const BlockLooks& looks,
                         NameTable& names)
    : TerraneMesh{}
{
    std::vector<MeshUpdate> parts;
    std::vector<std::vector<TerraneBlockId>> ids;
    for (int y = first.y; y <= lastY; ++y) {
        parts.emplace_back(ChunkPos(first.x, y, first.z), lightAndMesh(around, y));
        ids.push_back(names.idsOf(around.centre().section(y).chunk().palette(), looks));
    }
    build(first * chunkSide, parts, [&](const MeshUpdate& part, const Quad& quad, int pass) {
        const glm::vec3 offset((part.position - first) * chunkSide);
        const std::uint32_t index =
            around.centre().section(part.position.y).chunk().indexAt(pillarOf(quad.voxel()), quad.voxel().y);
        const bool isWater =
            !quad.is(Quad::loose) && around.centre().section(part.position.y).looks()[index].holdsWater();
        Corners corners{};
        for (int corner = 0; corner < 4; ++corner) {
            TerraneVertex& vertex = corners[corner] =
                vertexOf(quad, pass, isWater, offset + part.mesh.cornerOf(quad, corner), normalOf(quad));
            vertex.openness = static_cast<std::uint8_t>(85 * quad.opennessAt(corner));
            vertex.sky = fromQuarterLevels(quad.skyAt(corner));
            vertex.glow = quad.is(Quad::glowing) ? 255 : fromQuarterLevels(quad.lampAt(corner));
            vertex.block = ids[part.position.y - first.y][index];
        }
        return corners;
    });
}

IndexedMesh::IndexedMesh(std::span<const MeshUpdate> quadrants) : TerraneMesh{}
{
    const int cell = 1 << quadrants.front().level;
    const ChunkPos first = quadrants.front().position;
    build(first * chunkSide * cell, quadrants, [&](const MeshUpdate& quadrant, const Quad& quad, int pass) {
        const glm::vec3 offset((quadrant.position - first) * chunkSide);
        Corners corners{};
        for (int corner = 0; corner < 4; ++corner) {
            glm::vec3 place = (offset + quad.cornerAt(corner)) * static_cast<float>(cell);
            place.y = static_cast<float>((corner & 1) != 0 ? quad.farTop() : quad.farBottom());
            TerraneVertex& vertex = corners[corner] =
                vertexOf(quad, pass, quad.farSurface() == Quad::FarSurface::Water, place, farNormalOf(quad));
            vertex.openness = static_cast<std::uint8_t>(255 - 13 * (quad.geometry >> 28));
            vertex.sky = fromQuarterLevels(quad.skyAt(corner & 1));
            vertex.glow = quad.is(Quad::glowing) ? 255 : 0;
        }
        return corners;
    });
}

} // namespace terrane
