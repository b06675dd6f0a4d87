#pragma once

#include "formats/images/raster.hpp"
#include "formats/images/tiff_file.hpp"

namespace terrane {

/// Reads the GeoTIFF tags and GDAL's own, for the first band.
RasterTags geoTagsOf(const TiffFile& tiff);
/// Describes a tag that would flip the picture if GDAL did not ignore it.
std::optional<std::string> rowOrderHintOf(const TiffFile& tiff);

} // namespace terrane
