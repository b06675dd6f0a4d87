#pragma once

#include "datapack/density/bounds.hpp"
#include "datapack/terrain/terrain.hpp"

#include <boost/container/small_vector.hpp>

namespace terrane::worldgen {

/// Finds the rock that the open air sees, for 8 × 8 columns of the far view. It steps down from where bounds say the
/// sky ends, a cell at a time, and stops once it is in rock below the rough surface. One thread at a time may use it.
class FarShaper {
public:
    struct Shape {
        /// These run from the top down.
        boost::container::small_vector<RockRun, 2> runs;
        /// Without a rough surface, this is the bottom of the world, and the rules that need one do not apply.
        int roughSurface = 0;
        bool hasRoughSurface = true;
        BiomeId biome = 0;
    };

    FarShaper(const Terrain& terrain, Stopwatch* const& stopwatch);
    FarShaper(const FarShaper&) = delete;
    FarShaper& operator=(const FarShaper&) = delete;

    /// x and z are the first column's place. Column (i, j) is in lane i + 8 j.
    void shape(int x, int z, int step, Lanes<Shape>& shapes);

private:
    /// Holds an interpolated node at the top and the bottom of each column's cell.
    struct Slot {
        NodeId node;
        Lanes<float> upper{}, lower{};
    };

    void moveTo(int x, int z, int step);
    Lanes<int> findSky(const Lanes<int>& rough);
    /// Moves to the cells with these bottoms, and returns the columns that are solid there.
    LaneMask descendTo(const Lanes<int>& bottoms, LaneMask wanted);
    /// Adds the runs that start or end in the cells, given which columns are solid at their tops and bottoms.
    void findRuns(LaneMask wanted, LaneMask solidAbove, LaneMask solidBelow, Lanes<Shape>& shapes);
    void march(Lanes<int> heights, LaneMask hasFloor, Lanes<Shape>& shapes);
    Evaluator<float>& columns() { return isBetweenCorners_ ? between_ : corners_; }
    NodeId density() const { return isBetweenCorners_ ? terrain_.router.density : terrain_.router.densityOnGrid; }

    const Terrain& terrain_;
    Stopwatch* const& stopwatch_;
    int cellWidth_, cellHeight_;
    std::vector<Slot> slots_;
    /// Columns that are closer together than cells are wide lie between corners, and have an evaluator of their own.
    Evaluator<float> corners_, between_;
    Bounds<float> bounds_{corners_, Bounds<float>::Extent::Column};
    bool isBetweenCorners_ = false;
    /// These give each such column's north-western corner, and its place in its cell.
    int cornersAcross_ = 0;
    Lanes<int> firstCorners_{};
    Lanes<float> sharesX_{}, sharesZ_{};
    Lanes<int> bottoms_{};
};

} // namespace terrane::worldgen
