#include "formats/images/geotiff.hpp"

#include "formats/images/gdal_xml.hpp"
#include "formats/images/gis_text.hpp"

#include <cmath>
#include <map>

namespace terrane {
namespace {

constexpr std::uint32_t pixelScaleTag = 33550;
constexpr std::uint32_t tiepointTag = 33922;
constexpr std::uint32_t transformationTag = 34264;
constexpr std::uint32_t geoKeysTag = 34735;

enum class GeoKey : std::uint16_t {
    ModelType = 1024,
    GeographicSystem = 2048,
    ProjectedSystem = 3072,
    LinearUnit = 3076,
    VerticalSystem = 4096,
    VerticalUnit = 4099
};
/// A key that is missing reads as 0, which GeoTIFF calls undefined.
using GeoKeys = std::map<GeoKey, int>;

/// After a header, each key is four numbers: its id, the tag that holds its value or else 0, a count and the value.
GeoKeys geoKeysOf(const TiffFile& tiff)
{
    GeoKeys keys;
    const std::span<const std::uint16_t> stored = tiff.shorts(geoKeysTag);
    for (std::size_t at = 4; at + 4 <= stored.size(); at += 4)
        if (stored[at + 1] == 0)
            keys[static_cast<GeoKey>(stored[at])] = stored[at + 3];
    return keys;
}

/// Takes the EPSG code of a unit, or of one of the American height systems that imply it.
std::optional<double> metresOfEpsgCode(int code)
{
    if (code == 9002 || code == 8228)
        return metresPerFoot;
    if (code == 9003 || code == 6360 || code == 5702)
        return metresPerSurveyFoot;
    return std::nullopt;
}

std::optional<MapUnit> mapUnitOf(GeoKeys& keys)
{
    constexpr int projected = 1;
    constexpr int geographic = 2;
    const int model = keys[GeoKey::ModelType];
    if (model == projected || (model != geographic && keys[GeoKey::ProjectedSystem] != 0))
        return MapUnit{false, metresOfEpsgCode(keys[GeoKey::LinearUnit]).value_or(1)};
    if (model == geographic || keys[GeoKey::GeographicSystem] != 0)
        return MapUnit{true};
    return std::nullopt;
}

std::optional<GeoTransform> transformOf(const TiffFile& tiff)
{
    if (const auto scale = tiff.doubles(pixelScaleTag); scale.size() >= 2 && scale[0] != 0 && scale[1] != 0) {
        GeoTransform transform{scale[0], -std::abs(scale[1])};
        if (const auto tie = tiff.doubles(tiepointTag); tie.size() >= 6) {
            transform.east = tie[3] - tie[0] * transform.eastPerColumn;
            transform.north = tie[4] - tie[1] * transform.northPerRow;
        }
        return transform;
    }
    if (const auto matrix = tiff.doubles(transformationTag); matrix.size() == 16)
        return GeoTransform{matrix[0], matrix[5], matrix[3], matrix[7], matrix[1], matrix[4]};
    return std::nullopt;
}

} // namespace

RasterTags geoTagsOf(const TiffFile& tiff)
{
    // GDAL reads the samples of a file whose metadata it cannot parse.
    RasterTags tags =
        attempt([&] { return parseGdalMetadata(tiff.text(TIFFTAG_GDAL_METADATA)); }).value_or(RasterTags());
    GeoKeys keys = geoKeysOf(tiff);
    RasterTags standard{.noData = parseGisNumber(tiff.text(TIFFTAG_GDAL_NODATA)),
                        .metresPerHeightUnit = metresOfEpsgCode(
                            keys[keys[GeoKey::VerticalUnit] != 0 ? GeoKey::VerticalUnit : GeoKey::VerticalSystem]),
                        .transform = transformOf(tiff),
                        .mapUnit = mapUnitOf(keys)};
    // The third pixel scale counts only in a file that has a system of heights.
    const auto scale = tiff.doubles(pixelScaleTag);
    const auto tie = tiff.doubles(tiepointTag);
    if (keys[GeoKey::VerticalSystem] + keys[GeoKey::VerticalUnit] != 0 && scale.size() >= 3 && scale[2] != 0 &&
        tie.size() >= 6)
        standard.scaling = {scale[2], tie[5] - tie[2] * scale[2]};
    tags.completeFrom(standard);
    return tags;
}

std::optional<std::string> rowOrderHintOf(const TiffFile& tiff)
{
    if (const auto scale = tiff.doubles(pixelScaleTag); scale.size() >= 2 && scale[1] < 0)
        return "its negative pixel scale";
    const auto orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
    if (orientation > ORIENTATION_TOPLEFT)
        return "its Orientation tag";
    return std::nullopt;
}

} // namespace terrane
