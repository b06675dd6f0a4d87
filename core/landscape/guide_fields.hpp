#pragma once

#include "landscape/landscape.hpp"
#include "landscape/relief.hpp"

namespace terrane {

/// Gives strokes what they read of the land.
struct StrokeInputs {
    std::function<LandReader(const Stage&)> reader;
    /// Takes a position in the landscape's strokes.
    std::function<std::shared_ptr<const ResolvedStroke>(std::size_t)> resolved;
};

/// Works out the masks, the images and the reliefs of a landscape's guides on a lattice, and adds them as fields.
void addFields(Guides& guides, const Landscape& landscape, const Lattice& window, const StrokeInputs& inputs);

} // namespace terrane
