#pragma once

#include <cstdint>
#include <string_view>

namespace minecraft {

/// What a block is to a landscape stroke. Version 2 lies on these, so they must not change for a block that exists.
enum class Role : std::uint8_t {
    Air,
    Bedrock,
    Earth,
    /// It is ground, but must not be multiplied.
    Ore,
    /// Water and lava, with the ice on them and the plants in them.
    Fluid,
    /// Small plants and snow, which stand on whatever is beneath them.
    Growth,
    Log,
    /// Leaves, and what hangs in them.
    Crown,
    Built,
};

/// Takes a name with its namespace. A mod's block goes by its name too, and is built if that tells nothing.
Role roleOf(std::string_view id);

constexpr bool isGround(Role role)
{
    return role == Role::Bedrock || role == Role::Earth || role == Role::Ore;
}

} // namespace minecraft
