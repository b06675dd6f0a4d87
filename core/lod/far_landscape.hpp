#pragma once

#include "generate/generator.hpp"
#include "landscape/section_line.hpp"
#include "lod/edit_summaries.hpp"

namespace terrane {

/// One layer of a far cell, as it is drawn.
struct FarLayer {
    /// `top` is exclusive, and `bottom` inclusive.
    int top, bottom;
    Colour topColour, sideColour;
    /// This is the sky light just above the layer.
    std::uint8_t sky;
    bool water, vegetation, glows;
};

/// How a region is shown, if not whole and in the colours of its blocks.
struct FarLook {
    std::optional<int> ceiling{};
    std::optional<SectionLine> cut{};
    bool showsBiomes = false;
    /// Holds a colour for each cell, or none.
    std::vector<Colour> colours{};
    /// Their textures give the colours. They are null for the built-in ones.
    std::shared_ptr<const BlockModels> models{};
};

/// A region ready to draw: its source plus canopy and edits.
class FarLandscape {
public:
    FarLandscape(const LodSource& source, RegionPos region, const Generator& generator,
                 const std::map<int, CellEdit>& edits, const FarLook& look = {});

    RegionPos region() const { return region_; }
    int floor() const { return floor_; }
    /// Returns a cell's layers, from the top down.
    std::span<const FarLayer> at(int x, int z) const
    {
        const int cell = x + regionSide * z;
        return std::span(layers_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
    }

    /// Returns the height of an edited cell's generated ground, as a layer's top. Returns nothing for any other cell.
    std::optional<int> groundUnderEdits(int x, int z) const
    {
        const auto found = editedGrounds_.find(x + regionSide * z);
        return found == editedGrounds_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::map<int, int> editedGrounds_;
    RegionPos region_;
    int floor_;
    std::vector<FarLayer> layers_;
    std::vector<std::uint32_t> starts_{0};
};

/// Interpolates two colours in approximately linear light. `share` runs from 0 to 1.
Colour blend(Colour from, Colour to, float share);

} // namespace terrane
