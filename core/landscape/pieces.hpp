#pragma once

#include "landscape/guides.hpp"
#include "landscape/ids.hpp"

#include <optional>

namespace terrane {

/// A piece is a part of a voxel layer that rises and sinks with the ground under its centre. Its chunks, box and pad
/// are stored where they were when it was anchored.
struct Piece {
    PieceId id;
    LayerId layer;
    /// The box holds all of the piece's voxels, and later edits inside it go to the piece.
    Box box;
    /// The ground was at this y when the piece was anchored.
    int ground = 0;
    /// If set, the piece levels the ground to this y.
    std::optional<int> pad{};

    bool operator==(const Piece&) const = default;
    glm::ivec2 anchor() const { return {box.min.x + box.size().x / 2, box.min.z + box.size().z / 2}; }
    /// Returns the pad at its stored level, a metre wider than the box on each side.
    std::optional<Guides::Pad> padding() const;
    /// Returns the footprint, including the pad's skirt.
    Area reach() const;
};

/// Indexes pieces by id and by area. It is immutable.
class Pieces {
public:
    static constexpr std::size_t maxCount = 20'000;

    explicit Pieces(std::vector<Piece> pieces = {});

    /// `all` and `reaching` list the earliest piece first.
    std::span<const Piece> all() const { return pieces_; }
    std::vector<Piece> reaching(const Area& area) const;
    /// Returns null if the owner is a layer, or a piece that is not here.
    const Piece* find(ChunkOwner owner) const;

private:
    std::vector<Piece> pieces_;
    AreaIndex index_;
};

} // namespace terrane
