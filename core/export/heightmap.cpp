#include "export/strip.hpp"
#include "export/writers.hpp"
#include "formats/images/png.hpp"
#include "generate/surface_finder.hpp"

#include <cmath>

namespace terrane {
namespace {

void writeHeightmap(ExportJob& job)
{
    job.requireSize(65'535, std::int64_t{1} << 44);
    const Box& box = job.box;
    const double perVoxel = 65535.0 / std::max(box.size().y - 1, 1);
    std::vector<std::array<std::uint16_t, chunkArea>> levels(box.chunks().size().x);
    int z = box.min.z;
    writeGreyPng(job.file, box.size().x, box.size().z, [&](std::span<std::uint16_t> row) {
        if (z == box.min.z || withinChunk(z) == 0) {
            const JobControl control = job.control.stage(chunkOf(z) - box.chunks().min.z, Strip::countIn(box));
            forEachColumnIn({{box.min.x, 0, z}, {box.max.x, 0, z}}, control,
                            [&](std::size_t number, ColumnPos position) {
                                Tile tile = job.slice(position).toTile();
                                const SurfaceFinder finder(tile, job.generator.looks());
                                for (int pillar = 0; pillar < chunkArea; ++pillar) {
                                    finder.derive(pillar, tile.surfaces[pillar]);
                                    const int above = tile.surfaces[pillar].ground.value_or(box.min.y) - box.min.y;
                                    levels[number][pillar] = static_cast<std::uint16_t>(std::lround(above * perVoxel));
                                }
                            });
        }
        for (int x = box.min.x; x <= box.max.x; ++x)
            row[x - box.min.x] = levels[chunkOf(x) - box.chunks().min.x][pillarAt(withinChunk(x), withinChunk(z))];
        ++z;
    });
}

} // namespace

constexpr ExportFormat heightmapExport{"png", ".png", "16-bit heightmap", writeHeightmap};

} // namespace terrane
