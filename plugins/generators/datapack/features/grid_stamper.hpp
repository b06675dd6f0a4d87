#pragma once

#include "datapack/features/site_pool.hpp"
#include "datapack/features/stamps.hpp"

namespace terrane::worldgen::features {

/// 32 × 32 samples from a corner, which lie 2 to the power of `shift` metres apart.
struct SampleGrid {
    static constexpr int side = 32, area = side * side;

    int x, z, shift;

    /// Returns the sample that is nearest to a place.
    int indexOf(int placeX, int placeZ) const
    {
        const auto along = [&](int offset) { return std::clamp((offset + (1 << shift >> 1)) >> shift, 0, side - 1); };
        return along(placeX - x) + side * along(placeZ - z);
    }
};

/// Gathers what stamps put on a grid's samples.
class GridStamper final : public Stamper {
public:
    GridStamper(const SitePool& sites, SampleGrid samples) : grid(samples), nursery_(sites) {}

    void draw(const Stamp& stamp, Pos foot) override
    {
        const auto first = [&](int offset) { return std::max(((offset - stamp.radius - 1) >> grid.shift) + 1, 0); };
        const auto last = [&](int offset) {
            return std::min((offset + stamp.radius) >> grid.shift, SampleGrid::side - 1);
        };
        const int x = foot.x - grid.x;
        const int z = foot.z - grid.z;
        for (const Pos sample : Box({first(x), 0, first(z)}, {last(x), 0, last(z)})) {
            const StampColumn& part = stamp.at((sample.x << grid.shift) - x, (sample.z << grid.shift) - z);
            StampColumn& column = columns[sample.x + SampleGrid::side * sample.z];
            column.leaves.cover(part.leaves, foot.y);
            column.body.cover(part.body, foot.y);
        }
    }

    Site& nursery() override { return nursery_.site(); }

    const SampleGrid grid;
    std::array<StampColumn, SampleGrid::area> columns{};

private:
    SitePool::Loan nursery_;
};

} // namespace terrane::worldgen::features
