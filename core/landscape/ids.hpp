#pragma once

#include <compare>
#include <cstdint>
#include <optional>

namespace terrane {

/// Layer ids count from 1.
using LayerId = std::int64_t;

/// Piece ids count from 1 across all layers. A piece covers those with lower ids.
enum class PieceId : std::uint64_t {};

/// Names one stroke or course. Numbers grow in the order of drawing, and may have gaps.
struct FeatureId {
    static constexpr std::int64_t maxNumber = 999'999;

    LayerId layer;
    std::int64_t number;

    auto operator<=>(const FeatureId&) const = default;
    /// Users name a feature by its number. Format 1 numbered each layer from 1, so this longer form names one too.
    std::int64_t longForm() const { return layer * (maxNumber + 1) + number; }
};

/// Names what a stored chunk belongs to: a layer's fixed part, or a piece.
class ChunkOwner {
public:
    // NOLINTBEGIN(*-explicit-*): A layer and a piece are both owners.
    constexpr ChunkOwner(LayerId layer = 0) : key_(layer) {}
    constexpr ChunkOwner(PieceId piece) : key_(static_cast<std::int64_t>(-static_cast<std::uint64_t>(piece))) {}
    // NOLINTEND(*-explicit-*)

    /// The key is the stored form, in which pieces are negative.
    static constexpr ChunkOwner fromKey(std::int64_t key) { return key; }
    std::int64_t key() const { return key_; }
    std::optional<PieceId> piece() const
    {
        return key_ < 0 ? std::optional(PieceId{-static_cast<std::uint64_t>(key_)}) : std::nullopt;
    }

    auto operator<=>(const ChunkOwner&) const = default;

private:
    std::int64_t key_;
};

} // namespace terrane
