#pragma once

#include "mesh/quad.hpp"
#include "voxel/section.hpp"

namespace terrane {

/// The connected spaces of a chunk that can be seen through, and where each opens on the chunk's sides. Immutable.
class Rooms {
public:
    /// A side is a grid of 8 x 8 squares, this many voxels wide.
    static constexpr int doorSize = 4;
    /// By Face: the squares that a room touches. Bit u + 8 v, with a quad's u and v.
    using Doors = std::array<std::uint64_t, cubeFaceCount>;

    explicit Rooms(std::shared_ptr<const Section> section);

    const Section& section() const { return *section_; }
    /// Of the rooms that open on two sides or more. Past a limit, the last stands for all the rest.
    std::span<const Doors> passages() const { return passages_; }
    /// Of the room that a voxel is in. Nothing if that voxel is opaque.
    std::optional<Doors> around(glm::ivec3 local) const;

private:
    std::shared_ptr<const Section> section_;
    std::vector<Doors> passages_;
};

} // namespace terrane
