#pragma once

#include "generate/generator.hpp"
#include "lod/edit_summaries.hpp"

namespace terrane {

/// One layer of a far cell, as it is drawn.
struct FarLayer {
    /// `top` is just above it.
    int top, bottom;
    Colour topColour, sideColour;
    /// The daylight just above it.
    std::uint8_t sky;
    bool water, vegetation, glows;
};

/// A region as it is seen: its source, with its woods grown and its edits laid over it. Nothing shows above
/// the ceiling.
class FarLandscape {
public:
    FarLandscape(const LodSource& source, RegionPos region, const Generator& generator,
                 const std::map<int, CellEdit>& edits, std::optional<int> ceiling = {}, bool showsBiomes = false);

    RegionPos region() const { return region_; }
    int floor() const { return floor_; }
    /// From the top down.
    std::span<const FarLayer> at(int x, int z) const
    {
        const int cell = x + regionSide * z;
        return std::span(layers_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
    }

private:
    RegionPos region_;
    int floor_;
    std::vector<FarLayer> layers_;
    std::vector<std::uint32_t> starts_{0};
};

/// `share` of the way from one to the other, near enough in linear light.
Colour blend(Colour from, Colour to, float share);

} // namespace terrane
