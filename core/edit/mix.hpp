#pragma once

#include "voxel/block_look.hpp"
#include "world/patch.hpp"

#include <functional>

namespace terrane {

/// Tells whether a block that Minecraft lacks is one that the world's generator declared. May be empty.
using IsOwnBlock = std::function<bool(Block)>;

/// The looks must outlive the result.
inline IsOwnBlock blocksDeclaredIn(const BlockLooks& looks)
{
    return [&looks](Block block) { return looks.declared().contains(block.name()); };
}

/// Blocks with weights. Which one a voxel gets depends on its place alone, so a preview shows what will be written.
class Mix {
public:
    struct Part {
        Block block;
        double weight;
    };

    static constexpr std::size_t maxParts = 256;

    explicit Mix(Block only = {}) : parts_{{only, 1}} {}
    /// Such as "70% stone, 30% andesite". Parts with no weight share what is left of 100.
    static Result<Mix> parse(std::string_view text, const IsOwnBlock& isOwn = {});

    /// With an equal share for a block that it lacks.
    Mix with(Block block) const;
    /// As a user would type it, with rounded weights.
    std::string text() const;

    /// Their weights add up to 1.
    std::span<const Part> parts() const { return parts_; }
    bool isAir() const { return parts_.size() == 1 && parts_.front().block.isAir(); }
    Patch over(const VoxelBits& voxels, ChunkPos at) const;

private:
    std::vector<Part> parts_;
};

/// Also takes a built-in block as lists show it, with spaces. A `minecraft:` block that no release has is refused, with
/// the nearest right spelling, unless it ends in `!`.
Result<Block> parseTypedBlock(std::string_view text, const IsOwnBlock& isOwn = {});
/// Returns what a user would type for it.
std::string typedTextOf(Block block);

/// Cuts at the commas that lie outside brackets, and leaves out empty items.
std::vector<std::string_view> splitBlockList(std::string_view text);

} // namespace terrane
