#pragma once

#include "voxel/block.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <optional>
#include <vector>

namespace terrane {

/// The boxes that draw a block which is not a cube.
struct BlockShape {
    /// A box, in sixteenths of a block.
    struct Part {
        glm::ivec3 min, max;
        /// Unless 0, this replaces the block's colour, and the part does not glow.
        std::uint32_t colour = 0;
    };
    using Parts = std::vector<Part>;

    Parts parts;
    /// A fence or the like whose state omits its connections has these arms: north, east, south and west.
    std::array<Parts, 4> arms{};
    /// A bulky shape counts as ground, and shows from afar.
    bool bulky = false;

    /// Takes a vanilla block's name without its namespace. Returns nothing for a cube.
    static std::optional<BlockShape> of(std::string_view name, const Block::Properties& properties);
};

/// Returns "" if the property is not set.
std::string_view propertyOf(const Block::Properties& properties, std::string_view key);

} // namespace terrane
