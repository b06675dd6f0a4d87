#include "export/deflate_spool.hpp"
#include "export/minecraft_terms.hpp"
#include "export/strip.hpp"
#include "export/writers.hpp"

#include <limits>

namespace terrane {
namespace {

class SpongeWriter {
public:
    SpongeWriter(ExportJob& job, int version)
        : job_(job),
          version_(version),
          dataVersion_(oldestVersionIn(job)),
          terms_(job, false),
          spool_(job.scratchFile(), Wrapper::Gzip)
    {
    }

    void write()
    {
        const int strips = Strip::countIn(job_.box);
        for (int row = 0; row < strips; ++row) {
            const JobControl control = job_.control.stage(1, 2).stage(row, strips);
            Strip strip(job_, row, control.stage(0, 2));
            strip.number([this](Block block, int from) {
                const auto number = static_cast<std::uint32_t>(palette_.size());
                return palette_.emplace(terms_.stateOf(block, from, dataVersion_).text(), number).first->second;
            });
            for (const Slice& slice : strip.slices())
                slice.forEachAttachment(std::bind_front(&SpongeWriter::attach, this));
            ExportJob::forEach(job_.box.size().y, control.stage(1, 2), [&](std::size_t layer) {
                spool_.add(static_cast<std::int64_t>(layer) * strips + row,
                           layerOf(strip, job_.box.min.y + static_cast<int>(layer)));
            });
        }
        if (std::cmp_greater(spool_.size(), std::numeric_limits<std::int32_t>::max()))
            abortWith("its blocks take more than the format's 2 GiB; export it in parts");
        spool_.add(-1, head());
        spool_.add(std::numeric_limits<std::int64_t>::max(), std::string(version_ == 3 ? 3 : 1, '\0'));
        OutputFile out(job_.file);
        spool_.finishInto(out);
        out.finish();
    }

private:
    /// The file has one label, and the game can only convert upward.
    static int oldestVersionIn(const ExportJob& job)
    {
        std::mutex mutex;
        int oldest = 0;
        ExportJob::forEachColumn(job.box, job.control.stage(0, 2), [&](std::size_t, ColumnPos position) {
            Slice slice = job.wholeSlice(position);
            slice.clipTo(job.box);
            const std::scoped_lock lock(mutex);
            for (const Patch& patch : slice.patches)
                oldest = olderVersion(oldest, patch.dataVersion);
            slice.forEachAttachment([&](glm::ivec3, const Attachment& attachment) {
                oldest = olderVersion(oldest, attachment.dataVersion);
            });
        });
        return oldest == 0 ? dataVersions::current : std::max(oldest, dataVersions::java113);
    }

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

    void attach(glm::ivec3 voxel, const Attachment& attachment)
    {
        const glm::ivec3 place = voxel - job_.box.min;
        std::optional<MinecraftTerms::Fields> fields = terms_.fieldsOf(attachment, place, dataVersion_);
        if (!fields)
            return;
        fields->members.close();
        const nbt::Tag members(nbt::Type::Compound, fields->members.bytes);
        const bool isEntity = attachment.kind == Attachment::Kind::Entity;
        nbt::Writer out;
        out.text("Id", fields->id);
        if (isEntity)
            out.copy("Pos", members["Pos"]);
        else
            out.integers("Pos", {place.x, place.y, place.z});
        if (version_ == 3)
            out.copy("Data", members);
        else
            out.copyMembers(members, {"id", "Id", "Pos"});
        out.close();
        (isEntity ? entities_ : blockEntities_).push_back(std::move(out.bytes));
    }

    /// All that comes before the blocks.
    std::string head() const
    {
        nbt::Writer out = nbt::Writer::root(version_ == 3 ? "" : "Schematic");
        if (version_ == 3)
            out.open("Schematic");
        out.integer("Version", version_);
        out.integer("DataVersion", dataVersion_);
        out.shortInteger("Width", job_.box.size().x);
        out.shortInteger("Height", job_.box.size().y);
        out.shortInteger("Length", job_.box.size().z);
        out.integers("Offset", {0, 0, 0});
        out.open("Metadata");
        out.text("Name", job_.request.target.stem().string());
        for (const char* name : {"WEOffsetX", "WEOffsetY", "WEOffsetZ"})
            out.integer(name, 0);
        out.close();
        out.compounds("Entities", entities_);
        if (version_ == 3)
            out.open("Blocks");
        else
            out.integer("PaletteMax", static_cast<std::int32_t>(palette_.size()));
        out.open("Palette");
        for (const auto& [state, number] : palette_)
            out.integer(state, static_cast<std::int32_t>(number));
        out.close();
        out.compounds("BlockEntities", blockEntities_);
        out.array(nbt::Type::Bytes, version_ == 3 ? "Data" : "BlockData", spool_.size());
        return std::move(out.bytes);
    }

    ExportJob& job_;
    int version_, dataVersion_;
    MinecraftTerms terms_;
    DeflateSpool spool_;
    std::map<std::string, std::uint32_t> palette_;
    std::vector<std::string> blockEntities_, entities_;
};

void writeSponge(ExportJob& job, int version)
{
    job.requireSize(65'535, 1 << 30);
    SpongeWriter(job, version).write();
}

} // namespace

constexpr ExportFormat sponge2Export{"schem", ".schem", "Sponge schematic, version 2",
                                     [](ExportJob& job) { writeSponge(job, 2); }};
constexpr ExportFormat sponge3Export{"schem3", ".schem", "Sponge schematic, version 3",
                                     [](ExportJob& job) { writeSponge(job, 3); }};

} // namespace terrane
