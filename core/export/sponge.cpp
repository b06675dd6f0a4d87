#include "export/deflate_spool.hpp"
#include "export/schematic_source.hpp"
#include "export/writers.hpp"

#include <limits>
#include <ranges>

namespace terrane {
namespace {

class SpongeWriter {
public:
    SpongeWriter(ExportJob& job, int version)
        : job_(job), version_(version), source_(job), spool_(job.scratchFile(), Wrapper::Gzip)
    {
    }

    void write()
    {
        const int strips = Strip::countIn(job_.box);
        source_.forEachStrip([&](const Strip& strip, int row, const JobControl& control) {
            ExportJob::forEach(job_.box.size().y, control, [&](std::size_t layer) {
                spool_.add(static_cast<std::int64_t>(layer) * strips + row,
                           layerOf(strip, job_.box.min.y + static_cast<int>(layer)));
            });
        });
        if (std::cmp_greater(spool_.size(), std::numeric_limits<std::int32_t>::max()))
            throwError(ErrorCode::TooLarge, "its blocks take more than the format's 2 GiB; export it in parts");
        spool_.add(-1, head());
        spool_.add(std::numeric_limits<std::int64_t>::max(), std::string(version_ == 3 ? 3 : 1, '\0'));
        OutputFile out(job_.file);
        spool_.finishInto(out);
        out.finish();
    }

private:
    static std::string layerOf(const Strip& strip, int y)
    {
        std::string varints;
        for (int z = strip.box().min.z; z <= strip.box().max.z; ++z)
            strip.forEachInRow(y, z, [&](std::uint32_t number) {
                for (; number >= 128; number >>= 7)
                    varints.push_back(static_cast<char>(number | 128));
                varints.push_back(static_cast<char>(number));
            });
        return varints;
    }

    void writeAttachments(nbt::Writer& out, std::string_view name,
                          std::span<const MinecraftConverter::Placed> list) const
    {
        out.list(name, nbt::Type::Compound, list.size());
        for (const auto& [voxel, fields] : list) {
            const std::string payload = fields.payload();
            const nbt::Tag members(nbt::Type::Compound, payload);
            out.text("Id", fields["id"].asText());
            if (name == "Entities")
                out.copy("Pos", members["Pos"]);
            else
                out.integers("Pos", {voxel.x, voxel.y, voxel.z});
            if (version_ == 3)
                out.copy("Data", members);
            else
                out.copyMembers(members, {"id", "Id", "Pos"});
            out.close();
        }
    }

    /// Returns the bytes that precede the blocks.
    std::string head() const
    {
        nbt::Writer out = nbt::Writer::root(version_ == 3 ? "" : "Schematic");
        if (version_ == 3)
            out.open("Schematic");
        out.integer("Version", version_);
        out.integer("DataVersion", source_.dataVersion());
        out.shortInteger("Width", job_.box.size().x);
        out.shortInteger("Height", job_.box.size().y);
        out.shortInteger("Length", job_.box.size().z);
        out.integers("Offset", {0, 0, 0});
        out.open("Metadata");
        out.text("Name", job_.name());
        for (const char* name : {"WEOffsetX", "WEOffsetY", "WEOffsetZ"})
            out.integer(name, 0);
        out.close();
        writeAttachments(out, "Entities", source_.entities);
        if (version_ == 3)
            out.open("Blocks");
        else
            out.integer("PaletteMax", static_cast<std::int32_t>(source_.palette().size()));
        out.open("Palette");
        for (const auto& [number, state] : source_.palette() | std::views::enumerate)
            out.integer(state->text(), static_cast<std::int32_t>(number));
        out.close();
        writeAttachments(out, "BlockEntities", source_.blockEntities);
        out.array(nbt::Type::Bytes, version_ == 3 ? "Data" : "BlockData", spool_.size());
        return std::move(out.bytes);
    }

    ExportJob& job_;
    int version_;
    SchematicSource source_;
    DeflateSpool spool_;
};

void writeSponge(ExportJob& job, int version)
{
    job.requireSize(65'535, 1 << 30);
    SpongeWriter(job, version).write();
}

} // namespace

constexpr ExportFormat sponge2Export{"schem", ".schem", "Sponge schematic, version 2",
                                     [](ExportJob& job) { writeSponge(job, 2); }, true};
constexpr ExportFormat sponge3Export{"schem3", ".schem", "Sponge schematic, version 3",
                                     [](ExportJob& job) { writeSponge(job, 3); }, true};

} // namespace terrane
