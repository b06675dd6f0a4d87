#include "export/chunk_merge.hpp"
#include "export/writers.hpp"
#include "formats/bytes.hpp"
#include "formats/compression.hpp"
#include "formats/save_folder.hpp"
#include "generate/plugin_abi.hpp"
#include "system/files.hpp"

#include <ctime>

namespace terrane {
namespace {

using ColumnsByRegion = std::map<RegionFile::Position, std::set<ColumnPos>>;

/// Returns the regions in which the landscape may change land. Unexplored land is endless, so a layer that covers
/// everything counts only in the save's regions, in those that something is drawn in, and in a box that was chosen.
std::set<RegionFile::Position> regionsWithLand(ExportJob& job, const std::filesystem::path& regionFolder)
{
    std::set regions(std::from_range, regionsIn(regionFolder) | std::views::keys);
    const Landscape& landscape = job.generator.landscape();
    if (!job.generator.declarations().gameVersion)
        return regions;
    const auto addRegionsOf = [&](const Area& area) {
        const Box part =
            Box{{area.min.x, job.box.min.y, area.min.y}, {area.max.x, job.box.min.y, area.max.y}}.clippedTo(job.box);
        if (!part.empty())
            forEachIn({part.min >> 9, part.max >> 9}, [&](glm::ivec3 at) { regions.insert({at.x, at.z}); });
    };
    const int margin = job.generator.guideReach().value_or(0) + landscape.objectReach();
    for (const Landscape::Layer& layer : landscape.layers())
        for (const Landscape::Item& item : layer.features)
            addRegionsOf(std::visit([](const auto& drawn) { return drawn.bounds(); }, *item.feature).grownBy(margin));
    if (std::ranges::none_of(landscape.layers(), [](const Landscape::Layer& layer) { return layer.finish != nullptr; }))
        return regions;
    if (job.box == job.generator.recipe().height.bounds()) {
        job.warn("covers and scattered objects reach unexplored land only in the regions that the save has, or that "
                 "something is drawn in",
                 {}, {}, "give a box to choose where");
    } else {
        job.requireSize(131'072, std::int64_t{1} << 44);
        addRegionsOf(Area::footprintOf(job.box));
    }
    return regions;
}

/// Returns the columns that voxel layers or the landscape reach. They may still turn out unchanged.
ColumnsByRegion editedColumns(ExportJob& job, const std::filesystem::path& regionFolder)
{
    ColumnsByRegion columns;
    const auto edits = valueOrThrow(job.reader.listEdits(columnOf(job.box.min), columnOf(job.box.max), job.generator));
    for (const ColumnPos position : edits | std::views::keys)
        columns[{position.x >> 4, position.z >> 4}].insert(position);
    for (const RegionFile::Position region : regionsWithLand(job, regionFolder)) {
        const Box part = boxOfRegion(region, {job.box.min.y, job.box.min.y}).clippedTo(job.box);
        if (!part.empty() && job.generator.localDigest(Area::footprintOf(part)) != 0)
            forEachIn(part.chunks(), [&](ChunkPos at) {
                if (job.generator.localDigest(Area::ofColumn({at.x, at.z})) != 0)
                    columns[region].insert({at.x, at.z});
            });
    }
    return columns;
}

/// One region in one of a dimension's folders, with the chunks that are to replace its own.
class RegionCopy {
public:
    explicit RegionCopy(std::filesystem::path file) : file_(std::move(file)) {}

    const std::filesystem::path& file() const { return file_; }

    /// Returns a chunk's validated NBT, or "" if there is none. It is thread-safe.
    std::string read(int slot) const
    {
        std::string buffer;
        if (!exists(file_))
            return {};
        RegionFile region(file_);
        const std::string_view bytes = region.has(slot) ? region.inflate(slot, buffer) : "";
        if (!bytes.empty())
            nbt::Tag::checkedRootOf(bytes);
        return std::string(bytes);
    }

    /// Ignores empty NBT. Threads may call this concurrently for different slots.
    void replace(int slot, std::string_view nbt, std::uint32_t time)
    {
        if (nbt.empty())
            return;
        records_[slot] = RegionFile::recordOf(nbt);
        records_[slot].time = time;
        records_[slot].isAlwaysInline =
            nbt::Tag::rootOf(nbt)["DataVersion"].smallInteger() < dataVersions::chunksInOwnFiles;
    }

    /// Writes nothing if no chunk changes.
    void writeTo(const std::filesystem::path& target) const
    {
        if (std::ranges::all_of(records_, &std::string::empty, &RegionFile::Record::bytes))
            return;
        create_directories(target.parent_path());
        if (exists(file_))
            RegionFile(file_).copyWith(target, records_);
        else
            RegionFile::write(target.parent_path(),
                              RegionFile::Position::ofFile(target).value_or(RegionFile::Position()), records_);
    }

private:
    std::filesystem::path file_;
    std::vector<RegionFile::Record> records_{RegionFile::slots};
};

/// Throws unless every section can be decoded.
void requireReadable(std::string_view terrain)
{
    const AnvilChunk chunk(terrain);
    StateNumberCache numbers([](const std::string&) { return 0U; });
    const auto cube = std::make_unique<Cube>();
    for (const AnvilChunk::Section& section : chunk.sections) {
        chunk.read(section, numbers, *cube);
        chunk.biomeIdsIn(section.y);
    }
}

class SaveCopier {
public:
    SaveCopier(ExportJob& job, const SaveFolder& source, const std::string& dimension)
        : job_(job),
          source_(source),
          regionFolder_(source.dimensions.at(dimension)),
          regions_(regionsIn(regionFolder_)),
          unshaped_(job.generator.withLandscape(std::make_shared<Landscape>())),
          merger_(job, source.dataVersion > 0 ? source.dataVersion : dataVersions::current,
                  heightOf(source, dimension)),
          // Use the time of the edits, so that every shard and every run writes the same bytes.
          editedAt_(static_cast<std::uint32_t>(valueOrThrow(job.reader.modified()).time_since_epoch() /
                                               std::chrono::seconds(1)))
    {
    }

    std::filesystem::path copyOf(const std::filesystem::path& path) const
    {
        return job_.file / path.lexically_relative(source_.folder);
    }

    void rewriteRegion(const ColumnsByRegion::value_type& edited, const JobControl& control)
    {
        const std::vector<ColumnPos> columns(std::from_range, edited.second);
        const std::string name = edited.first.fileName();
        RegionCopy terrain(regions_.contains(edited.first) ? regions_.at(edited.first) : regionFolder_ / name);
        RegionCopy entities(regionFolder_.parent_path() / "entities" / name);
        RegionCopy points(regionFolder_.parent_path() / "poi" / name);
        ExportJob::forEach(columns.size(), control, [&](std::size_t number) {
            const ColumnChanges changes(job_, *unshaped_, columns[number]);
            for (const Box& quarter : quartersOf(columns[number], job_.generator.recipe().height)) {
                if (!changes.changesBlocks(quarter) && !changes.changesBiomes(quarter) &&
                    !changes.changesEntities(quarter))
                    continue;
                const int slot = slotOf(quarter);
                const Result<ChunkFiles> stored = attempt([&] {
                    // The game rebuilds damaged points of interest.
                    ChunkFiles files{terrain.read(slot), changes.changesEntities(quarter) ? entities.read(slot) : "",
                                     attempt([&] { return points.read(slot); }).value_or("")};
                    if (!files.terrain.empty())
                        requireReadable(files.terrain);
                    return files;
                });
                if (!stored) {
                    job_.warn("chunks that cannot be read stay as they are, without their edits",
                              terrain.file().filename().string(), glm::ivec3(quarter.min.x, 0, quarter.min.z),
                              "repair or delete them in the save");
                    continue;
                }
                const ChunkFiles merged = merger_.merged(changes, quarter, *stored);
                terrain.replace(slot, merged.terrain, editedAt_);
                entities.replace(slot, merged.entities, editedAt_);
                points.replace(slot, merged.pointsOfInterest, editedAt_);
            }
        });
        terrain.writeTo(copyOf(terrain.file()));
        // A bare folder of regions has no place for entities or points of interest.
        for (const RegionCopy* other : {&entities, &points})
            if (regionFolder_ != source_.folder)
                other->writeTo(copyOf(other->file()));
    }

    void rewriteLevelDat() const
    {
        const std::filesystem::path file = source_.folder / "level.dat";
        const ExportRequest& request = job_.request;
        if (!exists(file) || (request.name.empty() && !request.gameMode))
            return;
        nbt::Value root(nbt::Tag::checkedRootOf(gunzipped(readWhole(file))));
        nbt::Value& data = *root.find("Data");
        if (!request.name.empty())
            data.set("LevelName", nbt::Value::text(request.name));
        if (request.gameMode) {
            const nbt::Value mode = nbt::Value::integer(std::to_underlying(*request.gameMode));
            data.set("GameType", mode);
            if (nbt::Value* player = data.find("Player"))
                player->set("playerGameType", mode);
        }
        writeFile(copyOf(file), deflated(root.file(), Wrapper::Gzip));
    }

private:
    static HeightRange heightOf(const SaveFolder& source, const std::string& dimension)
    {
        const HeightRange fallback = dimension == "overworld" ? HeightRange() : HeightRange{0, 255};
        const auto [low, high] = source.heightOf(dimension).value_or(std::pair(fallback.min, fallback.max));
        return {std::min(low, fallback.min), std::max(high, fallback.max)};
    }

    ExportJob& job_;
    const SaveFolder& source_;
    std::filesystem::path regionFolder_;
    std::map<RegionFile::Position, std::filesystem::path> regions_;
    std::shared_ptr<const Generator> unshaped_;
    ChunkMerger merger_;
    std::uint32_t editedAt_;
};

} // namespace

void writeCopyOfSave(ExportJob& job, const BaseSave& save)
{
    namespace fs = std::filesystem;
    const SaveFolder source(save.source, job.generator.plugin().cacheFolder);
    const std::string dimension = source.dimensionNamed(save.dimension);
    const fs::path regionFolder = source.dimensions.at(dimension);
    if (job.request.hasBorder ||
        job.request.outside.value_or(ExportRequest::Outside::Void) != ExportRequest::Outside::Void ||
        valueOrThrow(job.reader.state()).landmarks.spawn)
        job.warn("the copy of a save keeps its own spawn, border and generator");
    job.release = Release::of(source.dataVersion > 0 ? source.dataVersion : dataVersions::current);
    if (job.request.release.value_or(job.release) != job.release)
        job.warn(std::format("the copy of a save keeps its own release, {}", job.release.name), {}, {},
                 "open it in a later one to upgrade it");
    // A region and its oversized chunks go to a shard by the region's name. Other files go to the first shard.
    const auto isInShard = [&](const fs::path& file) {
        const std::optional<RegionFile::Position> region = RegionFile::Position::ofFileOrChunk(file);
        return job.request.shard.takes(region ? digestOf(region->fileName()) : 0);
    };
    fs::create_directories(job.file);
    SaveCopier copier(job, source, dimension);
    if (job.request.shard.takes(0))
        copier.rewriteLevelDat();
    const ColumnsByRegion edited = editedColumns(job, regionFolder);
    int done = 0;
    for (const auto& region : edited)
        if (isInShard(region.first.fileName()))
            copier.rewriteRegion(region, job.control.stage(0, 2).stage(done++, static_cast<int>(edited.size())));

    const std::vector<fs::directory_entry> entries(
        std::from_range,
        fs::recursive_directory_iterator(source.folder, fs::directory_options::follow_directory_symlink));
    ExportJob::forEach(entries.size(), job.control.stage(1, 2), [&](std::size_t number) {
        const fs::directory_entry& entry = entries[number];
        const fs::path copy = copier.copyOf(entry);
        fs::create_directories(entry.is_directory() ? copy : copy.parent_path());
        if (!entry.is_regular_file() || !isInShard(entry))
            return;
        waitWhileHeld(entry, std::ios::in);
        if (entry.path().filename() == "session.lock" && isLockedByAnother(entry)) // Windows then lets nobody read it.
            writeFile(copy, "☃");
        else if (fs::copy_file(entry, copy, fs::copy_options::skip_existing))
            fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    });
    if (job.box == job.generator.recipe().height.bounds())
        if (const std::optional<Area> bounds = job.generator.bounds())
            job.box = {{bounds->min.x, job.box.min.y, bounds->min.y}, {bounds->max.x, job.box.max.y, bounds->max.y}};
}

} // namespace terrane
