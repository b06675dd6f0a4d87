#include "export/glb_file.hpp"
#include "export/strip.hpp"
#include "export/writers.hpp"
#include "mesh/mesher.hpp"
#include "world/compose.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

namespace terrane {
namespace {

using GlbQuad = std::pair<GlbFile::Material, GlbFile::Corners>;

GlbFile::Corners glbCornersOf(const ChunkMesh& mesh, const Quad& quad, glm::vec3 origin)
{
    const glm::vec3 colour =
        glm::convertSRGBToLinear(glm::vec3(quad.paint >> 16 & 255, quad.paint >> 8 & 255, quad.paint & 255) / 255.0f);
    GlbFile::Corners corners{};
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec3 shaded = colour * 65535.0f * (0.55f + 0.15f * static_cast<float>(quad.opennessAt(corner)));
        const auto channel = [&](int index) { return static_cast<std::uint16_t>(std::min(shaded[index], 65535.0f)); };
        corners[corner] = {origin + mesh.cornerOf(quad, corner), {channel(0), channel(1), channel(2), 65535}};
    }
    const glm::vec3 normal =
        glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    if ((normal[axisOf(quad.face())] > 0) != isPositive(quad.face()))
        std::swap(corners[1], corners[2]);
    return corners;
}

std::vector<GlbQuad> glbQuadsOf(ExportJob& job, const Neighbourhood& around, ColumnPos position)
{
    static const auto unlit = std::make_unique<const ChunkLight>(ChunkLight{{}, {}, false});
    std::vector<GlbQuad> quads;
    Mesher mesher;
    for (int y = job.box.chunks().min.y; y <= job.box.chunks().max.y; ++y) {
        if (!mayHaveFaces(around, y))
            continue;
        const Section& section = around.centre().section(y);
        if (section.has(Form::Plant))
            job.warn("grass, flowers and other small plants are left out");
        const ChunkMesh mesh = mesher.mesh(around, y, *unlit);
        const glm::vec3 origin(ChunkPos(position.x, y, position.z) * chunkSide - job.box.min);
        for (std::size_t at = 0; at < mesh.quads.size(); ++at) {
            const Quad& quad = mesh.quads[at];
            if (quad.is(Quad::plant))
                continue;
            const bool isWater = !quad.is(Quad::loose) && hasVoxel(section.bits(Form::Water), quad.voxel());
            const auto blended = isWater ? GlbFile::Material::Water : GlbFile::Material::Glass;
            quads.emplace_back(at < mesh.ranges.starts[MeshRanges::blended] ? GlbFile::Material::Solid : blended,
                               glbCornersOf(mesh, quad, origin));
        }
    }
    return quads;
}

void writeGlb(ExportJob& job)
{
    job.requireSize(65'535, std::int64_t{1} << 36);
    using Row = std::vector<std::shared_ptr<const Column>>;
    const Box chunks = job.box.chunks();
    const auto emptyColumn =
        std::make_shared<const Column>(0, std::vector{std::make_shared<const Section>(Chunk(), BlockLooks())}, Tints{});
    const int rows = chunks.size().z;
    GlbFile file(job.scratchFile());
    // The middle row is meshed. Each row is padded with an empty column at both ends.
    std::array<Row, 3> window;
    window.fill(Row(chunks.size().x + 2, emptyColumn));
    for (int row = 0; row <= rows; ++row) {
        const JobControl control = job.control.stage(row, rows + 1);
        std::ranges::rotate(window, window.begin() + 1);
        std::ranges::fill(window.back(), emptyColumn);
        const auto rowAt = [&](int number) {
            const int z = (chunks.min.z + number) * chunkSide;
            return Box{{job.box.min.x, 0, z}, {job.box.max.x, 0, z}};
        };
        if (row < rows)
            forEachColumnIn(rowAt(row), control.stage(0, 2), [&](std::size_t number, ColumnPos position) {
                window.back()[number + 1] =
                    ComposedColumn::from(job.slice(position).toTile(), job.generator.looks()).edited;
            });
        if (row == 0)
            continue;
        std::vector<std::vector<GlbQuad>> quads(chunks.size().x);
        forEachColumnIn(rowAt(row - 1), control.stage(1, 2), [&](std::size_t number, ColumnPos position) {
            const auto find = [&](ColumnPos other) {
                return window[other.z - position.z + 1][other.x - chunks.min.x + 1];
            };
            quads[number] = glbQuadsOf(job, Neighbourhood::around(position, find), position);
        });
        for (const auto& [material, corners] : quads | std::views::join)
            file.add(material, corners);
    }
    file.finish(job.file);
}

} // namespace

constexpr ExportFormat glbExport{"glb", ".glb", "Binary glTF mesh", writeGlb};

} // namespace terrane
