#pragma once

#include "landscape/fixed_blocks.hpp"
#include "landscape/masks/mask_expression.hpp"
#include "landscape/pieces.hpp"

namespace terrane {

/// What a layer finishes one tile with.
struct Finishing {
    TileEditor& tile;
    /// Reads the land as it is before any finish.
    LandReader& land;
    /// These are the tile's own columns, indexed by pillar.
    Sites& columns;
    const Pieces& pieces;
    const FixedBlocks& fixedBlocks;
};

/// What a cover or a scatter layer does to the land once it has its shape. It is immutable.
class Finish {
public:
    /// An object looks for buildings this far past its own blocks.
    static constexpr int objectMargin = 2;

    virtual ~Finish() = default;

    /// Finishes that stand on the land come after the paths, and the others before them.
    virtual bool standsOnLand() const { return false; }
    /// Returns how far from a place that its mask allows it can write.
    virtual int reach() const { return 0; }
    /// The generator's trees are removed wherever its mask holds.
    virtual bool replacesTrees() const { return false; }

    /// Gives sites the top blocks that `apply` would leave there.
    virtual void coat(Sites& /*sites*/, const Weigher& /*where*/) const {}
    /// Returns the ground that its objects stand on, for those whose feet lie in an area.
    virtual std::vector<Area> feetIn(const Area& /*area*/, Finishing& /*finishing*/, const Weigher& /*where*/) const
    {
        return {};
    }
    /// `taken` returns the feet of the lower layers' objects that may touch an area.
    virtual void apply(Finishing& finishing, const Weigher& where,
                       const std::function<std::vector<Area>(const Area&)>& taken) const = 0;
};

} // namespace terrane
