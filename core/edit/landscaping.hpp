#pragma once

#include "edit/edit.hpp"

namespace terrane {

/// Holds a landscape stroke as drawn, before its smoothing or flattening heights are read from the land.
struct Sweep {
    LandStroke stroke;
    /// If set, the stroke flattens to the ground at its start, and ignores its amount.
    bool levelsAtStart = false;

    bool operator==(const Sweep&) const = default;
};

/// Makes one undo step. An empty layer name means the top visible landscape layer, which is added if none exists.
Result<Change> applySweep(const EditContext& context, const Sweep& sweep, std::string_view layerName = {});

// These preview the landscape after a change, without storing it. They throw if the change would be refused.
std::shared_ptr<const Landscape> withSweep(const EditContext& context, const Sweep& sweep, std::string_view layerName);
std::shared_ptr<const Landscape> withStrength(const Landscape& landscape, LayerId layer, int percent);

} // namespace terrane
