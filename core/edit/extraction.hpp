#pragma once

#include "edit/clip.hpp"
#include "edit/mask.hpp"

#include <algorithm>

namespace terrane {

/// What a cut or a move takes out of a box: the voxels that pass a mask. Failures throw Exception.
class Extraction {
public:
    /// Only reads. Aborts if a mask lets nothing pass.
    Extraction(const Pen& pen, const Box& box, const Mask& mask);

    /// What is not taken is unwritten in it.
    const std::shared_ptr<const Clip>& clip() const { return clip_; }
    /// Returns the voxels of a chunk that are taken.
    VoxelBits takenIn(ChunkPos at) const;

    /// Leaves air where blocks were taken, and stores as little of that air as it can, since stored air would be a hole
    /// in any later land. An anchored piece that is taken whole leaves nothing: the land returns as it was without it.
    void vacate(const Pen& pen) const;

private:
    bool takesWhole(const Piece& piece, const Mask& mask, WorldVoxels& world) const;
    bool isTakenPiece(LayerId owner) const { return std::ranges::contains(pieces_, owner, &Piece::id); }

    Box box_;
    std::vector<Piece> pieces_;
    std::shared_ptr<const Clip> clip_;
};

/// Removes what passes the mask, and gives it to `took` on the way.
Edit cutBox(const Box& box, const Mask& mask, std::function<void(std::shared_ptr<const Clip>)> took);

} // namespace terrane
