#pragma once

#include "voxel/space.hpp"

#include <map>
#include <vector>

namespace terrane {

/// Sorts voxels into groups that do not touch as seen from above, not even at a corner. Failures throw Exception.
class Footprints {
public:
    /// About 4 km by 4 km, built over without a gap.
    static constexpr std::size_t maxColumns = 16'384;

    void add(ChunkPos at, const VoxelBits& voxels);
    /// After the last `add`. Gives each group's box, the widest first.
    std::vector<Box> group();
    /// After `group`. The whole pillars of each group, by its place in that list.
    std::map<std::size_t, VoxelBits> groupsIn(ColumnPos column) const;

private:
    struct Pillar {
        std::int16_t low = HeightRange::highest, high = HeightRange::lowest;
        std::int32_t group = -1;

        bool awaitsGroup() const { return low <= high && group < 0; }
    };

    Box spread(glm::ivec2 start, std::int32_t group);

    std::map<ColumnPos, std::array<Pillar, chunkArea>> columns_;
    /// By group as it was found.
    std::vector<std::size_t> places_;
};

} // namespace terrane
