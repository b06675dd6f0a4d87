#pragma once

// Merges faces greedily without a scan: faces join into strips along u, and equal adjacent strips join along v. Both
// steps are bit operations on whole pillars, so only finished rectangles are visited one by one.

#include "mesh/face_masks.hpp"
#include <cstring>

namespace terrane::meshing {

/// A cell is a voxel, packed as `pillar << 5 | y`.
using Cell = std::uint32_t;

class Rectangles {
public:
    /// Says how far a rectangle reaches back from its last voxel.
    struct Extent {
        int alongU, alongV;
    };

    template <int Normal>
    void find(const FaceMasks& masks)
    {
        constexpr int u = uAxisOf(Normal);
        constexpr int v = pillarStep<vAxisOf(Normal)>;
        const Mask& joins = masks.joinsU;
        for (int pillar = 0; pillar < chunkArea; ++pillar) {
            // A strip cannot widen if any of its faces does not join sideways, or if the next strip has other ends.
            const std::uint32_t otherEnds =
                (joins[pillar] ^ joins[pillar + v]) | (beside<u, -1>(joins, pillar) ^ beside<u, -1>(joins, pillar + v));
            std::uint32_t blocked = masks.faces[pillar] & (~masks.joinsV[pillar] | otherEnds);
            if constexpr (u == 1)
                blocked |= joins[pillar] + (blocked & joins[pillar]); // the carry runs up to the strip's end
            else
                blocked_[pillar] = blocked |= beside<u, -1>(blocked_, pillar) & beside<u, -1>(joins, pillar);
            const std::uint32_t ends = masks.faces[pillar] & ~joins[pillar];
            widens_[pillar] = ends & ~blocked;
            last_[pillar] = ends & blocked;
        }
    }

    /// Returns every rectangle's last voxel along both u and v; the span is valid until the next call. Each round takes
    /// one bit from every pillar that still has any, which leaves no branch to mispredict.
    std::span<const Cell> takeCells()
    {
        std::size_t count = 0;
        for (int pending = listPillars(); pending > 0;) {
            for (int at = 0; at < pending; ++at) {
                const std::uint32_t pillar = pending_[at];
                const std::uint32_t bits = last_[static_cast<int>(pillar)];
                cells_[count++] = pillar << 5 | std::countr_zero(bits);
                last_[static_cast<int>(pillar)] = rest_[at] = bits & (bits - 1);
            }
            const int taken = std::exchange(pending, 0);
            for (int at = 0; at < taken; ++at) {
                pending_[pending] = pending_[at];
                pending += rest_[at] != 0 ? 1 : 0;
            }
        }
        return std::span(cells_).first(count);
    }

    template <int Normal>
    Extent extentBack(const FaceMasks& masks, int pillar, int y) const
    {
        const int alongV = runBack<vAxisOf(Normal)>(widens_, pillar, y);
        if constexpr (uAxisOf(Normal) == 1)
            return {std::countl_one(masks.joinsU[pillar] << 1 << (31 - y)), alongV};
        else
            return {runBack<2>(masks.joinsU, pillar, y), alongV};
    }

private:
    /// Counts the set bits that precede a pillar's along `Axis`. The common short runs take no unpredictable branch.
    template <int Axis>
    static int runBack(const Mask& mask, int pillar, int y)
    {
        constexpr int step = pillarStep<Axis>;
        const std::uint32_t one = mask[pillar - step] & 1U << y;
        const std::uint32_t two = mask[pillar - 2 * step] & one;
        if ((mask[pillar - 3 * step] & two) == 0) [[likely]]
            return static_cast<int>((std::uint64_t{one} + two) >> y);
        int length = 3;
        while ((mask[pillar - (length + 1) * step] & two) != 0)
            ++length;
        return length;
    }

    /// Lists the pillars that have rectangles in `pending_`, eight at a time, and returns their number.
    int listPillars()
    {
        using Eight = std::array<std::uint16_t, 8>;
        static constexpr std::array<Eight, 256> rowsOfByte = [] {
            std::array<Eight, 256> table{};
            for (unsigned byte = 0; byte < table.size(); ++byte)
                for (unsigned bits = byte, next = 0; bits != 0; bits &= bits - 1)
                    table[byte][next++] = static_cast<std::uint16_t>(chunkSide * std::countr_zero(bits));
            return table;
        }();
        int count = 0;
        for (int first = 0; first < chunkArea; first += 8 * chunkSide) {
            std::array<std::uint32_t, chunkSide> bytes{};
            for (int x = 0; x < chunkSide; ++x)
                for (int z = 0; z < 8; ++z)
                    bytes[x] |= std::min(last_[first + pillarAt(x, z)], 1U) << z;
            for (int x = 0; x < chunkSide; ++x) {
                auto pillars = std::bit_cast<std::array<std::uint64_t, 2>>(rowsOfByte[bytes[x]]);
                for (std::uint64_t& four : pillars)
                    four += 0x0001'0001'0001'0001U * static_cast<std::uint64_t>(first + x);
                std::memcpy(&pending_[count], pillars.data(), sizeof(pillars));
                count += std::popcount(bytes[x]);
            }
        }
        return count;
    }

    Mask blocked_, widens_, last_;
    VoxelBits rest_{};
    std::array<std::uint16_t, chunkArea + 8> pending_{};
    std::array<Cell, std::size_t{chunkArea} * chunkSide> cells_{};
};

} // namespace terrane::meshing
