#include "lod/edit_summaries.hpp"

#include "world/compose.hpp"

#include <ranges>

namespace terrane {
namespace {

/// One cell of this level is a whole column.
constexpr int columnLevel = 5;
constexpr std::size_t mostRememberedCells = 200'000;

void append(std::vector<WrittenRun>& runs, const WrittenRun& run)
{
    if (!runs.empty() && runs.back().block == run.block && runs.back().top + 1 == run.bottom)
        runs.back().top = run.top;
    else
        runs.push_back(run);
}

/// Every pillar as a cell of its own.
std::vector<CellEdit> readPillars(const ColumnEdits& edits)
{
    std::vector<CellEdit> pillars(chunkArea);
    for (const auto layers : edits.edits | std::views::chunk_by([](const ChunkEdit& a, const ChunkEdit& b) {
                                 return a.chunkY == b.chunkY;
                             })) {
        const int bottom = layers.front().chunkY * chunkSide;
        const Chunk written = composeChunk(Chunk(Block::unwritten()), layers.front().chunkY, edits);
        const std::vector<bool> isAir(std::from_range, written.palette() | std::views::transform(&Block::isAir));
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            written.forEachRun(pillar, [&](int low, int high, std::uint32_t index) {
                const Block block = written.palette()[index];
                if (block == Block::unwritten())
                    return;
                append(isAir[index] ? pillars[pillar].air : pillars[pillar].blocks,
                       {bottom + high, bottom + low, block});
                pillars[pillar].blockCount += isAir[index] ? 0 : high - low + 1;
            });
    }
    return pillars;
}

void absorb(CellEdit& cell, const CellEdit& part, bool isFirstPart)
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
    const std::vector<CellEdit> pillars = readPillars(edits);
    const int side = chunkSide >> level;
    std::vector<CellEdit> cells(static_cast<std::size_t>(side) * side);
    for (int z = 0; z < chunkSide; ++z)
        for (int x = 0; x < chunkSide; ++x)
            absorb(cells[(x >> level) + side * (z >> level)], pillars[pillarAt(x, z)],
                   ((x | z) & ((1 << level) - 1)) == 0);
    return cells;
}

} // namespace

EditSummaries::Summary EditSummaries::summaryOf(ColumnPos column, const Key& key, const Draft& draft)
{
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = remembered_.find(key); found != remembered_.end())
            return found->second;
    }
    // The world may have moved on since the key was read, so the result is filed under what was really summarised.
    const ColumnEdits edits = orAbort(reader_->editsIn(column, draft));
    auto summary = std::make_shared<const std::vector<CellEdit>>(summarise(edits, key.first));
    const std::scoped_lock lock(mutex_);
    rememberedCells_ += summary->size();
    if (rememberedCells_ > mostRememberedCells) {
        remembered_.clear();
        rememberedCells_ = summary->size();
    }
    remembered_.emplace(Key(key.first, edits.edits), summary);
    return summary;
}

std::map<int, CellEdit> EditSummaries::of(RegionPos region, const Draft& draft)
{
    const int level = std::min(region.level, columnLevel);
    const int side = chunkSide >> level;
    const ColumnPos first = region.firstColumn();
    std::map<int, CellEdit> cells;
    for (auto& [column, edits] : orAbort(reader_->listEdits(first, region.lastColumn(), draft))) {
        const Summary summary = summaryOf(column, {level, std::move(edits)}, draft);
        const glm::ivec2 metres = glm::ivec2(column.x - first.x, column.z - first.z) * chunkSide;
        const glm::ivec2 corner = metres >> region.level;
        for (int at = 0; at < side * side; ++at)
            if (const CellEdit& part = (*summary)[at]; !part.air.empty() || !part.blocks.empty())
                absorb(cells[corner.x + at % side + regionSide * (corner.y + at / side)], part,
                       (corner << region.level) == metres);
    }
    return cells;
}

} // namespace terrane
