#include "formats/images/unsupported_formats.hpp"

#include "base/text.hpp"
#include "formats/images/gis_text.hpp"
#include "formats/images/raw.hpp"

#include <array>

namespace terrane {
namespace {

using namespace std::string_view_literals;

struct UnsupportedFormat {
    std::string_view name, advice;
    /// Holds the bytes expected at `offset`, or else an extension, which starts with a dot.
    std::string_view signature;
    std::size_t offset = 0;
};

constexpr std::string_view resave = "save it as a PNG or a TIFF";
constexpr std::string_view translate = "convert it to a GeoTIFF, for example with gdal_translate";
constexpr std::string_view makeGrid = "make a GeoTIFF of its ground, for example with PDAL or QGIS";
constexpr std::string_view unpackIt = "unpack it, and choose the heightmap in it";
constexpr std::string_view chooseRaster = "choose the heightmap that it belongs to";
constexpr std::string_view downloadIt = "download the heightmap itself";

constexpr auto unsupportedImages = std::to_array<UnsupportedFormat>({
    {"a JPEG picture", resave, "\xff\xd8\xff"},
    {"a GIF picture", resave, "GIF8"},
    {"a WebP picture", resave, "WEBPVP8", 8},
    {"an OpenEXR picture", "save it as a TIFF of floats or a 16-bit PNG", "v/1\x01"},
    {"a JPEG 2000 picture", translate, "jP  \r\n", 4},
    {"a JPEG 2000 picture", translate, "\xff\x4f\xff\x51"},
    {"a JPEG XL picture", resave, "JXL \r\n", 4},
    {"an AVIF picture", resave, "ftypavi", 4},
    {"a HEIF picture", resave, "ftyphei", 4},
    {"a HEIF picture", resave, "ftypmif1", 4},
    {"a Photoshop document", resave, "8BPS"},
    {"a GIMP document", resave, "gimp xcf"},
    {"a DDS texture", resave, "DDS |"},
    {"a KTX texture", resave, "\xabKTX"},
    {"a QOI picture", resave, "qoif"},
    {"a Radiance HDR picture", resave, "#?RADIANCE"},
    {"a Radiance HDR picture", resave, "#?RGBE"},
    {"a FITS picture", translate, "SIMPLE  ="},
    {"a BMP picture", resave, "BM"},
    {"a JPEG XL picture", resave, "\xff\x0a"},
    {"a PGM picture", resave, "P2\n"},
    {"a PGM picture", resave, "P5\n"},
    {"a PPM picture", resave, "P6\n"},
    {"a PFM picture", resave, "Pf\n"},
    {"a PFM picture", resave, "PF\n"},
    {"a netCDF file", translate, "CDF\x01"},
    {"a netCDF file", translate, "CDF\x02"},
    {"a netCDF file", translate, "CDF\x05"},
    {"an HDF5 or netCDF-4 file", translate, "\x89HDF"},
    {"an HDF4 file", translate, "\x0e\x03\x13\x01"},
    {"a GRIB file", translate, "GRIB"},
    {"a DTED tile", translate, "UHL1"},
    {"an Erdas Imagine raster", translate, "EHFA_HEADER"},
    {"a Terragen terrain", translate, "TERRAGENTERRAIN"},
    {"a VTP binary terrain", translate, "binterr"},
    {"an HF2 heightfield", translate, "HF2\0"sv},
    {"a Surfer grid", translate, "DSAA"},
    {"a Surfer grid", translate, "DSBB"},
    {"a Surfer grid", translate, "DSRB"},
    {"a GRASS ASCII grid", translate, "north:"},
    {"a GDAL virtual raster", translate, "<VRTDataset"},
    {"a MrSID picture", translate, "msid"},
    {"a LERC tile", translate, "Lerc2 "},
    {"a PDS picture", translate, "PDS_VERSION_ID"},
    {"a GeoPackage", translate, "GPKG", 68},
    {"a PMTiles archive", translate, "PMTiles"},
    {"a LAS or LAZ point cloud", makeGrid, "LASF"},
    {"an E57 point cloud", makeGrid, "ASTM-E57"},
    {"a TGA picture", resave, ".tga"},
    {"a PGM picture", resave, ".pgm"},
    {"a PPM picture", resave, ".ppm"},
    {"an SVG drawing", resave, ".svg"},
    {"an ECW picture", translate, ".ecw"},
    {"a USGS DEM", translate, ".dem"},
    {"an ArcInfo binary grid", translate, ".adf"},
    {"a SAGA grid", translate, ".sdat"},
    {"an MBTiles database", translate, ".mbtiles"},
    {"a list of XYZ points", translate, ".xyz"},
    {"a header", chooseRaster, ".hdr"},
    {"a projection file", chooseRaster, ".prj"},
    {"a world file", chooseRaster, ".tfw"},
    {"a world file", chooseRaster, ".pgw"},
    {"a world file", chooseRaster, ".wld"},
    {"a GDAL side file", chooseRaster, "<PAMDataset"},
});

constexpr auto unsupportedContainers = std::to_array<UnsupportedFormat>({
    {"a zip archive", unpackIt, "PK\3\4"},
    {"a gzip archive", unpackIt, "\x1f\x8b\x08"},
    {"a 7-Zip archive", unpackIt, "7z\xbc\xaf"},
    {"a RAR archive", unpackIt, "Rar!"},
    {"an xz archive", unpackIt, "\xfd\x37zXZ"},
    {"a bzip2 archive", unpackIt, "1AY&SY", 4},
    {"a Zstandard archive", unpackIt, "\x28\xb5\x2f\xfd"},
    {"a tar archive", unpackIt, "ustar", 257},
    {"an SQLite database", translate, "SQLite format 3"},
    {"a PDF document", resave, "%PDF-"},
    {"a shapefile", makeGrid, ".shp"},
    {"a Git LFS pointer", downloadIt, "version https://git-lfs"},
    {"a web page", downloadIt, "<!DOCTYPE html"},
    {"a web page", downloadIt, "<!doctype html"},
    {"a web page", downloadIt, "<html"},
});

std::optional<std::string> describeMatch(std::span<const UnsupportedFormat> formats, const std::filesystem::path& file,
                                         std::string_view start)
{
    const std::string extension = lowered(file.extension().string());
    for (const UnsupportedFormat& format : formats) {
        // Raw samples can match a two-byte signature by chance, or a three-byte one that ends a line.
        const bool isWeak =
            format.signature.size() < 3 || (format.signature.size() == 3 && format.signature.ends_with('\n'));
        if (isWeak && hasRawExtension(file))
            continue;
        if (format.signature.starts_with('.')
                ? extension == format.signature
                : start.substr(std::min(format.offset, start.size())).starts_with(format.signature))
            return std::format("it is {}, which is not read{}; {}", format.name,
                               format.advice == chooseRaster ? " by itself" : "", format.advice);
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> describeUnsupportedImage(const std::filesystem::path& file, std::string_view start)
{
    return describeMatch(unsupportedImages, file, start);
}

std::optional<std::string> describeUnsupportedContainer(const std::filesystem::path& file, std::string_view start)
{
    if (std::optional<std::string> known = describeMatch(unsupportedContainers, file, start))
        return known;
    const auto isText = [](char letter) { return (letter >= ' ' && letter <= '~') || "\t\r\n"sv.contains(letter); };
    if (hasRawExtension(file) || !start.contains('\n') || !std::ranges::all_of(toUtf8(std::string(start)), isText))
        return std::nullopt;
    return std::format("it is text, but no ESRI ASCII grid, which starts with ncols and nrows; {}", translate);
}

} // namespace terrane
