#pragma once

#include "generator.h"

#include <span>
#include <vector>

namespace terrane::sdk {

/// Some of the voxels above each of a list of places, as runs from the bottom up.
class VoxelMask {
public:
    /// No world reaches this far up or down.
    static constexpr int beyondWorld = 4096;

    /// Both ends are included.
    struct Run {
        int low, high;
    };

    std::size_t places() const { return starts_.size() - 1; }
    std::span<const Run> runs(std::size_t place) const
    {
        return std::span(runs_).subspan(starts_[place], starts_[place + 1] - starts_[place]);
    }
    /// Returns the y of a place's highest voxel, or TERRANE_NO_LEVEL.
    int top(std::size_t place) const { return runs(place).empty() ? TERRANE_NO_LEVEL : runs(place).back().high; }

    /// Returns the top voxels of every run, such as the soil on each ledge.
    VoxelMask skin(int depth) const
    {
        VoxelMask thin;
        for (std::size_t place = 0; place < places(); ++place) {
            for (const Run run : runs(place))
                if (depth > 0)
                    thin.add(depth > run.high - run.low ? run.low : run.high - depth + 1, run.high);
            thin.endPlace();
        }
        return thin;
    }

    /// Adds voxels to the next place, above all that it has so far.
    void add(int low, int high)
    {
        if (low > high)
            return;
        if (runs_.size() > starts_.back() && runs_.back().high + 1 == low)
            runs_.back().high = high;
        else
            runs_.push_back({low, high});
    }
    void endPlace() { starts_.push_back(runs_.size()); }

private:
    std::vector<Run> runs_;
    std::vector<std::size_t> starts_{0};
};

} // namespace terrane::sdk
