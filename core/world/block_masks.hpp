#pragma once

#include "generate/generator.hpp"

namespace terrane {

/// Works out in which pillars the masks of voxel layers let their blocks show. Failures throw Exception.
class BlockMasks {
public:
    /// These hide nothing.
    BlockMasks() = default;
    explicit BlockMasks(const Generator& generator) : generator_(&generator) {}

    /// Returns a hash of the pillars that show in a column, or 0 if all do.
    std::uint64_t digestAt(ColumnPos column, LayerId layer);
    /// Removes the voxels that are hidden under a digest which this object has returned.
    void restrict(VoxelBits& voxels, std::uint64_t digest) const;

private:
    const Generator* generator_ = nullptr;
    /// Chunks come by column and layer, so one result serves several in a row.
    std::pair<ColumnPos, LayerId> lastAsked_;
    std::uint64_t lastDigest_ = 0;
    std::map<std::uint64_t, std::vector<bool>> shown_;
};

} // namespace terrane
