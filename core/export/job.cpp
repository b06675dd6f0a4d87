#include "export/job.hpp"

#include "base/text.hpp"
#include "voxel/chunk_builder.hpp"
#include "world/compose.hpp"

namespace terrane {

Slice Slice::of(ColumnPos position, Tile tile, const ColumnEdits& edits)
{
    Slice slice{position, tile.firstChunk, {}, std::move(tile.surfaces)};
    for (int y = tile.firstChunk; y < tile.firstChunk + std::ssize(tile.chunks); ++y)
        slice.patches.push_back(composePatch(y, edits, takePatch(tile, y)));
    return slice;
}

const Patch* Slice::at(int chunkY) const
{
    return chunkY >= firstChunk && chunkY - firstChunk < std::ssize(patches) ? &patches[chunkY - firstChunk] : nullptr;
}

void Slice::clipTo(const Box& box)
{
    for (std::size_t index = 0; index < patches.size(); ++index) {
        const ChunkPos place = placeOf(index);
        if (!box.chunks().contains(place)) {
            patches[index] = {Chunk()};
        } else if (!box.contains(Box::ofChunk(place))) {
            ChunkBuilder outside;
            outside.fill(box.within(place), Block::unwritten());
            patches[index].overlay({std::move(outside).finish()});
        }
    }
}

void Slice::forEachAttachment(const std::function<void(glm::ivec3, const Attachment&)>& visit) const
{
    for (std::size_t index = 0; index < patches.size(); ++index)
        for (const Attachment& attachment : patches[index].attachments)
            visit(placeOf(index) * chunkSide + attachment.voxel, attachment);
}

Tile Slice::toTile() const
{
    return {firstChunk, {std::from_range, patches | std::views::transform(&Patch::blocks)}, surfaces};
}

void ExportJob::requireSize(std::int64_t longestSide, std::int64_t mostVoxels) const
{
    const glm::ivec3 size = box.size();
    if (std::max({size.x, size.y, size.z}) > longestSide || box.volume() > mostVoxels)
        abortWith("the box is {} x {} x {}, and this format takes {} along a side and {} voxels in all; export it in "
                  "parts",
                  size.x, size.y, size.z, longestSide, mostVoxels);
}

Slice ExportJob::wholeSlice(ColumnPos position) const
{
    Tile tile = orAbort(generator.tile({position}, control.stop));
    if (!tile.warnings.empty()) {
        const std::scoped_lock lock(mutex_);
        generatorWarnings_.insert_range(tile.warnings);
    }
    return Slice::of(position, std::move(tile), orAbort(reader.editsIn(position, generator)));
}

Slice ExportJob::slice(ColumnPos position) const
{
    Slice clipped = wholeSlice(position);
    clipped.clipTo(box);
    for (Patch& patch : clipped.patches)
        patch.blocks = patch.blocks.canonical();
    return clipped;
}

void ExportJob::warn(std::string_view kind, std::string_view name)
{
    const std::scoped_lock lock(mutex_);
    auto& names = warnings_[std::string(kind)];
    if (!name.empty())
        names.emplace(name);
}

std::vector<std::string> ExportJob::warnings() const
{
    constexpr std::size_t mostNamed = 4;
    const std::scoped_lock lock(mutex_);
    constexpr std::size_t maxOfGenerator = 20;
    std::vector<std::string> lines = generator.declarations().warnings;
    lines.append_range(generatorWarnings_ | std::views::take(maxOfGenerator));
    if (generatorWarnings_.size() > maxOfGenerator)
        lines.push_back(std::format("the generator has {} more warnings", generatorWarnings_.size() - maxOfGenerator));
    for (const auto& [kind, names] : warnings_) {
        lines.push_back(names.empty() ? kind
                                      : std::format("{}: {}", kind, joined(names | std::views::take(mostNamed))));
        if (names.size() > mostNamed)
            lines.back() += std::format(" and {} more", names.size() - mostNamed);
    }
    return lines;
}

void ExportJob::forEach(std::size_t count, const JobControl& job, const std::function<void(std::size_t)>& work)
{
    orAbort(parallelFor(count, job.threads, work, [&](double done) { job.report(done); }));
}

void ExportJob::forEachColumn(const Box& part, const JobControl& job,
                              const std::function<void(std::size_t, ColumnPos)>& work)
{
    const Box chunks = part.chunks();
    const std::size_t width = chunks.size().x;
    forEach(width * chunks.size().z, job, [&](std::size_t number) {
        work(number,
             {chunks.min.x + static_cast<int>(number % width), chunks.min.z + static_cast<int>(number / width)});
    });
}

} // namespace terrane
