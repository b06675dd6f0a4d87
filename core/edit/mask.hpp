#pragma once

#include "edit/mix.hpp"
#include "edit/world_voxels.hpp"

namespace terrane {

/// Matches any block in a list. Omitted properties match any value, and air matches air of any kind.
class BlockFilter {
public:
    /// Parses a list such as "stone, oak_log[axis=y]".
    static Result<BlockFilter> parse(std::string_view text, const IsOwnBlock& isOwn = {});

    bool matches(Block block) const;

private:
    std::vector<Block> blocks_;
};

/// Limits an edit to the voxels that pass every test that is set.
struct Mask {
    std::optional<BlockFilter> blocks{};
    bool onlyAir = false;
    /// Passes only solid blocks with a face next to something see-through.
    bool onlySurface = false;
    std::optional<Box> within{};
    /// Protects the voxels above this y, which a height slice hides.
    std::optional<int> ceiling{};

    bool readsWorld() const { return blocks || onlyAir || onlySurface; }
    void restrict(VoxelBits& voxels, ChunkPos at, WorldVoxels& world) const;
};

} // namespace terrane
