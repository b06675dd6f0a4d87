#pragma once

#include "lod/far_landscape.hpp"
#include "mesh/quad.hpp"

namespace terrane {

/// Sees a coarse region as one surface that runs through the heights of its cells, so that far slopes keep their ridge
/// lines. A cell's height lies at its north-western corner, where it was sampled. Cells with edits or with floating
/// land are no part of the surface, and stay boxes.
class FarSlopes {
public:
    /// Finer levels hold real trees, and their boxes are small.
    static constexpr int finestLevel = 3;

    explicit FarSlopes(const FarLandscape& landscape);

    /// The heights of a cell's corners, which are numbered as those of a quad that faces up.
    using Corners = std::array<int, 4>;

    struct Cell {
        Corners heights;
        const FarLayer* top;
        /// This is the water at any of the corners, or null.
        const FarLayer* water;
        bool isSubmerged;
        Colour colour;
        glm::vec3 normal;
    };

    /// Any place may be asked about, and those outside the region are not.
    bool isSloped(glm::ivec2 cell) const;
    /// The cell must be sloped.
    Cell at(glm::ivec2 cell) const;

private:
    struct Sample {
        /// It is null if nothing stands on the world's floor here.
        const FarLayer* top = nullptr;
        const FarLayer* water = nullptr;
        int height = 0;
        bool isPlain = false;
    };

    static constexpr int side = regionSide + 1;

    Sample sampleOf(glm::ivec2 cell) const;
    std::array<const Sample*, 4> cornersOf(glm::ivec2 cell) const;

    const FarLandscape& landscape_;
    std::vector<Sample> samples_;
    std::vector<bool> isSloped_;
};

} // namespace terrane
