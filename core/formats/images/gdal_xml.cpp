#include "formats/images/gdal_xml.hpp"

#include "base/text.hpp"
#include "formats/images/gis_text.hpp"
#include "formats/images/projection.hpp"

#include <boost/property_tree/xml_parser.hpp>

#include <spanstream>

namespace terrane {
namespace {

using XmlNode = boost::property_tree::ptree;

/// Returns the document's root element.
XmlNode parseXml(std::string_view xml, const char* root)
{
    // The parser recurses once for each level.
    constexpr int maxDepth = 256;
    int depth = 0;
    for (std::size_t at = 0; at + 1 < xml.size(); ++at)
        if (const std::string_view pair = xml.substr(at, 2); pair == "</" || pair == "/>")
            depth = std::max(depth - 1, 0);
        else if (pair[0] == '<' && pair != "<!" && ++depth > maxDepth)
            throwError(ErrorCode::TooLarge, "its XML is nested more than {} levels deep", maxDepth);
    XmlNode document;
    try {
        std::ispanstream in(xml);
        read_xml(in, document);
    } catch (const boost::property_tree::xml_parser_error& error) {
        throwError(ErrorCode::Damaged, "its XML is cut short or damaged: {} on line {}", error.message(), error.line());
    }
    const auto found = document.find(root);
    return found == document.not_found() ? XmlNode() : found->second;
}

std::string textAt(const XmlNode& node, const char* path)
{
    const auto child = node.get_child_optional(path);
    return child ? child->data() : std::string();
}

/// `role` is in lower case. Roles other than "scale", "offset" and "unittype" are ignored.
void setBandProperty(RasterTags& tags, std::string_view role, std::string_view value)
{
    if (role == "unittype")
        tags.metresPerHeightUnit = metresOfUnit(value);
    const std::optional<double> number = parseGisNumber(value);
    if (!number || std::isnan(*number) || (role != "scale" && role != "offset"))
        return;
    Scaling scaling = tags.scaling.value_or(Scaling());
    (role == "scale" ? scaling.scale : scaling.offset) = *number;
    tags.scaling = scaling;
}

std::optional<GeoTransform> parseGeoTransform(std::string_view text)
{
    std::vector<double> terms;
    for (const std::string_view term : split(text, ','))
        terms.push_back(parseNumber<double>(term).value_or(0));
    // GDAL writes the identity for a picture that lies on no map.
    if (terms.size() != 6 || terms == std::vector<double>{0, 1, 0, 0, 0, 1})
        return std::nullopt;
    return GeoTransform{terms[1], terms[5], terms[0], terms[3], terms[2], terms[4]};
}

} // namespace

RasterTags parseGdalMetadata(std::string_view xml)
{
    RasterTags tags;
    for (const auto& [name, item] : parseXml(xml, "GDALMetadata")) {
        if (textAt(item, "<xmlattr>.sample") == "0")
            setBandProperty(tags, lowered(textAt(item, "<xmlattr>.role")), item.data());
        if (textAt(item, "<xmlattr>.name") != "NODATA_VALUES")
            continue;
        // The item has a value for each band, and can be used only if they are all equal.
        std::string_view values = item.data();
        const std::string_view first = takeWord(values);
        std::string_view next = first;
        while (next == first && !next.empty())
            next = takeWord(values);
        if (next.empty())
            tags.noData = parseGisNumber(first);
    }
    return tags;
}

RasterTags parseAuxXml(std::string_view xml)
{
    const XmlNode dataset = parseXml(xml, "PAMDataset");
    RasterTags tags{.transform = parseGeoTransform(textAt(dataset, "GeoTransform"))};
    for (const auto& [name, band] : dataset)
        if (name == "PAMRasterBand" && textAt(band, "<xmlattr>.band") == "1") {
            tags.noData = parseGisNumber(textAt(band, "NoDataValue"));
            for (const char* property : {"Scale", "Offset", "UnitType"})
                setBandProperty(tags, lowered(property), textAt(band, property));
        }
    tags.completeFrom(parseProjection(textAt(dataset, "SRS")));
    return tags;
}

} // namespace terrane
