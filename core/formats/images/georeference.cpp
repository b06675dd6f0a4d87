#include "formats/images/georeference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace terrane {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;
/// This assumes a sphere of the Earth's mean radius.
constexpr double metresPerDegree = 6'371'008.8 * radiansPerDegree;

/// Uses a Taylor series, since the land must be the same with every C library. It is valid up to 90 degrees.
double cosineOfDegrees(double degrees)
{
    const double radians = degrees * radiansPerDegree;
    double sum = 1;
    for (int power = 20; power > 0; power -= 2)
        sum = 1 - sum * radians * radians / (power * (power - 1));
    return sum;
}

void measurePixels(Elevation& image, const GeoTransform& map, std::optional<MapUnit> unit, bool warns)
{
    const double latitude = map.north + (map.northPerRow * image.height + map.northPerColumn * image.width) / 2;
    const bool mayBeDegrees = std::abs(latitude) < 90;
    const bool inDegrees = unit && unit->isDegree && mayBeDegrees;
    const auto aspectAndWidth = [&](double eastward) {
        const auto length = [&](double east, double north) {
            return std::sqrt(east * eastward * east * eastward + north * north);
        };
        const double across = length(map.eastPerColumn, map.northPerColumn);
        return std::pair(across / length(map.eastPerRow, map.northPerRow), across);
    };
    const auto [aspect, across] = aspectAndWidth(inDegrees ? cosineOfDegrees(latitude) : 1);
    // Sizes that differ only by rounding should not stretch the land by a voxel.
    image.pixelAspect = std::abs(aspect - 1) < 1e-4 ? 1 : aspect;

    if (!unit && mayBeDegrees && std::abs(map.east) <= 360 && across < 0.05) {
        if (warns && std::abs(latitude) > 8)
            image.warnings.push_back(std::format("it has no projection, and its pixel size may be in degrees; if so, "
                                                 "set aspect={:.3f}, and otherwise aspect={:.3g}",
                                                 aspectAndWidth(cosineOfDegrees(latitude)).first, aspect));
    } else if (inDegrees || !unit || !unit->isDegree) {
        image.pixelWidthInMetres = across * (inDegrees ? metresPerDegree : unit.value_or(MapUnit()).metres);
    }
}

void flip(Elevation& image, bool rows, bool columns)
{
    const auto rowAt = [&](std::size_t z) { return std::span(image.samples).subspan(z * image.width, image.width); };
    for (int z = 0; rows && z < image.height / 2; ++z)
        std::ranges::swap_ranges(rowAt(z), rowAt(image.height - 1 - z));
    for (int z = 0; columns && z < image.height; ++z)
        std::ranges::reverse(rowAt(z));
}

} // namespace

void applyGeoreference(Raster& raster, const ElevationOptions& options)
{
    Elevation& image = raster.image;
    bool flipsRows = false;
    bool flipsColumns = false;
    if (const std::optional<GeoTransform>& map = raster.tags.transform) {
        const double area = map->eastPerColumn * map->northPerRow - map->eastPerRow * map->northPerColumn;
        if (std::isnormal(area)) {
            // A rotated grid keeps its rotation, but is never left mirrored.
            flipsColumns = map->eastPerColumn < 0;
            flipsRows = (area > 0) != flipsColumns;
            measurePixels(image, *map, raster.tags.mapUnit, options.aspect == 0);
        }
    }
    if (options.rows != ElevationOptions::Rows::Auto)
        flipsRows = options.rows == ElevationOptions::Rows::SouthFirst;
    else if (raster.rowOrderHint && !flipsRows)
        image.warnings.push_back(std::format("{} is ignored, as in GDAL, so its first row is the northern one; set "
                                             "rows=south-first to turn it over, or rows=north-first to keep it so",
                                             *raster.rowOrderHint));
    flip(image, flipsRows, flipsColumns);

    if (options.aspect > 0)
        image.pixelAspect = options.aspect;
    if (std::isnan(image.pixelAspect) ||
        std::max(image.pixelAspect, 1 / image.pixelAspect) > ElevationOptions::maxAspect)
        throwError(ErrorCode::TooLarge,
                   "its pixels are {:.3g} times as wide as long, and the limit is {} either way; set aspect",
                   image.pixelAspect, ElevationOptions::maxAspect);
}

} // namespace terrane
