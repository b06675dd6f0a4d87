#include "export/deflate_spool.hpp"
#include "export/entity_placement.hpp"
#include "export/schematic_source.hpp"
#include "export/writers.hpp"

namespace terrane {
namespace {

void writeIntegerList(nbt::Writer& out, std::string_view name, glm::ivec3 triple)
{
    out.list(name, nbt::Type::Int, 3);
    for (int axis = 0; axis < 3; ++axis)
        append(out.bytes, triple[axis]);
}

/// Returns all that comes before the entries of the blocks.
std::string structureHead(const ExportJob& job, const SchematicSource& source)
{
    nbt::Writer out = nbt::Writer::root();
    out.integer("DataVersion", source.dataVersion());
    writeIntegerList(out, "size", job.box.size());
    writePalette(out, "palette", source.palette(), source.dataVersion());
    out.list("entities", nbt::Type::Compound, source.entities.size());
    for (const auto& [voxel, fields] : source.entities)
        out.bytes +=
            nbt::Value::compound({{"pos", fields["Pos"]}, {"blockPos", integersOf(voxel)}, {"nbt", fields}}).payload();
    out.list("blocks", nbt::Type::Compound, job.box.volume());
    return std::move(out.bytes);
}

void writeStructure(ExportJob& job)
{
    // Each voxel takes some 36 bytes, air too.
    job.requireSize(65'535, 1 << 24);
    SchematicSource source(job);
    const Box& box = job.box;
    const int strips = Strip::countIn(box);
    DeflateSpool spool(job.scratchFile(), Wrapper::Gzip);
    source.forEachStrip([&](const Strip& strip, int row, const JobControl& control) {
        std::map<std::tuple<int, int, int>, std::string> blockEntities;
        for (const auto& [voxel, fields] : std::exchange(source.blockEntities, {}))
            blockEntities[{voxel.x, voxel.y, voxel.z}] = fields.payload();
        ExportJob::forEach(box.size().y, control, [&](std::size_t layer) {
            nbt::Writer out;
            for (int z = strip.box().min.z; z <= strip.box().max.z; ++z) {
                glm::ivec3 place(0, layer, z - box.min.z);
                strip.forEachInRow(box.min.y + place.y, z, [&](std::uint32_t number) {
                    writeIntegerList(out, "pos", place);
                    out.integer("state", static_cast<std::int32_t>(number));
                    if (const auto found = blockEntities.find({place.x, place.y, place.z});
                        found != blockEntities.end())
                        out.copy("nbt", {nbt::Type::Compound, found->second});
                    out.close();
                    ++place.x;
                });
            }
            spool.add(static_cast<std::int64_t>(layer) * strips + row, out.bytes);
        });
    });
    spool.add(-1, structureHead(job, source));
    spool.add(std::numeric_limits<std::int64_t>::max(), std::string(1, '\0'));
    OutputFile out(job.file);
    spool.finishInto(out);
    out.finish();
}

} // namespace

constexpr ExportFormat structureExport{"nbt", ".nbt", "Minecraft structure", writeStructure, true};

} // namespace terrane
