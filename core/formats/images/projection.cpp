#include "formats/images/projection.hpp"

#include "base/text.hpp"
#include "formats/images/gis_text.hpp"

#include <array>

namespace terrane {
namespace {

/// Returns the last `unit["name",metres`, since a system's own unit comes after those of its parts.
std::optional<double> lastUnitIn(std::string_view wkt)
{
    const std::size_t unit = wkt.rfind("unit[");
    const std::size_t comma = wkt.find(',', unit);
    if (comma == std::string_view::npos)
        return std::nullopt;
    const std::optional<double> metres =
        parseNumber<double>(wkt.substr(comma + 1, wkt.find_first_of(",]", comma + 1) - comma - 1));
    return metres > 0 ? metres : std::nullopt;
}

RasterTags parseWkt(std::string_view wkt)
{
    RasterTags tags;
    const std::size_t vertical = std::min({wkt.find("vert_cs["), wkt.find("vertcs["), wkt.find("vertcrs[")});
    if (vertical != std::string_view::npos)
        tags.metresPerHeightUnit = lastUnitIn(wkt.substr(vertical));
    if (wkt.contains("projcs[") || wkt.contains("projcrs[") || wkt.contains("local_cs["))
        tags.mapUnit = {false, lastUnitIn(wkt.substr(0, vertical)).value_or(1)};
    else if (wkt.contains("geogcs[") || wkt.contains("geogcrs[") || wkt.contains("geodcrs["))
        tags.mapUnit = {true};
    return tags;
}

} // namespace

RasterTags parseProjection(std::string_view text)
{
    const std::string lower = lowered(trimmed(text));
    if (lower.contains('['))
        return parseWkt(lower);
    if (lower == "epsg:4326" || lower.contains("+proj=longlat"))
        return {.mapUnit = MapUnit{true}};
    RasterTags tags;
    for (std::string_view line : linesOf(lower)) {
        const std::string_view key = takeWord(line);
        if (key == "projection" && takeWord(line) == "geographic")
            tags.mapUnit = {true};
        else if (key == "units" && !tags.mapUnit)
            tags.mapUnit = {false, metresOfUnit(line).value_or(1)};
        else if (key == "zunits")
            tags.metresPerHeightUnit = metresOfUnit(line);
    }
    return tags;
}

GeoTransform parseWorldFile(std::string_view text)
{
    std::array<double, 6> terms{};
    for (double& term : terms) {
        term = parseGisNumber(takeWord(text)).value_or(std::nan(""));
        if (std::isnan(term))
            throwError(ErrorCode::Damaged, "it does not start with the six numbers of a world file");
    }
    // The file gives the centre of the first pixel.
    const auto [eastPerColumn, northPerColumn, eastPerRow, northPerRow, east, north] = terms;
    return {eastPerColumn,
            northPerRow,
            east - (eastPerColumn + eastPerRow) / 2,
            north - (northPerColumn + northPerRow) / 2,
            eastPerRow,
            northPerColumn};
}

} // namespace terrane
