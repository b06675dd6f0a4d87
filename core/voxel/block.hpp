#pragma once

#include "base/result.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace terrane {

/// A block state, such as `minecraft:oak_stairs[facing=east]`, as a number that is valid in this process only. The
/// default is air. All functions are thread-safe.
class Block {
public:
    static constexpr std::size_t maxStateLength = 512;

    constexpr Block() = default;

    /// Adds a missing `minecraft:`, sorts properties, and lowers the case of Minecraft's names and of colours.
    static Result<Block> parse(std::string_view text);

    /// Marks a voxel that a layer has not written, so that what lies beneath shows. Its state is empty.
    static constexpr Block unwritten() { return Block(1); }

    /// The text lives as long as the process.
    std::string_view state() const;
    /// Returns the state without its properties.
    std::string_view name() const { return state().substr(0, state().find('[')); }
    using Properties = std::vector<std::pair<std::string_view, std::string_view>>;
    /// Returns keys and values, sorted by key.
    Properties properties() const;
    /// Cave air and void air count too.
    bool isAir() const;

    constexpr std::uint32_t number() const { return number_; }
    auto operator<=>(const Block&) const = default;
    friend std::size_t hash_value(Block block) { return block.number_; }

private:
    explicit constexpr Block(std::uint32_t number) : number_(number) {}

    std::uint32_t number_ = 0;
};

} // namespace terrane
