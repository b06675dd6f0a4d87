#pragma once

#include "landscape/landscape.hpp"
#include "landscape/route.hpp"

namespace terrane {

/// Applies a landscape's covers, paths and scatters to one area, in that order.
class Finisher {
public:
    /// Objects are drawn one by one up to this step, and as a canopy past it.
    static constexpr int widestStepWithObjects = 4;

    Finisher(const Landscape& landscape, const Area& area, int step);

    /// Returns true if no cover or scatter can reach the area.
    bool empty() const { return layers_.empty(); }
    /// Returns the area whose land the result depends on.
    Area reach() const;
    int waterReach() const { return waterReach_; }
    /// Hashes all but the land and the paths that the result depends on.
    std::uint64_t digest() const;

    bool replacesTrees() const;
    /// Returns how far the generator's trees are replaced at each site.
    std::vector<float> clearing(Sites& sites) const;
    /// With `clearsTrees`, the generator was not asked to leave out the trees that are replaced.
    void apply(TileEditor& tile, LandReader& land, std::span<const LaidCourse> paths, bool clearsTrees) const;

private:
    /// Returns the mask of one of `layers_`. It first shows other sites than `coated` the covers beneath that layer.
    Weigher maskOf(std::size_t position, const Sites* coated) const;
    void clearTrees(Finishing& finishing, bool clearsTrees) const;
    void buildPaths(Finishing& finishing, std::span<const LaidCourse> paths) const;

    const Landscape& landscape_;
    Area area_;
    int step_, objectReach_;
    /// The covers come before the scatters.
    std::vector<const Landscape::Layer*> layers_;
    int waterReach_ = 0;
};

} // namespace terrane
