#pragma once

#include "voxel/block_look.hpp"
#include "voxel/chunk.hpp"

#include <functional>

namespace terrane {

/// Returns whether the world's generator declared a block that Minecraft lacks. The function may be empty.
using IsOwnBlock = std::function<bool(Block)>;

/// The looks must outlive the result.
inline IsOwnBlock blocksDeclaredIn(const BlockLooks& looks)
{
    return [&looks](Block block) { return looks.declared().contains(block.name()); };
}

/// Accepts every block, for text that was checked before it was stored.
inline bool anyBlock(Block /*block*/)
{
    return true;
}

/// Holds weighted blocks.
class Mix {
public:
    struct Part {
        Block block;
        double weight;
    };

    static constexpr std::size_t maxParts = 256;

    explicit Mix(Block only = {}) : parts_{{only, 1}} {}
    /// Parses text such as "70% stone, 30% andesite". Parts with no weight share what is left of 100.
    static Result<Mix> parse(std::string_view text, const IsOwnBlock& isOwn = {});

    /// Returns the mix with an equal share of `block` added, unless it is there already.
    Mix with(Block block) const;
    /// Formats the mix for `parse`, with rounded weights.
    std::string text() const;

    /// Names the first few blocks in plain words, as in "stone and mossy cobblestone". It is empty for air.
    std::string summary() const;

    /// The weights add up to 1.
    std::span<const Part> parts() const { return parts_; }
    bool isAir() const { return parts_.size() == 1 && parts_.front().block.isAir(); }

    /// Returns the part that covers a share from 0 to 1, with the parts laid end to end.
    Block atShare(double share) const;
    /// Returns a random part for a voxel. Layers rest on this, so it must never change.
    Block at(glm::ivec3 voxel) const;

private:
    std::vector<Part> parts_;
};

/// Parses a block that a user typed; a built-in name may have spaces. An unknown `minecraft:` block fails with the
/// nearest spelling, unless the text ends in `!`.
Result<Block> parseTypedBlock(std::string_view text, const IsOwnBlock& isOwn = {});
/// Formats a block for `parseTypedBlock`.
std::string typedTextOf(Block block);

/// Splits at the commas outside brackets, and drops empty items.
std::vector<std::string_view> splitBlockList(std::string_view text);

} // namespace terrane
