#include "export/chunk_merge.hpp"
#include "export/writers.hpp"
#include "formats/save_folder.hpp"
#include "generate/plugin_abi.hpp"

#include <ctime>

namespace terrane {
namespace {

using ColumnsByRegion = std::map<RegionFile::Place, std::set<ColumnPos>>;

/// Those that voxel layers or the landscape reach. They may still turn out unchanged.
ColumnsByRegion editedColumns(const ExportJob& job, const std::filesystem::path& regionFolder)
{
    ColumnsByRegion columns;
    const auto edits = orAbort(job.reader.listEdits(columnOf(job.box.min), columnOf(job.box.max), job.generator));
    for (const ColumnPos position : edits | std::views::keys)
        columns[{position.x >> 4, position.z >> 4}].insert(position);
    for (const RegionFile::Place region : regionsIn(regionFolder) | std::views::keys) {
        const Box part = boxOfRegion(region, {job.box.min.y, job.box.min.y}).clippedTo(job.box);
        if (!part.empty() && job.generator.localDigest(Area::under(part)) != 0)
            forEachIn(part.chunks(), [&](ChunkPos at) {
                if (job.generator.localDigest(Area::ofColumn({at.x, at.z})) != 0)
                    columns[region].insert({at.x, at.z});
            });
    }
    return columns;
}

/// Empty if the chunk is missing, damaged, or hidden as unfinished: the user then built on nothing.
std::string chunkToEdit(ExportJob& job, const std::filesystem::path& file, int slot)
{
    std::string buffer;
    const Result<std::string> stored = attempt([&] {
        RegionFile region(file);
        if (!region.has(slot))
            return std::string();
        std::string bytes(region.inflate(slot, buffer));
        if (AnvilChunk(bytes).finished)
            return bytes;
        const bool shown = toText(job.generator.recipe().settings.at("unfinished")) == "true";
        job.warn(shown ? "some edits lie in unfinished chunks, which the game will go on generating"
                       : "unfinished chunks with edits are replaced by the edits alone");
        return shown ? bytes : std::string();
    });
    if (!stored && exists(file))
        job.warn("damaged chunks with edits are replaced by the edits alone", file.filename().string());
    return stored.value_or("");
}

/// Writes nothing if no chunk of it changes.
void rewriteRegion(ExportJob& job, ChunkMerger& merger, const std::filesystem::path& source,
                   const std::filesystem::path& targetFolder, const ColumnsByRegion::value_type& edited,
                   const JobControl& control)
{
    const std::vector<ColumnPos> columns(std::from_range, edited.second);
    std::vector<RegionFile::Record> records(RegionFile::slots);
    ExportJob::forEach(columns.size(), control, [&](std::size_t number) {
        const ChunkMerger::Column column = merger.columnAt(columns[number]);
        for (const Box& quarter : quartersOf(columns[number], job.generator.recipe().height))
            if (merger.touches(column, quarter))
                records[slotOf(quarter)] =
                    RegionFile::recordOf(merger.merged(column, quarter, chunkToEdit(job, source, slotOf(quarter))));
    });
    if (std::ranges::all_of(records, &std::string::empty, &RegionFile::Record::bytes))
        return;
    Result<RegionFile> old = attempt([&] { return RegionFile(source); });
    // The time of the edits and not of the export, so that every shard and every run writes the same bytes.
    const auto editedAt =
        static_cast<std::uint32_t>(orAbort(job.reader.modified()).time_since_epoch() / std::chrono::seconds(1));
    for (int slot = 0; slot < RegionFile::slots; ++slot)
        if (!records[slot].bytes.empty())
            records[slot].time = editedAt;
        else if (old && !attempt([&] { records[slot] = old->record(slot); }))
            job.warn("chunks that cannot be found within their region are left out", source.filename().string());
    create_directories(targetFolder);
    RegionFile::write(targetFolder, edited.first, records);
}

} // namespace

void writeCopyOfSave(ExportJob& job, const std::filesystem::path& save)
{
    namespace fs = std::filesystem;
    const SaveFolder source(save);
    const std::string dimension = source.dimensionNamed(toText(job.generator.recipe().settings.at("dimension")));
    const fs::path regionFolder = source.dimensions.at(dimension);
    if (job.request.hasBorder || job.request.outside != ExportRequest::Outside::Void ||
        orAbort(job.reader.state()).landmarks.spawn)
        job.warn("the copy of a save keeps its own spawn, border and generator");
    // Regions go by their names, each with its oversized chunks, and all other files to the first shard.
    const auto isOurs = [&](const fs::path& file) {
        const std::optional<RegionFile::Place> region = RegionFile::Place::ofFileOrChunk(file);
        return job.request.shard.takes(region ? digestOf(region->fileName()) : 0);
    };
    const auto copyOf = [&](const fs::path& path) { return job.file / path.lexically_relative(source.folder); };

    fs::create_directories(job.file);
    ChunkMerger merger(job, source.dataVersion > 0 ? source.dataVersion : dataVersions::current,
                       dimension == "overworld");
    const ColumnsByRegion edited = editedColumns(job, regionFolder);
    int done = 0;
    for (const auto& region : edited)
        if (const fs::path file = regionFolder / region.first.fileName(); isOurs(file))
            rewriteRegion(job, merger, file, copyOf(regionFolder), region,
                          job.control.stage(0, 2).stage(done++, static_cast<int>(edited.size())));

    const std::vector<fs::directory_entry> entries(
        std::from_range,
        fs::recursive_directory_iterator(source.folder, fs::directory_options::follow_directory_symlink));
    ExportJob::forEach(entries.size(), job.control.stage(1, 2), [&](std::size_t number) {
        const fs::directory_entry& entry = entries[number];
        const fs::path copy = copyOf(entry);
        fs::create_directories(entry.is_directory() ? copy : copy.parent_path());
        if (entry.is_regular_file() && isOurs(entry) && fs::copy_file(entry, copy, fs::copy_options::skip_existing))
            fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    });
    if (job.box == job.generator.recipe().height.bounds())
        if (const std::optional<Area> bounds = job.generator.bounds())
            job.box = {{bounds->min.x, job.box.min.y, bounds->min.y}, {bounds->max.x, job.box.max.y, bounds->max.y}};
}

} // namespace terrane
