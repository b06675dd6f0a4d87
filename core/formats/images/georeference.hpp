#pragma once

#include "formats/images/raster.hpp"

namespace terrane {

/// Turns a raster so that north is up and west is left, and gives it the shape and size of its pixels.
void applyGeoreference(Raster& raster, const ElevationOptions& options);

} // namespace terrane
