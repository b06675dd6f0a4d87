#pragma once

// These functions read the first band's tags from GDAL's two kinds of XML, and throw on malformed XML.

#include "formats/images/raster.hpp"

namespace terrane {

/// Parses a TIFF's GDAL_METADATA tag.
RasterTags parseGdalMetadata(std::string_view xml);
/// Parses an .aux.xml file.
RasterTags parseAuxXml(std::string_view xml);

} // namespace terrane
