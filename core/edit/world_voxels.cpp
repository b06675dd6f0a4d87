#include "edit/world_voxels.hpp"

#include "landscape/digest.hpp"

namespace terrane {

std::shared_ptr<WorldVoxels::Entry> WorldVoxels::loadEdits(ColumnPos position)
{
    constexpr std::size_t maxColumns = 400; // This fits the widest flood, or a few rows of a strip.
    std::shared_ptr<Entry> entry;
    {
        const std::scoped_lock lock(mutex_);
        std::shared_ptr<Entry>& kept = entries_[position];
        if (!kept) {
            kept = std::make_shared<Entry>();
            oldestFirst_.push_back(position);
        }
        entry = kept;
        if (oldestFirst_.size() > maxColumns) {
            entries_.erase(oldestFirst_.front());
            oldestFirst_.pop_front();
        }
    }
    const std::scoped_lock lock(entry->loading);
    if (!entry->hasEdits)
        entry->edits = valueOrThrow(reader_.editsIn(position, generator_));
    entry->hasEdits = true;
    return entry;
}

std::shared_ptr<const WorldVoxels::Entry> WorldVoxels::load(ColumnPos position)
{
    std::shared_ptr<Entry> entry = loadEdits(position);
    const std::scoped_lock lock(entry->loading);
    if (entry->column)
        return entry;
    if (!entry->land && tiles_ != nullptr)
        entry->land = land(position);
    Tile tile = entry->land ? *std::exchange(entry->land, nullptr) : generate(position);
    const ColumnEdits& edits = entry->edits;
    for (const ChunkEdit& edit : edits.edits)
        entry->beneathEdits.try_emplace(edit.chunkY, tile.chunks[edit.chunkY - tile.firstChunk]);
    for (int y = tile.firstChunk; y <= chunkOf(height().max); ++y) {
        Patch patch = composePatch(y, edits, takePatch(tile, y));
        tile.chunks[y - tile.firstChunk] = std::exchange(patch.blocks, Chunk());
        entry->extras.push_back(std::move(patch));
    }
    entry->column = ComposedColumn::from(std::move(tile), generator_.looks()).edited;
    return entry;
}

Tile WorldVoxels::generate(ColumnPos position) const
{
    Tile tile = valueOrThrow(generator_.tile({position}, stop_));
    if (stop_.stop_requested()) // The tile may be incomplete.
        throwError(ErrorCode::Cancelled, "it was cancelled");
    return tile;
}

std::shared_ptr<const Tile> WorldVoxels::land(ColumnPos position) const
{
    if (tiles_ == nullptr)
        return std::make_shared<const Tile>(generate(position));
    return tiles_->get(
        digestOfNumbers(position.x, position.z, generator_.localDigest(Area::ofColumn(position))),
        [&] { return generate(position); }, stop_);
}

Neighbourhood WorldVoxels::around(ChunkPos at)
{
    return Neighbourhood::around({at.x, at.z}, [this](ColumnPos position) { return column(position); });
}

Chunk WorldVoxels::generated(ChunkPos at)
{
    const auto entry = loadEdits({at.x, at.z});
    const std::scoped_lock lock(entry->loading);
    if (!entry->column) {
        if (!entry->land)
            entry->land = land({at.x, at.z});
        return entry->land->chunks.at(at.y - entry->land->firstChunk);
    }
    const auto beneath = entry->beneathEdits.find(at.y);
    return beneath == entry->beneathEdits.end() ? entry->column->section(at.y).chunk() : beneath->second;
}

std::vector<WorldVoxels::Contribution> WorldVoxels::contributions(ChunkPos at)
{
    const auto entry = loadEdits({at.x, at.z});
    std::vector<Contribution> found;
    for (const ChunkEdit& edit : std::ranges::equal_range(entry->edits.edits, at.y, {}, &ChunkEdit::chunkY))
        found.push_back({edit.owner, entry->edits.patches.at(edit)});
    return found;
}

Block WorldVoxels::blockAt(glm::ivec3 voxel)
{
    const glm::ivec3 local = voxel & (chunkSide - 1);
    if (!height().bounds().contains(voxel))
        return {};
    for (const Contribution& stored : contributions(voxel >> 5) | std::views::reverse)
        if (const Block block = stored.patch->blocks.at(local); block != Block::unwritten())
            return block;
    return generator_.hasLand() ? column(columnOf(voxel))->section(chunkOf(voxel.y)).chunk().at(local) : Block();
}

std::vector<Attachment> WorldVoxels::attachmentsAt(glm::ivec3 voxel)
{
    const int y = chunkOf(voxel.y);
    const Patch all = generator_.hasLand() ? load(columnOf(voxel))->extras.at(y - height().firstChunk())
                                           : composePatch(y, loadEdits(columnOf(voxel))->edits);
    return {std::from_range, all.attachments | std::views::filter([&](const Attachment& attachment) {
                                 return attachment.voxel == (voxel & (chunkSide - 1));
                             })};
}

Patch WorldVoxels::patch(ChunkPos at)
{
    const auto entry = load({at.x, at.z});
    Patch patch = entry->extras.at(at.y - entry->column->firstChunk());
    patch.blocks = entry->column->section(at.y).chunk();
    return patch;
}

} // namespace terrane
