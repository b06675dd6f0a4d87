#pragma once

#include "voxel/space.hpp"

#include <map>
#include <vector>

namespace terrane {

/// Sorts voxels into groups that do not touch as seen from above, not even at a corner. Failures throw Exception.
class Footprints {
public:
    /// The limit is a fully built area of about 4 km by 4 km.
    static constexpr std::size_t maxColumns = 16'384;

    void add(ChunkPos at, const VoxelBits& voxels);
    /// Returns each group's box, the largest footprint first. Call it after the last `add`.
    std::vector<Box> group();
    /// Returns each group's whole pillars, keyed by its index in the result of `group`.
    std::map<std::size_t, VoxelBits> groupsIn(ColumnPos column) const;

private:
    struct Pillar {
        std::int16_t low = HeightRange::highest, high = HeightRange::lowest;
        std::int32_t group = -1;

        bool awaitsGroup() const { return low <= high && group < 0; }
    };

    Box spread(glm::ivec2 start, std::int32_t group);

    std::map<ColumnPos, std::array<Pillar, chunkArea>> columns_;
    /// Maps a group's number in the order of discovery to its sorted index.
    std::vector<std::size_t> sortedIndices_;
};

} // namespace terrane
