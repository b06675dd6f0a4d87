#include "export/job.hpp"

#include "base/text.hpp"
#include "edit/join_table.hpp"
#include "edit/joiner.hpp"
#include "system/files.hpp"
#include "voxel/chunk_builder.hpp"
#include "world/compose.hpp"

namespace terrane {

void ExportJob::requireSize(std::int64_t maxSide, std::int64_t maxVoxels) const
{
    const glm::ivec3 size = box.size();
    if (std::max({size.x, size.y, size.z}) > maxSide || box.volume() > maxVoxels)
        throwError(ErrorCode::TooLarge,
                   "the box is {} x {} x {}, and this format takes {} along a side and {} voxels in all; export it in "
                   "parts",
                   size.x, size.y, size.z, maxSide, maxVoxels);
}

Slice ExportJob::wholeSlice(ColumnPos position) const
{
    Slice whole = Slice::read(generator, &reader, position, control.stop);
    if (!whole.warnings.empty()) {
        const std::scoped_lock lock(mutex_);
        generatorWarnings_.insert_range(whole.warnings);
    }
    return whole;
}

Slice ExportJob::slice(ColumnPos position) const
{
    Slice clipped = wholeSlice(position);
    clipped.clipTo(box);
    resolveJoins(clipped);
    for (Patch& patch : clipped.patches)
        patch.blocks = patch.blocks.canonical();
    return clipped;
}

void ExportJob::resolveJoins(Slice& slice) const
{
    constexpr auto isUnstated = JoinTable::hasUnstatedArms;
    std::map<int, VoxelBits> unstated;
    for (std::size_t index = 0; index < slice.patches.size(); ++index)
        if (const Chunk& chunk = slice.patches[index].blocks; std::ranges::any_of(chunk.palette(), isUnstated))
            unstated[slice.placeOf(index).y] = chunk.where(isUnstated);
    if (unstated.empty())
        return;
    // Rewriting the blocks through a `Joiner` computes their connections.
    const auto rewrite = [&](const EditTarget& editTarget) {
        for (const auto& [y, voxels] : unstated)
            editTarget.put({slice.position.x, y, slice.position.z}, {Patch{slice.at(y)->blocks}.only(voxels)});
    };
    const auto take = [&](ChunkPos at, const Stamp& stamp) {
        if (!stamp.amends || ColumnPos{at.x, at.z} != slice.position || !unstated.contains(at.y))
            return;
        Chunk& blocks = slice.patches[at.y - slice.firstChunk].blocks;
        ChunkBuilder builder(std::move(blocks));
        builder.overlay(stamp.patch.only(unstated.at(at.y)).blocks);
        blocks = std::move(builder).finish();
    };
    Joiner().draw({{}, {}, rewrite}, {voxels_, {.stop = control.stop}, take, {}, {}});
}

Spawn ExportJob::spawn()
{
    constexpr int searchRadius = 256;
    const std::optional<glm::ivec2> chosen = valueOrThrow(reader.state()).landmarks.spawn;
    auto [voxel, yaw] = valueOrThrow(generator.spawn(chosen));
    if (!box.contains(glm::ivec3(voxel.x, box.min.y, voxel.z)))
        voxel = box.min + box.size() / 2;
    std::vector columns(std::from_range,
                        valueOrThrow(reader.listEdits(columnOf(box.min), columnOf(box.max), generator)) |
                            std::views::keys);
    const glm::ivec3 reach(searchRadius, 0, searchRadius);
    const glm::ivec3 level(voxel.x, box.min.y, voxel.z);
    forEachIn(Box{level - reach, level + reach}.clippedTo(box).chunks(),
              [&](ChunkPos at) { columns.push_back({at.x, at.z}); });
    const ColumnPos own = columnOf(voxel);
    std::ranges::stable_sort(columns, {},
                             [&](ColumnPos other) { return std::abs(other.x - own.x) + std::abs(other.z - own.z); });
    for (const ColumnPos position : columns)
        if (const std::optional<glm::ivec3> feet = slice(position).findPlaceToStand(voxel, box, generator.looks())) {
            if (chosen && *chosen != glm::ivec2(feet->x, feet->z))
                warn(std::format("the spawn has no open ground in the export, so it moves to {}", placeText(*feet)), {},
                     {}, "set it on open ground");
            return {*feet, yaw};
        }
    warn("there is no ground for the spawn, so players fall", {}, {}, "set it on ground");
    return {glm::clamp(voxel, box.min, box.max), yaw};
}

std::string ExportJob::name() const
{
    const std::filesystem::path target = fullPath(request.target);
    return request.name.empty() ? (request.format->isFolder() ? target.filename() : target.stem()).string()
                                : request.name;
}

void ExportJob::warn(std::string_view kind, std::string_view name, std::optional<glm::ivec3> place,
                     std::string_view advice)
{
    const auto order = [](glm::ivec3 voxel) { return std::tuple(voxel.z, voxel.x, voxel.y); };
    const std::scoped_lock lock(mutex_);
    Warning& warning = warnings_[std::string(kind)];
    if (!name.empty())
        warning.names.emplace(name);
    if (place && (!warning.place || order(*place) < order(*warning.place)))
        warning.place = place;
    warning.advice = advice;
}

std::function<void()> ExportJob::checkpointWarnings()
{
    const std::scoped_lock lock(mutex_);
    return [this, earlier = warnings_] {
        const std::scoped_lock later(mutex_);
        warnings_ = earlier;
    };
}

std::vector<std::string> ExportJob::warnings() const
{
    constexpr std::size_t maxNamed = 4;
    const std::scoped_lock lock(mutex_);
    constexpr std::size_t maxFromGenerator = 20;
    std::vector<std::string> lines = generator.declarations().warnings;
    lines.append_range(generatorWarnings_ | std::views::take(maxFromGenerator));
    if (generatorWarnings_.size() > maxFromGenerator)
        lines.push_back(
            std::format("the generator has {} more warnings", generatorWarnings_.size() - maxFromGenerator));
    constexpr std::size_t maxKinds = 100;
    for (const auto& [kind, warning] : warnings_ | std::views::take(maxKinds)) {
        std::string& line = lines.emplace_back(kind);
        if (!warning.names.empty())
            line += ": " + joined(warning.names | std::views::take(maxNamed));
        if (warning.names.size() > maxNamed)
            line += std::format(" and {} more", warning.names.size() - maxNamed);
        if (const std::optional<glm::ivec3> place = warning.place)
            line += std::format(" (first at {},{},{})", place->x, place->y, place->z);
        if (!warning.advice.empty())
            line += "; " + warning.advice;
    }
    if (warnings_.size() > maxKinds)
        lines.push_back(std::format("there are {} more warnings", warnings_.size() - maxKinds));
    return lines;
}

void ExportJob::forEach(std::size_t count, const JobControl& job, const std::function<void(std::size_t)>& work)
{
    valueOrThrow(parallelFor(count, job.executor, work, [&](double done) { job.report(done); }));
}

} // namespace terrane
