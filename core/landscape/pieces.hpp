#pragma once

#include "landscape/guides.hpp"

#include <optional>

namespace terrane {

/// Layers have positive ids. Anchored pieces store their chunks under negative ones.
using LayerId = std::int64_t;

/// A piece is a part of a voxel layer that rises and sinks with the ground under its centre. Its chunks, box and pad
/// are stored where they were when it was anchored.
struct Piece {
    /// `id` is negative. A later piece has a lower id, and covers earlier pieces.
    LayerId id, layer;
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
    /// Returns null if no piece has the id.
    const Piece* find(LayerId id) const;

private:
    std::vector<Piece> pieces_;
    AreaIndex index_;
};

} // namespace terrane
