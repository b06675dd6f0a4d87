#pragma once

#include "edit/mix.hpp"
#include "edit/world_voxels.hpp"

namespace terrane {

/// Matches any of some blocks. Properties that are left out match any value, and air matches air of any kind.
class BlockFilter {
public:
    /// Such as "stone, oak_log[axis=y]".
    static Result<BlockFilter> parse(std::string_view text, const IsOwnBlock& isOwn = {});

    bool matches(Block block) const;

private:
    std::vector<Block> blocks_;
};

/// Which voxels an edit may change: those that pass every test that is set.
struct Mask {
    std::optional<BlockFilter> blocks{};
    bool onlyAir = false;
    /// Solid blocks with a face that is open to something see-through.
    bool onlySurface = false;
    std::optional<Box> within{};
    /// The highest y that a height slice shows. What it hides is never changed.
    std::optional<int> ceiling{};

    bool readsWorld() const { return blocks || onlyAir || onlySurface; }
    void restrict(VoxelBits& voxels, ChunkPos at, WorldVoxels& world) const;
};

} // namespace terrane
