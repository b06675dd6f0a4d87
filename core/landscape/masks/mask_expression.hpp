#pragma once

#include "landscape/masks/mask_term.hpp"
#include "landscape/masks/sites.hpp"

namespace terrane {

/// Gives each site a weight from 0 to 1.
using Weigher = std::function<std::vector<float>(Sites&)>;

/// A mask such as `slope > 40 and not biome(desert)`. It is immutable.
class MaskExpression {
public:
    /// Throws a message that points at the mistake. The files are not read until they are used.
    MaskExpression(std::string_view text, const FindFile& findFile, const IsOwnBlock& isOwn = anyBlock);

    /// `painted` gives the term of that name.
    std::vector<float> weights(Sites& sites, const Weigher& painted) const;
    /// Returns false only if the mask is 0 all over an area, whatever the land.
    bool mayHoldIn(const Area& area, bool hasPaint) const;

    bool uses(MaskTerm::Kind kind) const { return std::ranges::contains(terms_, kind, &MaskTerm::kind); }
    /// Returns whether it depends on more than a site's x and z.
    bool readsLand() const;
    /// Returns how far away it looks for water, in metres.
    int waterReach() const;
    /// Throws if it names a biome that is not among these.
    void checkBiomes(std::span<const Biome> biomes) const;

private:
    std::vector<MaskTerm> terms_;
};

} // namespace terrane
