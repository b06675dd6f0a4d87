#pragma once

#include "render/skyline.hpp"

#include <glm/vec4.hpp>

#include <algorithm>

namespace terrane {

/// Holds a mesh and the values that its draws share.
struct DrawItem {
    const PooledMesh* mesh;
    /// Numbers the depth slice or the shadow map that the mesh is drawn into.
    int layer;
    /// Holds the scale and offset for depths.
    glm::vec2 depth;
    DitherRange dither{};
    /// A shadow map leaves out the quadrants of a region that have no bit here.
    unsigned quadrants = 0;
    /// Nothing of a region shows below this height.
    float floor = Skyline::noFloor;
};

/// Lists the draws for one pipeline, in order.
class Draws {
public:
    struct Draw {
        /// Indexes the frame's items.
        std::uint32_t item;
        QuadSpan span;
    };

    void add(std::size_t item, QuadSpan span)
    {
        if (span.quads > 0)
            draws_.push_back({static_cast<std::uint32_t>(item), span});
    }

    /// Sorts the draws by item, and joins an item's draws that are at most `maxGap` instances apart in the buffer.
    void join(std::uint32_t maxGap = 0)
    {
        std::ranges::sort(draws_, {}, [](const Draw& draw) { return std::pair(draw.item, draw.span.firstInstance); });
        std::size_t kept = 0;
        for (const Draw draw : draws_) {
            Draw& last = draws_[std::max<std::size_t>(kept, 1) - 1];
            if (kept > 0 && last.item == draw.item &&
                last.span.firstInstance + last.span.instances + maxGap >= draw.span.firstInstance) {
                last.span.instances = draw.span.firstInstance + draw.span.instances - last.span.firstInstance;
                last.span.quads += draw.span.quads;
            } else {
                draws_[kept++] = draw;
            }
        }
        draws_.resize(kept);
    }

    void reverse() { std::ranges::reverse(draws_); }
    std::span<const Draw> all() const { return draws_; }

private:
    std::vector<Draw> draws_;
};

} // namespace terrane
