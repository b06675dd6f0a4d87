#pragma once

// Greedy merging without a scan: faces join into strips along u, and equal strips side by side join along v.
// Both steps are bit operations on whole pillars, so only finished rectangles are visited one by one.

#include "mesh/face_masks.hpp"

namespace terrane::meshing {

/// A padded voxel, as `word << 6 | bit`.
using Cell = std::uint32_t;

class Rectangles {
public:
    struct Extent {
        int length, width;
    };

    /// The last voxel, along both u and v, of every rectangle. Valid until the next call.
    template <int Normal>
    std::span<const Cell> find(const FaceMasks& masks)
    {
        constexpr int u = uAxisOf(Normal);
        constexpr int v = vStride<Normal>;
        const Mask& joins = masks.joinsU;
        for (int word = firstInner; word < endInner; ++word) {
            // A strip cannot widen if any of its faces does not join sideways, or if the next strip has other ends.
            const std::uint64_t otherEnds =
                (joins[word] ^ joins[word + v]) | (beside<u, -1>(joins, word) ^ beside<u, -1>(joins, word + v));
            std::uint64_t stuck = masks.faces[word] & (~masks.joinsV[word] | otherEnds);
            if constexpr (u == 1)
                stuck |= joins[word] + (stuck & joins[word]); // the carry runs up to the strip's end
            else
                stuck_[word] = stuck |= stuck_[word - row] & joins[word - row];
            const std::uint64_t ends = masks.faces[word] & ~joins[word];
            widens_[word] = ends & ~stuck;
            last_[word] = ends & stuck;
        }
        return listCells();
    }

    template <int Normal>
    Extent extentBack(const FaceMasks& masks, int word, int bit) const
    {
        Extent extent{1, 1};
        if constexpr (uAxisOf(Normal) == 1)
            extent.length += std::countl_one(masks.joinsU[word] << (64 - bit));
        else
            while ((masks.joinsU[word - row * extent.length] >> bit & 1) != 0)
                ++extent.length;
        while ((widens_[word - vStride<Normal> * extent.width] >> bit & 1) != 0)
            ++extent.width;
        return extent;
    }

private:
    template <int Normal>
    static constexpr int vStride = vAxisOf(Normal) == 0 ? 1 : row;

    /// Takes one bit from every word that has any, again and again, which leaves no branch to mispredict.
    std::span<const Cell> listCells()
    {
        int pending = 0;
        for (int word = firstInner; word < endInner; ++word) {
            pendingWords_[pending] = word;
            pending += static_cast<int>(last_[word] != 0);
        }
        std::size_t count = 0;
        while (pending > 0) {
            int kept = 0;
            for (int at = 0; at < pending; ++at) {
                const int word = pendingWords_[at];
                const std::uint64_t bits = last_[word];
                cells_[count++] = static_cast<Cell>(word << 6 | std::countr_zero(bits));
                last_[word] = bits & (bits - 1);
                pendingWords_[kept] = word;
                kept += static_cast<int>((bits & (bits - 1)) != 0);
            }
            pending = kept;
        }
        return std::span(cells_).first(count);
    }

    Mask stuck_, widens_, last_;
    std::array<int, PaddedBits::area> pendingWords_{};
    std::array<Cell, std::size_t{chunkArea} * chunkSide> cells_{};
};

} // namespace terrane::meshing
