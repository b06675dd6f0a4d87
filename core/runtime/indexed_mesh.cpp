#include "runtime/indexed_mesh.hpp"

#include "mesh/mesher.hpp"

#include <glm/ext/vector_int3_sized.hpp>

#include <glm/geometric.hpp>

#include <ranges>

namespace terrane {
namespace {

int passOf(const ChunkMesh& mesh, std::size_t quad)
{
    if (mesh.quads[quad].face() >= Face::Rising)
        return TERRANE_PASS_PLANTS;
    if (quad >= mesh.ranges.starts[MeshRanges::blended])
        return TERRANE_PASS_BLENDED;
    return quad < mesh.ranges.starts[MeshRanges::cutout] ? TERRANE_PASS_OPAQUE : TERRANE_PASS_CUTOUT;
}

/// Returns a vertex with the quad's colour.
TerraneVertex vertexOf(const Quad& quad, int pass, glm::vec3 position, glm::vec3 normal)
{
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(quad.paint >> shift); };
    const glm::i8vec3 packed(glm::round(127.0f * normal));
    const std::uint8_t blendedOpacity = (quad.paint >> 24 & 31) == TERRANE_PATTERN_WATER ? 180 : 90;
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

glm::vec3 normalOf(Face face)
{
    if (face >= Face::Rising)
        return {0, 1, 0}; // A plant is lit as the ground under it is.
    glm::vec3 normal(0);
    normal[axisOf(face)] = isPositive(face) ? 1 : -1;
    return normal;
}

glm::vec3 cornerOfPlant(const Quad& quad, int corner)
{
    const float side = corner >> 1 != 0 ? 0.85f : 0.15f;
    return glm::vec3(quad.voxel()) + glm::vec3(side, corner & 1, quad.face() == Face::Rising ? side : 1 - side);
}

bool glows(const Quad& quad)
{
    return quad.paint >> 31 != 0;
}

/// A far quad keeps its heights where a shape keeps its offsets. Only x and z of the result count.
glm::vec3 cornerInCells(Quad quad, int corner)
{
    quad.lamp = 0;
    return quad.cornerAt(corner);
}

glm::vec3 farNormalOf(const Quad& quad)
{
    return glm::normalize(glm::vec3(glm::uvec3(quad.sky >> 12, quad.sky >> 17, quad.sky >> 22) & 31U) - 15.0f);
}

/// Corners are numbered as a quad's are. Swapping the middle two reverses the side from which they are
/// counter-clockwise.
void faceOutward(std::array<TerraneVertex, 4>& corners, Face face)
{
    if (face == Face::West || face == Face::Down || face == Face::South)
        std::swap(corners[1], corners[2]);
}

} // namespace

IndexedMesh::IndexedMesh(const Neighbourhood& around, ChunkPos first, int lastY, const BlockLooks& looks,
                         NameTable& names)
    : TerraneMesh{}
{
    const auto lighter = std::make_unique<Lighter>();
    Mesher mesher;
    Passes passes;
    for (int y = first.y; y <= lastY; ++y) {
        if (!mayHaveFaces(around, y))
            continue;
        const ChunkMesh mesh = mesher.mesh(around, y, lighter->light(around, y));
        const Chunk& chunk = around.centre().section(y).chunk();
        const std::vector<TerraneBlockId> ids = names.idsOf(chunk.palette(), looks);
        const glm::vec3 offset(0, (y - first.y) * chunkSide, 0);
        for (std::size_t at = 0; at < mesh.quads.size(); ++at) {
            const Quad& quad = mesh.quads[at];
            const int pass = passOf(mesh, at);
            const TerraneBlockId block = ids[chunk.indexAt(pillarOf(quad.voxel()), quad.voxel().y)];
            Corners& corners = passes[pass].emplace_back();
            for (int corner = 0; corner < 4; ++corner) {
                const glm::vec3 place =
                    pass == TERRANE_PASS_PLANTS ? cornerOfPlant(quad, corner) : quad.cornerAt(corner);
                TerraneVertex& vertex = corners[corner] = vertexOf(quad, pass, offset + place, normalOf(quad.face()));
                vertex.openness = static_cast<std::uint8_t>(85 * quad.opennessAt(corner));
                vertex.sky = fromQuarterLevels(quad.skyAt(corner));
                vertex.glow = glows(quad) ? 255 : fromQuarterLevels(quad.lampAt(corner));
                vertex.block = block;
            }
            faceOutward(corners, quad.face());
        }
    }
    finish(first * chunkSide, passes);
}

IndexedMesh::IndexedMesh(std::span<const MeshUpdate> quadrants) : TerraneMesh{}
{
    const int cell = 1 << quadrants.front().level;
    const ChunkPos first = quadrants.front().position;
    Passes passes;
    for (const MeshUpdate& quadrant : quadrants)
        for (std::size_t at = 0; at < quadrant.mesh.quads.size(); ++at) {
            const Quad& quad = quadrant.mesh.quads[at];
            const int pass = passOf(quadrant.mesh, at);
            Corners& corners = passes[pass].emplace_back();
            for (int corner = 0; corner < 4; ++corner) {
                glm::vec3 place = (glm::vec3((quadrant.position - first) * chunkSide) + cornerInCells(quad, corner)) *
                                  static_cast<float>(cell);
                place.y = static_cast<float>((corner & 1) != 0 ? quad.farTop() : quad.farBottom());
                TerraneVertex& vertex = corners[corner] = vertexOf(quad, pass, place, farNormalOf(quad));
                vertex.openness = static_cast<std::uint8_t>(255 - 13 * (quad.geometry >> 28));
                vertex.sky = fromQuarterLevels(quad.skyAt(corner & 1));
                vertex.glow = glows(quad) ? 255 : 0;
            }
            faceOutward(corners, quad.face());
        }
    finish(first * chunkSide * cell, passes);
}

void IndexedMesh::finish(glm::ivec3 corner, const Passes& passes)
{
    const std::size_t quads =
        std::ranges::fold_left(passes | std::views::transform(std::ranges::size), std::size_t(), std::plus());
    vertices_.reserve(4 * quads);
    indices_.reserve(6 * quads);
    for (int pass = 0; pass < TERRANE_PASS_COUNT; ++pass) {
        for (const Corners& corners : passes[pass]) {
            // The diagonal joins the brighter pair of corners, or occlusion would show as streaks.
            const auto brightness = [&](int at) { return corners[at].openness + corners[at].sky + corners[at].glow; };
            for (const unsigned index : brightness(0) + brightness(3) > brightness(1) + brightness(2)
                                            ? std::array{0U, 1U, 3U, 0U, 3U, 2U}
                                            : std::array{0U, 1U, 2U, 2U, 1U, 3U})
                indices_.push_back(static_cast<std::uint32_t>(vertices_.size()) + index);
            vertices_.append_range(corners);
        }
        pass_starts[pass + 1] = static_cast<std::uint32_t>(indices_.size());
    }
    size = sizeof(TerraneMesh);
    std::ranges::copy(std::array{corner.x, corner.y, corner.z}, origin);
    vertex_count = static_cast<std::uint32_t>(vertices_.size());
    index_count = static_cast<std::uint32_t>(indices_.size());
    vertices = vertices_.data();
    indices = indices_.data();
}

} // namespace terrane
