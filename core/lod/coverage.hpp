#pragma once

#include "lod/region.hpp"
#include "mesh/mesh_update.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace terrane {

/// Picks the one level to draw at each place: the finest whose coarser levels have all arrived. A quadrant is replaced
/// by the next finer region, or at level 0 by its column of voxels.
class Coverage {
public:
    void apply(const MeshUpdate& update)
    {
        if (update.presence == Presence::Arrives)
            present_.insert({update.level, update.position.x, update.position.z});
        else if (update.presence == Presence::Leaves)
            present_.erase({update.level, update.position.x, update.position.z});
    }

    bool shows(int level, int x, int z) const
    {
        if (level != voxelLevel && !isFinest(level, x, z))
            return false;
        for (int coarser = level + 1; coarser <= coarsestLevel; ++coarser)
            if (const int shift = coarser - std::max(level, 0); isFinest(coarser, x >> shift, z >> shift))
                return false;
        return true;
    }

private:
    bool isFinest(int level, int x, int z) const
    {
        const int scale = level == 0 ? 1 : 2;
        return present_.contains({level, x, z}) && !present_.contains({level - 1, x * scale, z * scale});
    }

    boost::unordered_flat_set<std::tuple<int, int, int>> present_;
};

} // namespace terrane
