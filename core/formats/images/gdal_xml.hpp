#pragma once

// GDAL's two kinds of XML. Both functions read the first band's tags, and abort on text that is no XML.

#include "formats/images/raster.hpp"

namespace terrane {

/// Parses a TIFF's GDAL_METADATA tag.
RasterTags parseGdalMetadata(std::string_view xml);
/// Parses an .aux.xml file.
RasterTags parseAuxXml(std::string_view xml);

} // namespace terrane
