#include "lod/edit_summaries.hpp"

#include "world/compose.hpp"

#include <ranges>

namespace terrane {
namespace {

/// At this level, one cell covers a whole column.
constexpr int columnLevel = 5;
constexpr std::size_t maxCachedCells = 200'000;

void append(std::vector<WrittenRun>& runs, const WrittenRun& run)
{
    if (!runs.empty() && runs.back().block == run.block && runs.back().top + 1 == run.bottom)
        runs.back().top = run.top;
    else
        runs.push_back(run);
}

/// A block mix has a run for nearly every voxel, so thin runs are merged into the run above them.
void mergeThinRuns(CellEdit& cell)
{
    constexpr int maxRuns = 12;
    if (std::ssize(cell.blocks) <= maxRuns)
        return;
    std::vector<WrittenRun> kept;
    for (const WrittenRun& run : cell.blocks | std::views::reverse) {
        const int thickness = kept.empty() || kept.back().bottom != run.top + 1 ? 0 : kept.back().top - run.bottom + 1;
        if (thickness > 0 && thickness <= 2 * cell.blockCount / maxRuns)
            kept.back().bottom = run.bottom;
        else
            kept.push_back(run);
    }
    cell.blocks.assign(kept.rbegin(), kept.rend());
}

/// The combined result of all voxel layers in one column.
class WrittenColumn {
public:
    explicit WrittenColumn(const ColumnEdits& edits)
    {
        for (const auto layers : edits.edits | std::views::chunk_by([](const ChunkEdit& a, const ChunkEdit& b) {
                                     return a.chunkY == b.chunkY;
                                 })) {
            const int chunkY = layers.front().chunkY;
            Chunk chunk = composeChunk(Chunk(Block::unwritten()), chunkY, edits);
            const VoxelBits solid =
                chunk.where([](Block block) { return block != Block::unwritten() && !block.isAir(); });
            const VoxelBits air = chunk.where([](Block block) { return block.isAir(); });
            for (int pillar = 0; pillar < chunkArea; ++pillar)
                counts_[pillar] += std::popcount(solid[pillar]);
            parts_.push_back({chunkY * chunkSide, std::move(chunk), solid, air});
        }
    }

    int blocksIn(int pillar) const { return counts_[pillar]; }

    std::vector<WrittenRun> runsIn(int pillar, bool wantsAir) const
    {
        std::vector<WrittenRun> runs;
        for (const Part& part : parts_)
            if (const std::uint32_t wanted = (wantsAir ? part.air : part.solid)[pillar])
                part.chunk.forEachRun(pillar, [&](int low, int high, std::uint32_t index) {
                    if ((wanted >> low & 1) != 0)
                        append(runs, {part.bottom + high, part.bottom + low, part.chunk.palette()[index]});
                });
        return runs;
    }

private:
    struct Part {
        int bottom;
        Chunk chunk;
        VoxelBits solid, air;
    };

    std::vector<Part> parts_;
    std::array<int, chunkArea> counts_{};
};

void mergeInto(CellEdit& cell, const CellEdit& part, bool isFirstPart)
{
    if (isFirstPart)
        cell.air = part.air;
    if (part.blockCount > cell.blockCount) {
        cell.blocks = part.blocks;
        cell.blockCount = part.blockCount;
    }
}

std::vector<CellEdit> summarise(const ColumnEdits& edits, int level)
{
    const WrittenColumn column(edits);
    const int width = 1 << level;
    std::vector<CellEdit> cells;
    for (int z = 0; z < chunkSide; z += width)
        for (int x = 0; x < chunkSide; x += width) {
            int fullest = pillarAt(x, z);
            for (int at = 0; at < width * width; ++at)
                if (const int pillar = pillarAt(x + at % width, z + at / width);
                    column.blocksIn(pillar) > column.blocksIn(fullest))
                    fullest = pillar;
            mergeThinRuns(cells.emplace_back(column.runsIn(pillarAt(x, z), true), column.runsIn(fullest, false),
                                             column.blocksIn(fullest)));
        }
    return cells;
}

} // namespace

EditSummaries::Summary EditSummaries::summaryOf(ColumnPos column, const Key& key, const Generator& generator,
                                                const Draft& draft)
{
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = cache_.find(key); found != cache_.end())
            return found->second;
    }
    // The world may have changed since `key` was read, so the result is cached under the edits just read.
    const ColumnEdits edits = valueOrThrow(reader_->editsIn(column, generator, draft));
    auto summary = std::make_shared<const std::vector<CellEdit>>(summarise(edits, key.first));
    const std::scoped_lock lock(mutex_);
    cachedCells_ += summary->size();
    if (cachedCells_ > maxCachedCells) {
        cache_.clear();
        cachedCells_ = summary->size();
    }
    cache_.emplace(Key(key.first, edits.edits), summary);
    return summary;
}

std::map<int, CellEdit> EditSummaries::of(RegionPos region, const Generator& generator, const Draft& draft)
{
    const int level = std::min(region.level, columnLevel);
    const int side = chunkSide >> level;
    const ColumnPos first = region.firstColumn();
    std::map<int, CellEdit> cells;
    for (auto& [column, edits] : valueOrThrow(reader_->listEdits(first, region.lastColumn(), generator, draft))) {
        const Summary summary = summaryOf(column, {level, std::move(edits)}, generator, draft);
        const glm::ivec2 metres = glm::ivec2(column.x - first.x, column.z - first.z) * chunkSide;
        const glm::ivec2 corner = metres >> region.level;
        for (int at = 0; at < side * side; ++at)
            if (const CellEdit& part = (*summary)[at]; !part.air.empty() || !part.blocks.empty())
                mergeInto(cells[corner.x + at % side + regionSide * (corner.y + at / side)], part,
                          (corner << region.level) == metres);
    }
    return cells;
}

} // namespace terrane
