#pragma once

#include "formats/nbt_value.hpp"
#include "voxel/attachment.hpp"

namespace terrane {

/// Where an entity is in a file, and how it has been turned since its NBT was written.
struct EntityPlacement {
    glm::dvec3 position;
    Orientation orientation;
    /// Of the NBT, which must be converted already.
    int dataVersion;
    /// Otherwise the game gives it a new UUID, so that a copy does not clash with its original.
    bool keepsIdentity;

    /// Moves and turns it whole: its riders, the block that it hangs from, and the places near it that it remembers.
    void apply(nbt::Value& entity) const;
    /// Returns the block that it hangs from or stands in, after `apply`.
    glm::ivec3 anchorOf(const nbt::Value& entity) const;
};

/// These two make the lists of three that hold a position.
nbt::Value doublesOf(glm::dvec3 position);
nbt::Value integersOf(glm::ivec3 position);

} // namespace terrane
