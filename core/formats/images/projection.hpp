#pragma once

#include "formats/images/raster.hpp"

namespace terrane {

/// Reads the units of a coordinate system, from WKT, a PROJ string or ArcInfo's older keywords.
RasterTags parseProjection(std::string_view text);
/// Parses the six numbers of a world file; throws if it has fewer.
GeoTransform parseWorldFile(std::string_view text);

} // namespace terrane
