#pragma once

#include "base/memo.hpp"
#include "landscape/area.hpp"
#include "voxel/chunk.hpp"

#include <map>

namespace terrane {

/// Holds what the visible voxel layers have written outside their anchored pieces, so that scattered objects can keep
/// off it. Chunks stay encoded until they are asked for. It is immutable.
class FixedBlocks {
public:
    /// Holds one layer's chunk, which many places may share.
    struct Content {
        std::uint64_t digest;
        std::function<Chunk()> decode;
    };
    struct Entry {
        int chunkY;
        std::shared_ptr<const Content> content;

        bool operator==(const Entry& other) const
        {
            return chunkY == other.chunkY && content->digest == other.content->digest;
        }
    };
    /// A column's entries are ordered by height, and then from the lowest layer up.
    using Columns = std::map<ColumnPos, std::vector<Entry>>;

    /// Returns a copy in which these columns are replaced.
    FixedBlocks with(Columns changed) const;

    /// Returns 0 if nothing is written in the area's columns.
    std::uint64_t digest(const Area& area) const;
    /// Returns an area outside which the two are equal, or nothing if they are equal everywhere.
    std::optional<Area> differenceFrom(const FixedBlocks& other) const;

    /// Calls `visit(place, low, high, block)` for each vertical run of written blocks in a box. Throws if a chunk is
    /// damaged.
    void forEachRun(const Box& box, const std::function<void(glm::ivec2, int, int, Block)>& visit) const;

private:
    static ColumnPos groupOf(ColumnPos column) { return {chunkOf(column.x), chunkOf(column.z)}; }
    std::span<const Entry> entriesOf(ColumnPos column) const;
    /// Lays the entries of one height over each other.
    std::shared_ptr<const Chunk> composed(std::span<const Entry> stack) const;

    /// Columns are kept in groups of 32 x 32, so that an edit copies only the groups that it changes.
    std::map<ColumnPos, std::shared_ptr<const Columns>> groups_;
    std::shared_ptr<Memo<Chunk>> chunks_ = std::make_shared<Memo<Chunk>>(256);
};

} // namespace terrane
