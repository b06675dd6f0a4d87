#pragma once

#include "voxel/orientation.hpp"

#include <string>

namespace terrane {

/// A block entity or an entity. It belongs to a voxel, and is removed when that voxel is overwritten.
struct Attachment {
    enum class Kind : std::uint8_t { BlockEntity, Entity };

    Kind kind = Kind::BlockEntity;
    /// The voxel is relative to its chunk.
    glm::ivec3 voxel{};
    /// An entity lies this far from its voxel's centre.
    glm::dvec3 offset{};
    /// Records the turns and mirroring since `nbt` was written.
    Orientation orientation;
    int dataVersion = 0;
    /// Holds a compound's payload, with its id. Only an export reads it, so positions in it are out of date.
    std::string nbt;

    bool operator==(const Attachment&) const = default;
};

} // namespace terrane
