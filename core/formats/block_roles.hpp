#pragma once

#include <cstdint>
#include <string_view>

namespace terrane {

/// Tells a save's land from what stands on it. Stored worlds depend on the roles, so existing ones must not change.
enum class BlockRole : std::uint8_t {
    Air,
    Bedrock,
    Earth,
    /// Ore is ground, but must not be duplicated.
    Ore,
    /// Covers water and lava, with the ice on them and the plants in them.
    Fluid,
    /// Covers small plants and snow, which stand on whatever is beneath them.
    Growth,
    Log,
    /// Covers leaves and what hangs in them.
    Crown,
    Built,
};

/// Takes a name with its namespace. A mod's block is judged by its name too, and is `Built` if nothing matches.
BlockRole roleOf(std::string_view id);

constexpr bool isGround(BlockRole role)
{
    return role == BlockRole::Bedrock || role == BlockRole::Earth || role == BlockRole::Ore;
}

} // namespace terrane
