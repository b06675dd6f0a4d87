#pragma once

#include "datapack/data/game_data.hpp"
#include "formats/states.hpp"

namespace terrane::worldgen {

/// Numbers a state in its `Blocks`.
using BlockId = std::uint16_t;
inline constexpr BlockId air = 0;

/// All states of some blocks. It belongs to its `Blocks`, and covers the states that are added later too.
class BlockSet {
public:
    bool contains(BlockId block) const { return members_[block] != 0; }

private:
    friend class Blocks;

    GameData::Names names_;
    std::vector<std::uint8_t> members_;
};

/// Numbers the block states that the land is made of. They are all added while the data is read; after that it does
/// not change, and any thread may use it.
class Blocks {
public:
    /// Says what a block is to the stages before the features. A waterlogged block counts as a fluid, as in the game.
    enum class Matter : std::uint8_t { Air, Fluid, Solid };

    explicit Blocks(GameData& data);
    Blocks(const Blocks&) = delete;
    Blocks& operator=(const Blocks&) = delete;

    /// Both take the game's release's names, and give the properties that are left out their defaults.
    BlockId add(StateText state);
    BlockId add(std::string_view state) { return add(StateText(withNamespace(state))); }
    /// Reads a state in the form of any release.
    BlockId read(const Json& state);
    /// Returns the block's description in the game's release, or null for a mod's block or one that it lacks.
    const BlockType* typeOf(std::string_view name) const;

    /// The names have their namespaces.
    const BlockSet& setOf(std::span<const std::string> names);
    /// Reads an id, a "#tag" or a list.
    const BlockSet& readSet(const Json& set) { return setOf(data_.members("block", set)); }
    /// A tag that no pack has is empty.
    const BlockSet& tag(std::string_view id);

    std::size_t size() const { return states_.size(); }
    const StateText& state(BlockId block) const { return states_[block]; }
    Matter matter(BlockId block) const { return matters_[block]; }
    bool isAir(BlockId block) const { return matter(block) == Matter::Air; }

private:
    GameData& data_;
    std::deque<StateText> states_;
    std::vector<Matter> matters_;
    std::map<std::string, BlockId, std::less<>> numbers_;
    std::map<GameData::Names, BlockSet> sets_;
};

} // namespace terrane::worldgen
