#pragma once

#include "mesh/face_masks.hpp"

namespace terrane::meshing {

/// Lists a chunk's rectangles of one direction, with all that can be read from its masks. It takes one rectangle from
/// each of several neighbouring pillars at once, so it loads whole vectors and hardly branches.
struct RectangleList {
    struct Masks {
        Face direction;
        /// Marks each rectangle's last voxel along both u and v. It is cleared.
        Mask& last;
        /// These mark the faces that a rectangle continues from, along u and along v.
        const Mask &joins, &widens;
        /// These are `FaceMasks::solid`.
        const std::array<WideMask, 3>& solid;
        std::span<const VoxelBits> planes;
    };

    void take(const Masks& masks);

    /// A whole vector is stored even if only a part of it counts.
    using Words = std::array<std::uint32_t, std::size_t{chunkArea} * chunkSide + chunkSide>;

    std::size_t size = 0;
    /// Each is packed as in a Quad.
    Words geometries{};
    /// Each holds a last voxel as `pillar << 5 | y`, and from `stencilShift` on the opaque voxels in front of it.
    Words cells{};
    /// Each indexes the chunk's palette.
    Words indices{};

    static constexpr int stencilShift = 15;
    int pillarOf(std::size_t at) const { return static_cast<int>(cells[at] >> 5 & (chunkArea - 1)); }
    int yOf(std::size_t at) const { return static_cast<int>(cells[at] & 31); }
};

} // namespace terrane::meshing
