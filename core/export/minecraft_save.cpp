#include "base/text.hpp"
#include "export/whole_chunk.hpp"
#include "export/writers.hpp"
#include "system/files.hpp"
#include "world/compose.hpp"

namespace terrane {
namespace {

class SaveWriter {
public:
    explicit SaveWriter(ExportJob& job) : job_(job), converter_(job, MinecraftConverter::Use::NewSave) {}

    /// Returns the newest data version needed so far.
    int needed() const { return needed_; }
    bool isReleaseTooOld() const
    {
        return !job_.request.release && Release::of(needed_).dataVersion > job_.release.dataVersion;
    }

    /// Records the data version that the edits need, without generating terrain.
    void scanEdits()
    {
        const std::vector columns(
            std::from_range,
            valueOrThrow(job_.reader.listEdits(columnOf(job_.box.min), columnOf(job_.box.max), job_.generator)) |
                std::views::keys);
        ExportJob::forEach(columns.size(), {job_.control.executor, {}, job_.control.stop}, [&](std::size_t number) {
            const ColumnEdits edits = valueOrThrow(job_.reader.editsIn(columns[number], job_.generator));
            Slice slice{columns[number], chunkOf(job_.box.min.y), {}, {}};
            for (int y = slice.firstChunk; y <= chunkOf(job_.box.max.y); ++y)
                slice.patches.push_back(composePatch(y, edits));
            requireVersion(converter_.versionsNeeded(slice, job_.box).all());
        });
    }

    /// Writes nothing once the release has turned out to be too old.
    void writeRegion(RegionFile::Position region, const JobControl& control)
    {
        std::vector<RegionFile::Record> terrain(RegionFile::slots);
        std::vector<RegionFile::Record> entities(RegionFile::slots);
        forEachColumnIn(job_.box.clippedTo(boxOfRegion(region, dimension_.height)), control,
                        [&](std::size_t, ColumnPos position) {
                            const Slice slice = job_.slice(position);
                            for (const Box& quarter : quartersOf(position, dimension_.height))
                                if (!quarter.clippedTo(job_.box).empty())
                                    writeChunk(slice, quarter, terrain[slotOf(quarter)], entities[slotOf(quarter)]);
                        });
        const std::filesystem::path folder = job_.file / dimension_.folderIn(job_.release);
        for (const auto& [name, records] : {std::pair("region", &terrain), {"entities", &entities}})
            if (!isReleaseTooOld() && !std::ranges::all_of(*records, &std::string::empty, &RegionFile::Record::bytes)) {
                std::filesystem::create_directories(folder / name);
                RegionFile::write(folder / name, region, *records);
            }
    }

private:
    void requireVersion(int version)
    {
        for (int known = needed_; version > known && !needed_.compare_exchange_weak(known, version);)
            ;
    }

    /// Each chunk has its own data version, so the game can be left to convert older chests, signs and entities.
    int versionFor(int attachments, int rest) const
    {
        const int release = job_.release.dataVersion;
        // The game would blend new land towards a chunk that it upgrades, and so bend it.
        return attachments == 0 || job_.generator.gameSetup()
                   ? release
                   : std::clamp(std::max(attachments, rest), dataVersions::java118, release);
    }

    void writeChunk(const Slice& slice, const Box& quarter, RegionFile::Record& terrain, RegionFile::Record& entities)
    {
        MinecraftConverter::Versions needs = converter_.versionsNeeded(slice, quarter);
        const WholeChunk chunk(job_.generator, slice, quarter);
        needs.blocks = std::max(needs.blocks, chunk.versionOfBiomes());
        requireVersion(needs.all());
        if (isReleaseTooOld())
            return;

        terrain = RegionFile::recordOf(chunk.nbt(converter_, versionFor(needs.blockEntities, needs.blocks)));

        const int entityVersion = versionFor(needs.entities, 0);
        std::vector<std::string> payloads;
        slice.forEachAttachment([&](glm::ivec3 voxel, const Attachment& attachment) {
            if (attachment.kind == Attachment::Kind::Entity && quarter.contains(voxel))
                if (const auto entity = converter_.entityFor(attachment, voxel, entityVersion))
                    payloads.push_back(entity->fields.payload());
        });
        if (!payloads.empty())
            entities =
                RegionFile::recordOf(entityChunk(quarter.min.x >> 4, quarter.min.z >> 4, entityVersion, payloads));
    }

    ExportJob& job_;
    const SaveDimension dimension_ = SaveDimension::of(job_.generator);
    MinecraftConverter converter_;
    std::atomic<int> needed_ = 0;
};

/// Only generating shows which release the terrain needs, so this restarts whenever it finds a later one.
void writeRegions(ExportJob& job, std::span<const RegionFile::Position> regions)
{
    SaveWriter writer(job);
    const std::function<void()> restoreWarnings = job.checkpointWarnings();
    if (!job.request.release)
        writer.scanEdits();
    for (std::size_t done = 0; done < regions.size() || writer.isReleaseTooOld();) {
        if (writer.isReleaseTooOld()) {
            job.release = Release::of(writer.needed());
            if (done > 0 && job.request.shard.count > 1)
                throwError(ErrorCode::Invalid,
                           "its land needs Minecraft {0}; delete it, and export every shard for release {0}",
                           job.release.name);
            removeAll(job.file);
            restoreWarnings();
            done = 0;
            continue;
        }
        writer.writeRegion(regions[done], job.control.stage(static_cast<int>(done), static_cast<int>(regions.size())));
        ++done;
    }
    std::filesystem::create_directories(job.file);
}

void fitToDimension(ExportJob& job)
{
    Box& box = job.box;
    const HeightRange height = SaveDimension::of(job.generator).height;
    if (const std::optional<std::string> ranges = describeHeightMismatch(box, job.generator)) {
        box = box.clippedTo(height.bounds());
        if (!job.request.clips || box.empty())
            throwError(box.empty() ? ErrorCode::Invalid : ErrorCode::OutOfRange, "{}; give a box within that", *ranges);
        job.warn(*ranges + ", so the rest is left out");
    }
    // The game fills in whole chunks only, and a part of one would leave a trench.
    if (job.request.outside ? job.request.outside != ExportRequest::Outside::Void : !job.request.box) {
        constexpr glm::ivec3 within(cubeSide - 1, 0, cubeSide - 1);
        box = {box.min & ~within, box.max | within};
    }
    if (job.generator.gameSetup() && job.request.outside == ExportRequest::Outside::Vanilla) {
        box.min.y = std::max(height.min, job.generator.recipe().height.min);
        box.max.y = std::min(height.max, job.generator.recipe().height.max);
    }
}

void warnIfLandMayDiffer(ExportJob& job, const SavePacks& packs)
{
    const std::optional<Release> game = releaseOfGameLand(job.generator);
    if (game && *game != job.release)
        job.warn(std::format(
                     "the land is that of Minecraft {}, so {} may go on differently past its edge, or refuse its packs",
                     game->name, job.release.name),
                 {}, {}, "leave the release out, or give the world that release's jar");
    if (packs.definesDimension() && job.request.outside != ExportRequest::Outside::Vanilla)
        job.warn("a pack defines the dimension, so the game makes the pack's land outside, whatever was chosen");
}

void writeMinecraftSave(ExportJob& job)
{
    if (lowered(job.request.target.extension().string()) == ".zip")
        job.warn("a save is written as a folder, whatever its name", {}, {}, "rename it, and zip it yourself");
    if (const auto save = job.generator.baseSave()) {
        writeCopyOfSave(job, *save);
        return;
    }
    fitToDimension(job);
    job.requireSize(131'072, std::int64_t{1} << 44);

    std::vector<RegionFile::Position> regions;
    std::size_t number = 0;
    forEachIn({{job.box.min.x >> 9, 0, job.box.min.z >> 9}, {job.box.max.x >> 9, 0, job.box.max.z >> 9}},
              [&](glm::ivec3 at) {
                  if (job.request.shard.takes(number++))
                      regions.push_back({at.x, at.z});
              });
    // The packs come first, so that one that cannot be copied is refused before the long work. With packs, the release
    // is fixed, so the regions never start afresh.
    const SavePacks packs(job);
    if (job.request.shard.takes(0))
        packs.copyInto(job.file);
    warnIfLandMayDiffer(job, packs);
    writeRegions(job, regions);
    if (job.request.shard.takes(0))
        writeLevelDat(job, packs);
}

SaveType::Content contentOfMinecraftSave(const std::filesystem::path& folder)
{
    const Result<SaveFolder> save = attempt([&] { return SaveFolder(folder, {}); });
    if ((!save || save->dimensions.empty()) && regionsIn(folder / "region").empty())
        return SaveType::Content::Nothing;
    return save && exists(folder / "level.dat") ? SaveType::Content::WholeSave : SaveType::Content::Land;
}

constexpr SaveType minecraftSaves{
    "Minecraft", SaveFolder::roleOf, contentOfMinecraftSave,
    [](const std::filesystem::path& folder) { return isLockedByAnother(folder / "session.lock"); }};

} // namespace

SaveDimension SaveDimension::of(const Generator& generator)
{
    const std::optional<GameSetup>& game = generator.gameSetup();
    if (!game)
        return {};
    const HeightRange height = generator.declarations().proposedHeight.value_or(HeightRange());
    return {game->dimension, {height.min & -cubeSide, height.max | (cubeSide - 1)}};
}

std::filesystem::path SaveDimension::folderIn(Release release) const
{
    constexpr auto olderFolders = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"minecraft:overworld", ""}, {"minecraft:the_nether", "DIM-1"}, {"minecraft:the_end", "DIM1"}});
    for (const auto& [known, folder] : olderFolders)
        if (id == known && release.dataVersion < dataVersions::java261)
            return folder;
    std::string path = id;
    std::ranges::replace(path, ':', '/');
    if (std::ranges::contains(split(path, '/'), ".."))
        throwError(ErrorCode::Invalid, "the dimension {} cannot be the name of a folder", id);
    return "dimensions/" + path;
}

std::optional<std::string> describeHeightMismatch(const Box& box, const Generator& generator)
{
    const HeightRange height = SaveDimension::of(generator).height;
    if (height.bounds().contains(box))
        return std::nullopt;
    return std::format("the height runs from {} to {} here, and from {} to {} in Minecraft", box.min.y, box.max.y,
                       height.min, height.max);
}

constexpr ExportFormat minecraftExport{"minecraft", "", "Minecraft save", writeMinecraftSave, true, &minecraftSaves};

} // namespace terrane
