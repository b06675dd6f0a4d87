#pragma once

#include "landscape/guides.hpp"

#include <optional>

namespace terrane {

/// Positive. Anchored pieces keep their chunks under negative numbers of the same kind.
using LayerId = std::int64_t;

/// A part of a voxel layer that rises and sinks with the ground under its centre. Its chunks, its box and its pad are
/// stored where they were when it was anchored.
struct Piece {
    /// Negative. A later piece has a lower one, and covers an earlier piece.
    LayerId id, layer;
    /// Holds all its voxels. Later edits in here belong to it.
    Box box;
    /// The y of its ground at that time.
    int ground = 0;
    /// The y of the level ground that it makes for itself.
    std::optional<int> pad{};

    bool operator==(const Piece&) const = default;
    glm::ivec2 anchor() const { return {box.min.x + box.size().x / 2, box.min.z + box.size().z / 2}; }
    /// It is a metre wider all round. Its level is as stored.
    std::optional<Guides::Pad> padding() const;
    /// With its pad's skirt.
    Area reach() const;
};

/// Immutable.
class Pieces {
public:
    static constexpr std::size_t most = 20'000;

    explicit Pieces(std::vector<Piece> pieces = {});

    /// Earliest first, in both.
    std::span<const Piece> all() const { return pieces_; }
    std::vector<Piece> reaching(const Area& area) const;
    /// Null if there is none.
    const Piece* find(LayerId id) const;

private:
    std::vector<Piece> pieces_;
    AreaIndex index_;
};

} // namespace terrane
