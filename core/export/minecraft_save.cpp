#include "export/anvil_parts.hpp"
#include "export/writers.hpp"

namespace terrane {
namespace {

constexpr HeightRange overworldHeight{-64, 319};

class SaveWriter {
public:
    explicit SaveWriter(ExportJob& job) : job_(job), terms_(job, true), biomes_(vanillaBiomesOf(job)) {}

    void writeRegion(RegionFile::Place region, const JobControl& control)
    {
        std::vector<RegionFile::Record> records(RegionFile::slots);
        ExportJob::forEachColumn(job_.box.clippedTo(boxOfRegion(region, overworldHeight)), control,
                                 [&](std::size_t, ColumnPos position) {
                                     const Slice slice = job_.slice(position);
                                     for (const Box& quarter : quartersOf(position, overworldHeight))
                                         if (!quarter.clippedTo(job_.box).empty())
                                             records[slotOf(quarter)] = RegionFile::recordOf(chunkOf(slice, quarter));
                                 });
        RegionFile::write(job_.file / "region", region, records);
    }

private:
    /// Each chunk has a label of its own, so the game can be left to convert older chests and signs.
    static int dataVersionOf(const Slice& slice, const Box& quarter)
    {
        int oldest = dataVersions::current;
        slice.forEachAttachment([&](glm::ivec3 voxel, const Attachment& attachment) {
            if (quarter.contains(voxel))
                oldest = olderVersion(oldest, attachment.dataVersion);
        });
        return std::max(oldest, dataVersions::java118);
    }

    std::string chunkOf(const Slice& slice, const Box& quarter)
    {
        const int dataVersion = dataVersionOf(slice, quarter);
        std::array<std::uint8_t, 64> biomes{};
        for (std::size_t cell = 0; cell < biomes.size(); ++cell)
            biomes[cell] = biomes_[slice.surfaces[pillarOfBiomeCell(quarter, cell)].biome];
        ChunkChange change;
        for (glm::ivec3 corner = quarter.min; corner.y <= quarter.max.y; corner.y += cubeSide)
            change.sections.emplace_back(sectionOf(slice.at(corner.y >> 5), corner, terms_, dataVersion)).biomes =
                biomes;
        slice.forEachAttachment([&](glm::ivec3 voxel, const Attachment& attachment) {
            if (quarter.contains(voxel))
                addAttachment(change, voxel, attachment, terms_, dataVersion);
        });
        const std::string blank = blankChunk(quarter.min.x >> 4, quarter.min.z >> 4, dataVersion);
        return rewriteChunk(AnvilChunk(blank), change);
    }

    ExportJob& job_;
    MinecraftTerms terms_;
    std::vector<std::uint8_t> biomes_;
};

void fitToOverworld(ExportJob& job)
{
    Box& box = job.box;
    if (const std::optional<std::string> ranges = misfitWithMinecraft(box)) {
        box = box.clippedTo(overworldHeight.bounds());
        if (!job.request.clips || box.empty())
            abortWith("{}; give a box within that, or --clip", *ranges);
        job.warn(*ranges + ", so the rest is left out");
    }
    // The game fills in whole chunks only, and a part of one would leave a trench.
    if (job.request.outside != ExportRequest::Outside::Void) {
        constexpr glm::ivec3 within(cubeSide - 1, 0, cubeSide - 1);
        box = {box.min & ~within, box.max | within};
    }
}

void writeMinecraftSave(ExportJob& job)
{
    if (const auto save = baseSaveOf(job.generator.recipe())) {
        writeCopyOfSave(job, *save);
        return;
    }
    fitToOverworld(job);
    job.requireSize(131'072, std::int64_t{1} << 44);
    std::filesystem::create_directories(job.file / "region");
    std::vector<RegionFile::Place> regions;
    std::size_t number = 0;
    forEachIn({{job.box.min.x >> 9, 0, job.box.min.z >> 9}, {job.box.max.x >> 9, 0, job.box.max.z >> 9}},
              [&](glm::ivec3 at) {
                  if (job.request.shard.takes(number++))
                      regions.push_back({at.x, at.z});
              });
    SaveWriter writer(job);
    for (std::size_t at = 0; at < regions.size(); ++at)
        writer.writeRegion(regions[at], job.control.stage(static_cast<int>(at), static_cast<int>(regions.size())));
    if (job.request.shard.takes(0))
        writeLevelDat(job);
}

} // namespace

std::optional<std::string> misfitWithMinecraft(const Box& box)
{
    if (overworldHeight.bounds().contains(box))
        return std::nullopt;
    return std::format("the height runs from {} to {} here, and from {} to {} in Minecraft", box.min.y, box.max.y,
                       overworldHeight.min, overworldHeight.max);
}

constexpr ExportFormat minecraftExport{"minecraft", "", "Minecraft save", writeMinecraftSave};

} // namespace terrane
