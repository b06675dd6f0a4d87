#pragma once

#include "edit/edit.hpp"

namespace terrane {

/// A landscape stroke as it is drawn, before the land has been asked what smoothing or levelling comes to.
struct Sweep {
    LandStroke stroke;
    /// Flattens to the ground where it starts, whatever its amount.
    bool levelsAtStart = false;

    bool operator==(const Sweep&) const = default;
};

/// One undo step. An empty layer name means the top visible landscape layer, which is added if there is none at all.
Result<Change> applySweep(const EditContext& context, const Sweep& sweep, std::string_view layerName = {});

// The landscape as it would be after a change that is not stored. These abort if it would be refused.
std::shared_ptr<const Landscape> withSweep(const EditContext& context, const Sweep& sweep, std::string_view layerName);
std::shared_ptr<const Landscape> withStrength(const Landscape& landscape, LayerId layer, int percent);

} // namespace terrane
