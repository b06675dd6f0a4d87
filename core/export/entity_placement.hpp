#pragma once

#include "formats/nbt_value.hpp"
#include "voxel/attachment.hpp"

namespace terrane {

/// Where an entity is in a file, and how it has been turned since its NBT was written.
struct EntityPlacement {
    glm::dvec3 position;
    Orientation orientation;
    /// The entity's NBT must already be converted to this version.
    int dataVersion;
    /// If false, the game assigns a new UUID, so that a copy does not clash with its original.
    bool keepsIdentity;

    /// Moves and turns an entity, its riders, the block that it hangs from, and nearby positions that it remembers.
    void apply(nbt::Value& entity) const;
    /// Returns the block that an entity hangs from or stands in, after `apply`.
    glm::ivec3 anchorOf(const nbt::Value& entity) const;
};

/// `doublesOf` and `integersOf` encode a position as an NBT list.
nbt::Value doublesOf(glm::dvec3 position);
nbt::Value integersOf(glm::ivec3 position);

} // namespace terrane
