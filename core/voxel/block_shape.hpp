#pragma once

#include "voxel/block.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <optional>
#include <vector>

namespace terrane {

/// What a block that is no cube is drawn as.
struct BlockShape {
    /// In sixteenths of a block.
    struct Part {
        glm::ivec3 min, max;
        /// Instead of the block's own, and without its glow. 0 for none.
        std::uint32_t colour = 0;
    };
    using Parts = std::vector<Part>;

    Parts parts;
    /// Toward the north, east, south and west: for a fence or the like whose state does not say what it joins.
    std::array<Parts, 4> arms{};
    /// It counts as ground, and shows from afar.
    bool bulky = false;

    /// `name` is a vanilla block's, without its namespace. Nothing for a cube.
    static std::optional<BlockShape> of(std::string_view name, const Block::Properties& properties);
};

/// Empty if it is not set.
std::string_view propertyOf(const Block::Properties& properties, std::string_view key);

} // namespace terrane
