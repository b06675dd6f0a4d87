#include "landscape/fixed_blocks.hpp"

#include "landscape/digest.hpp"
#include "voxel/chunk_builder.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {

FixedBlocks FixedBlocks::with(Columns changed) const
{
    std::map<ColumnPos, Columns> rewritten;
    for (auto& [column, entries] : changed) {
        const auto [group, isNew] = rewritten.try_emplace(groupOf(column));
        if (const auto old = groups_.find(group->first); isNew && old != groups_.end())
            group->second = *old->second;
        if (entries.empty())
            group->second.erase(column);
        else
            group->second[column] = std::move(entries);
    }
    FixedBlocks result = *this;
    for (auto& [group, columns] : rewritten)
        result.groups_[group] = std::make_shared<const Columns>(std::move(columns));
    return result;
}

std::span<const FixedBlocks::Entry> FixedBlocks::entriesOf(ColumnPos column) const
{
    const auto group = groups_.find(groupOf(column));
    if (group == groups_.end())
        return {};
    const auto found = group->second->find(column);
    return found == group->second->end() ? std::span<const Entry>() : found->second;
}

std::uint64_t FixedBlocks::digest(const Area& area) const
{
    std::uint64_t digest = 0;
    const ColumnPos first{chunkOf(area.min.x), chunkOf(area.min.y)};
    const ColumnPos last{chunkOf(area.max.x), chunkOf(area.max.y)};
    // The area may be the whole world, so this visits only what is stored.
    const auto between = [](const auto& map, ColumnPos low, ColumnPos high) {
        return std::ranges::subrange(map.lower_bound(low), map.upper_bound(high)) |
               std::views::filter([=](const auto& item) { return item.first.z >= low.z && item.first.z <= high.z; });
    };
    for (const auto& [group, columns] : between(groups_, groupOf(first), groupOf(last)))
        for (const auto& [column, entries] : between(*columns, first, last))
            for (const Entry& entry : entries)
                addToDigest(digest, column.x, column.z, entry.chunkY, entry.content->digest);
    return digest;
}

std::optional<Area> FixedBlocks::differenceFrom(const FixedBlocks& other) const
{
    std::optional<Area> difference;
    for (const auto& [one, another] : {std::pair(this, &other), std::pair(&other, this)})
        for (const auto& [group, columns] : one->groups_) {
            if (const auto same = another->groups_.find(group);
                same != another->groups_.end() && same->second == columns)
                continue;
            for (const auto& [column, entries] : *columns)
                if (const Area area = Area::ofColumn(column); !std::ranges::equal(entries, another->entriesOf(column)))
                    difference = area.joinedWith(difference.value_or(area));
        }
    return difference;
}

std::shared_ptr<const Chunk> FixedBlocks::composed(std::span<const Entry> stack) const
{
    std::uint64_t key = 0;
    for (const Entry& entry : stack)
        addToDigest(key, entry.content->digest);
    return chunks_->get(key, [stack] {
        ChunkBuilder builder(stack.front().content->decode());
        for (const Entry& upper : stack.subspan(1))
            builder.overlay(upper.content->decode());
        return std::move(builder).finish();
    });
}

void FixedBlocks::forEachRun(const Box& box, const std::function<void(glm::ivec2, int, int, Block)>& visit) const
{
    if (groups_.empty())
        return;
    forEachIn(box.chunks(), [&](ChunkPos at) {
        const std::span<const Entry> stack =
            std::ranges::equal_range(entriesOf({at.x, at.z}), at.y, {}, &Entry::chunkY);
        if (stack.empty())
            return;
        const std::shared_ptr<const Chunk> chunk = composed(stack);
        const Box part = box.clippedTo(Box::ofChunk(at));
        const int bottom = at.y * chunkSide;
        forEachIn(Box{part.min, {part.max.x, part.min.y, part.max.z}}, [&](glm::ivec3 base) {
            chunk->forEachRun(
                pillarAt(withinChunk(base.x), withinChunk(base.z)), [&](int low, int high, std::uint32_t index) {
                    low = std::max(bottom + low, part.min.y);
                    high = std::min(bottom + high, part.max.y);
                    if (const Block block = chunk->palette()[index]; low <= high && block != Block::unwritten())
                        visit({base.x, base.z}, low, high, block);
                });
        });
    });
}

} // namespace terrane
