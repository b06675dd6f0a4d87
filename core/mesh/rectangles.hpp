#pragma once

// Merges faces greedily without a scan: faces join into strips along u, and equal adjacent strips join along v. Both
// steps are bit operations on whole pillars, so only finished rectangles are visited one by one.

#include "mesh/rectangle_list.hpp"

namespace terrane::meshing {

class Rectangles {
public:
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

    /// The list is valid until the next call.
    const RectangleList& list(Face direction, const FaceMasks& masks, const Chunk& chunk)
    {
        list_.take({direction, last_, masks.joinsU, widens_, masks.solid, chunk.planes()});
        return list_;
    }

private:
    Mask blocked_, widens_, last_;
    RectangleList list_;
};

} // namespace terrane::meshing
