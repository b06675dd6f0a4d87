#pragma once

#include "voxel/orientation.hpp"

#include <string>

namespace terrane {

/// A block entity or an entity. It belongs to a voxel, and goes when that is overwritten.
struct Attachment {
    enum class Kind : std::uint8_t { BlockEntity, Entity };

    Kind kind = Kind::BlockEntity;
    /// Within its chunk.
    glm::ivec3 voxel{};
    /// Of an entity, from its voxel's centre.
    glm::dvec3 offset{};
    /// How it has been turned since `nbt` was written.
    Orientation orientation;
    int dataVersion = 0;
    /// A compound's payload, with its id. Only an export looks into it, so any position in it is out of date.
    std::string nbt;

    bool operator==(const Attachment&) const = default;
};

} // namespace terrane
