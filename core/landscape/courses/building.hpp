#pragma once

#include "landscape/route.hpp"

namespace terrane {

/// What a path writes its blocks with.
struct Building {
    TileEditor& tile;
    /// Reads the land as it is without any path's blocks.
    LandReader& land;
    /// Says where the layer's mask holds.
    const Weigher& where;
    /// Says the same for each pillar of the tile.
    std::vector<bool> allowed;

    /// Calls `visit(pillar, nearness)` for the allowed pillars within `margin` of a path's edge.
    void forEachOn(const LaidCourse& laid, float margin, const auto& visit)
    {
        const std::vector<Nearness> nearest = laid.nearestOn(tile.request().lattice(), margin);
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            if (nearest[pillar].gap < margin && allowed[pillar])
                visit(pillar, nearest[pillar]);
    }

    /// Draws a path's objects. `footingOf` is given the spot under one and the path's level, and returns the y to
    /// stand it on.
    void repeatObjects(const LaidCourse& laid, int (*footingOf)(const Spot&, int level));
};

/// Appends the settings that every path has.
SettingSpecs withPathSettings(SettingSpecs own);

} // namespace terrane
