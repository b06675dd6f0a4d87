#pragma once

// Each file format's decoder returns samples as they are stored, and `Elevation::read` applies the tags.

#include "formats/images/elevation.hpp"
#include "formats/images/samples.hpp"

namespace terrane {

/// Places the grid on a map, as GDAL's affine transform does.
struct GeoTransform {
    double eastPerColumn = 1, northPerRow = -1;
    /// These are the map coordinates of the outer corner of the first pixel.
    double east = 0, north = 0;
    /// These are 0 unless the grid is rotated.
    double eastPerRow = 0, northPerColumn = 0;
};

struct MapUnit {
    bool isDegree = false;
    double metres = 1;
};

/// A height is `sample * scale + offset`.
struct Scaling {
    double scale = 1, offset = 0;
};

/// The metadata that a file or its side files give for its samples.
struct RasterTags {
    std::optional<double> noData{};
    std::optional<Scaling> scaling{};
    std::optional<double> metresPerHeightUnit{};
    std::optional<GeoTransform> transform{};
    std::optional<MapUnit> mapUnit{};

    /// Copies from `other` each tag that is missing here.
    void completeFrom(const RasterTags& other);
};

struct Raster {
    Elevation image;
    RasterTags tags;
    /// Names a tag that suggests reversed rows. It becomes a warning unless the user has set the row order.
    std::optional<std::string> rowOrderHint;
};

/// Tells a decoder how to turn a pixel into one sample.
struct Decoding {
    enum class Voids : std::uint8_t { None, NoData, NoDataAndTransparency };

    ElevationOptions::Encoding encoding = ElevationOptions::Encoding::Auto;
    Voids voids = Voids::NoDataAndTransparency;
    /// Overrides the file's no-data value.
    std::optional<double> noData{};

    /// Returns the stored value that marks a void, or NaN, which equals nothing.
    float voidMark(std::optional<double> ofFile) const;
};

/// Describes where the first band lies in a raw file.
struct RawLayout {
    SampleType type;
    std::size_t width = 0, height = 0;
    std::size_t skippedBytes = 0;
    /// These are the strides from one pixel to the next, and from one row to the next.
    std::size_t samplesPerPixel = 1, bytesPerRow = width * type.bits / 8;
};

bool isPng(std::string_view start);
bool isTiff(std::string_view start);
bool isAsciiGrid(std::string_view start);

Raster decodePng(const std::filesystem::path& file, const Decoding& decoding);
Raster decodeTiff(const std::filesystem::path& file, const Decoding& decoding);
Raster decodeAsciiGrid(const std::filesystem::path& file, const Decoding& decoding);
Elevation decodeRaw(std::string_view bytes, const RawLayout& layout, float voidMark);
/// Makes a void of each sample where the TIFF file `mask` is 0.
void applyMaskFile(const std::filesystem::path& mask, Elevation& image);

} // namespace terrane
