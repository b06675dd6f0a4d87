#pragma once

#include "mesh/quad.hpp"
#include "voxel/section.hpp"

namespace terrane {

/// Holds a chunk's connected see-through spaces (rooms) and their openings on its sides (portals). It is immutable.
class Rooms {
public:
    /// Each side of a chunk is a grid of 8 x 8 squares, this many voxels wide.
    static constexpr int portalSize = 4;
    /// Marks, for each Face, the squares that a room touches, at bit u + 8 v.
    using Portals = std::array<std::uint64_t, cubeFaceCount>;

    explicit Rooms(std::shared_ptr<const Section> section);

    const Section& section() const { return *section_; }
    /// Returns the portals of the rooms that open on two sides or more. Past a limit, the last entry merges the rest.
    std::span<const Portals> passages() const { return passages_; }
    /// Returns the portals of the room that contains a voxel, or nothing if the voxel is opaque.
    std::optional<Portals> around(glm::ivec3 local) const;

private:
    std::shared_ptr<const Section> section_;
    std::vector<Portals> passages_;
};

} // namespace terrane
