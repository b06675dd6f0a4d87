#pragma once

#include "datapack/data/blocks.hpp"

namespace terrane::worldgen::features {

/// A block has any number of these bits.
namespace trait {
inline constexpr unsigned empty = 1;
/// Waterlogged blocks have `water` too. `liquid` is only for water and lava themselves.
inline constexpr unsigned water = 2, lava = 4, liquid = 8;
/// A solid block stops a walker. A sturdy one is a whole cube that things can hang on, which leaves are not.
inline constexpr unsigned solid = 16, sturdy = 32;
inline constexpr unsigned leaves = 64, log = 128, soil = 256, ore = 512;
/// A placed block takes the place of a loose one, and a tree that of one which yields.
inline constexpr unsigned loose = 1024, yields = 2048;
/// No feature may replace a fixed block.
inline constexpr unsigned fixed = 4096;
inline constexpr unsigned lowerHalf = 8192, upperHalf = 16384, holdsSnow = 32768, decays = 65536, earth = 131072;
} // namespace trait

/// Says what keeps a block in its place.
enum class Support : std::uint8_t { None, Soil, Floor, Ceiling, Water, Cactus, Cane, Mushroom, Dripleaf };

struct BlockTraits {
    unsigned bits = 0;
    Support support = Support::None;
    /// This is how far leaves are from a log.
    std::uint8_t distance = 0;
    /// These are other states of the block, or this one where it lacks the property. `family` is its first state.
    BlockId wet = air, dry = air, otherHalf = air, snowy = air, family = air;
    /// Holds the states of leaves at the distances from 1 to 7.
    std::array<BlockId, 7> atDistance{};
    /// These are the blocks that a plant grows on.
    const BlockSet* soil = nullptr;
};

/// What features need to know of each block. The game has this in its code, so it comes from names and tags.
class Traits {
public:
    /// Adds the states that features derive from others, after which `blocks` must not grow.
    Traits(GameData& data, Blocks& blocks);

    std::size_t size() const { return traits_.size(); }
    const BlockTraits& operator[](BlockId block) const { return traits_[block]; }
    /// Returns whether a block has any of some traits.
    bool is(BlockId block, unsigned bits) const { return (bits_[block] & bits) != 0; }

    BlockId water, ice, snow;

private:
    std::vector<BlockTraits> traits_;
    /// Repeats each block's bits, closer together.
    std::vector<unsigned> bits_;
};

/// Returns a state with one property changed, or the state itself if its block has no such property or value.
BlockId withProperty(Blocks& blocks, BlockId block, std::string_view property, std::string_view value);

/// Returns the members of the first of some tags that the release has, and some more blocks. Both are words with spaces
/// between them.
const BlockSet& tagOrBlocks(GameData& data, Blocks& blocks, std::string_view tags, std::string_view names);

} // namespace terrane::worldgen::features
