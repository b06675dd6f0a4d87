#pragma once

#include "generate/generator.hpp"

namespace terrane {

/// Tells where the land differs between two landscapes under one generator, and where the edits on it may.
class LandscapeChange {
public:
    /// `strokes` is the area in which the two landscapes differ.
    LandscapeChange(const Generator& before, const Generator& after, const Area& strokes);

    /// Returns the areas in which a block may differ, as small as a limited search finds them. They may reach beyond
    /// the world.
    std::vector<Area> areas() const;
    bool reshapes(const Area& area, int step = 1) const;
    /// Returns whether a piece may have moved in an area, or the mask of a voxel layer may hold elsewhere.
    bool affectsEditsIn(const Area& area, int step = 1) const;

private:
    Area tilesNear(const Area& area) const { return area.grownBy(after_.guideReach().value_or(0) + chunkSide); }

    const Generator &before_, &after_;
    Area reach_;
    AreaIndex moved_;
};

} // namespace terrane
