#include "export/deflate_spool.hpp"
#include "export/schematic_source.hpp"
#include "export/writers.hpp"
#include "formats/packing.hpp"

namespace terrane {
namespace {

void writeTriple(nbt::Writer& out, std::string_view name, glm::ivec3 triple)
{
    out.open(name);
    for (int axis = 0; axis < 3; ++axis)
        out.integer(std::string(1, "xyz"[axis]), triple[axis]);
    out.close();
}

/// Returns all that comes before the elements of the blocks' array.
std::string litematicHead(ExportJob& job, SchematicSource& source, std::int64_t blocks, std::size_t longs)
{
    const glm::ivec3 size = job.box.size();
    const std::int64_t time = valueOrThrow(job.reader.modified()).time_since_epoch().count();
    nbt::Writer out = nbt::Writer::root();
    // Litematica refuses a format version newer than the one that it writes for that release.
    const int fallback = source.dataVersion() < dataVersions::java118 ? 5 : 6;
    out.integer("Version", source.dataVersion() < dataVersions::itemComponents ? fallback : 7);
    out.integer("SubVersion", 1);
    out.integer("MinecraftDataVersion", source.dataVersion());
    out.open("Metadata");
    out.text("Name", job.name());
    out.text("Author", "");
    out.text("Description", "");
    out.integer("RegionCount", 1);
    out.integer("TotalBlocks", static_cast<std::int32_t>(blocks));
    out.integer("TotalVolume", static_cast<std::int32_t>(job.box.volume()));
    writeTriple(out, "EnclosingSize", size);
    out.longInteger("TimeCreated", time);
    out.longInteger("TimeModified", time);
    out.close();

    out.open("Regions");
    out.open("Main");
    writeTriple(out, "Position", {});
    writeTriple(out, "Size", size);
    writePalette(out, "BlockStatePalette", source.palette(), source.dataVersion());
    out.list("TileEntities", nbt::Type::Compound, source.blockEntities.size());
    for (MinecraftConverter::Placed& placed : source.blockEntities)
        out.bytes += std::move(placed).payloadWithPlace();
    out.list("Entities", nbt::Type::Compound, source.entities.size());
    for (const MinecraftConverter::Placed& entity : source.entities)
        out.bytes += entity.fields.payload();
    out.compounds("PendingBlockTicks", {});
    out.compounds("PendingFluidTicks", {});
    out.array(nbt::Type::Longs, "BlockStates", longs);
    return std::move(out.bytes);
}

void writeLitematic(ExportJob& job)
{
    // An entry may straddle two longs, so the array cannot be put together from strips, and is held whole.
    job.requireSize(65'535, 1 << 28);
    SchematicSource source(job);
    const Box& box = job.box;
    const Packing packing = Packing::forPalette(source.palette().size(), 2, true);
    std::vector<std::uint64_t> longs(packing.longsFor(box.volume()));
    std::int64_t blocks = 0;
    source.forEachStrip([&](const Strip& strip, int, const JobControl& control) {
        for (int y = box.min.y; y <= box.max.y; ++y) {
            control.report(1.0 * (y - box.min.y) / box.size().y);
            std::size_t bit =
                (static_cast<std::size_t>(y - box.min.y) * box.size().z + (strip.box().min.z - box.min.z)) *
                box.size().x * packing.bits;
            for (int z = strip.box().min.z; z <= strip.box().max.z; ++z)
                strip.forEachInRow(y, z, [&](std::uint64_t number) {
                    blocks += number != 0 ? 1 : 0;
                    longs[bit / 64] |= number << bit % 64;
                    if (bit % 64 + packing.bits > 64)
                        longs[bit / 64 + 1] |= number >> (64 - bit % 64);
                    bit += packing.bits;
                });
        }
    });

    constexpr std::size_t longsInPiece = 1 << 17;
    const std::size_t pieces = (longs.size() + longsInPiece - 1) / longsInPiece;
    DeflateSpool spool(job.scratchFile(), Wrapper::Gzip);
    spool.add(-1, litematicHead(job, source, blocks, longs.size()));
    ExportJob::forEach(pieces, {job.control.threads, {}, job.control.stop}, [&](std::size_t piece) {
        std::string bytes;
        for (std::size_t at = piece * longsInPiece; at < std::min((piece + 1) * longsInPiece, longs.size()); ++at)
            append(bytes, longs[at]);
        spool.add(static_cast<std::int64_t>(piece), bytes);
    });
    spool.add(static_cast<std::int64_t>(pieces), std::string(3, '\0'));
    OutputFile out(job.file);
    spool.finishInto(out);
    out.finish();
}

} // namespace

constexpr ExportFormat litematicExport{"litematic", ".litematic", "Litematica schematic", writeLitematic, true};

} // namespace terrane
