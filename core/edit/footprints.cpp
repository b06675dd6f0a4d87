#include "edit/footprints.hpp"

#include "landscape/pieces.hpp"

#include <algorithm>
#include <bit>
#include <queue>
#include <ranges>

namespace terrane {

void Footprints::add(ChunkPos at, const VoxelBits& voxels)
{
    auto& pillars = columns_[{at.x, at.z}];
    if (columns_.size() > maxColumns)
        throwError(ErrorCode::TooLarge, "the layer covers more than {} columns of 32 x 32; anchor it a box at a time",
                   maxColumns);
    for (int index = 0; index < chunkArea; ++index)
        if (const std::uint32_t bits = voxels[index]) {
            Pillar& pillar = pillars[index];
            pillar.low = std::min(pillar.low, static_cast<std::int16_t>(at.y * chunkSide + std::countr_zero(bits)));
            pillar.high = std::max(pillar.high, static_cast<std::int16_t>(at.y * chunkSide + std::bit_width(bits) - 1));
        }
}

Box Footprints::spread(glm::ivec2 start, std::int32_t group)
{
    Box box{{start.x, HeightRange::highest, start.y}, {start.x, HeightRange::lowest, start.y}};
    std::queue<glm::ivec2> frontier;
    const auto claim = [&](glm::ivec2 place) {
        const auto column = columns_.find({chunkOf(place.x), chunkOf(place.y)});
        if (column == columns_.end())
            return;
        if (Pillar& pillar = column->second[pillarAt(withinChunk(place.x), withinChunk(place.y))];
            pillar.awaitsGroup()) {
            pillar.group = group;
            box = box.joinedWith({{place.x, pillar.low, place.y}, {place.x, pillar.high, place.y}});
            frontier.push(place);
        }
    };
    for (claim(start); !frontier.empty(); frontier.pop())
        for (int around = 0; around < 9; ++around)
            claim(frontier.front() + glm::ivec2(around % 3, around / 3) - 1);
    return box;
}

std::vector<Box> Footprints::group()
{
    std::vector<std::pair<Box, std::size_t>> found;
    for (const auto& [column, pillars] : columns_)
        for (int index = 0; index < chunkArea; ++index)
            if (pillars[index].awaitsGroup()) {
                if (found.size() == Pieces::maxCount)
                    throwError(ErrorCode::TooLarge,
                               "the layer has more than {} separate parts; anchor it a box at a time",
                               Pieces::maxCount);
                const glm::ivec2 start =
                    glm::ivec2(column.x, column.z) * chunkSide + glm::ivec2(index % chunkSide, index / chunkSide);
                found.emplace_back(spread(start, static_cast<std::int32_t>(found.size())), found.size());
            }
    // Later pieces receive later edits first, so a house must come after the town wall around it.
    std::ranges::stable_sort(found, std::greater(), [](const auto& entry) {
        return std::int64_t{entry.first.size().x} * entry.first.size().z;
    });
    sortedIndices_.resize(found.size());
    for (std::size_t place = 0; place < found.size(); ++place)
        sortedIndices_[found[place].second] = place;
    return {std::from_range, found | std::views::keys};
}

std::map<std::size_t, VoxelBits> Footprints::groupsIn(ColumnPos column) const
{
    std::map<std::size_t, VoxelBits> groups;
    for (const auto& [index, pillar] : columns_.at(column) | std::views::enumerate)
        if (pillar.group >= 0)
            groups[sortedIndices_[pillar.group]][index] = ~0U;
    return groups;
}

} // namespace terrane
