#include "formats/images/grid_header.hpp"

#include "base/text.hpp"
#include "formats/images/gis_text.hpp"
#include "formats/images/projection.hpp"

namespace terrane {

std::optional<GridHeader> GridHeader::parse(std::string_view text)
{
    GridHeader header;
    header.isEnvi_ = trimmed(text).starts_with("ENVI");
    const std::vector<std::string_view> lines = linesOf(text);
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        std::string_view rest = *line;
        if (!header.isEnvi_) {
            const std::string_view key = takeWord(rest);
            header.add(key, takeWord(rest));
        } else if (const std::size_t equals = rest.find('='); equals != std::string_view::npos) {
            // A value in braces may run over several lines.
            std::string value(trimmed(rest.substr(equals + 1)));
            if (value.starts_with('{')) {
                while (!line->contains('}') && line + 1 != lines.end())
                    value += *++line;
                value = value.substr(1, value.find('}') - 1);
            }
            header.add(rest.substr(0, equals), value);
        }
    }
    return header.isEnvi_ || header.has("ncols") || header.has("nrows") ? std::optional(header) : std::nullopt;
}

void GridHeader::add(std::string_view key, std::string_view value)
{
    values_[lowered(trimmed(key))] = lowered(trimmed(value));
}

std::string_view GridHeader::text(std::string_view key) const
{
    const auto found = values_.find(key);
    return found == values_.end() ? std::string_view() : found->second;
}

std::optional<double> GridHeader::number(std::string_view key) const
{
    // ENVI lists a value for each band.
    const std::optional<double> value = parseGisNumber(isEnvi_ ? text(key).substr(0, text(key).find(',')) : text(key));
    if (!value && has(key))
        throwError(ErrorCode::Damaged, "the header gives {} as {:?}, which is no number", key, text(key).substr(0, 40));
    return value;
}

std::size_t GridHeader::count(std::string_view key, std::optional<std::size_t> fallback) const
{
    if (!has(key) && !fallback)
        throwError(ErrorCode::Damaged, "the header lacks {}", key);
    const double value = number(key).value_or(static_cast<double>(fallback.value_or(0)));
    if (value < 0 || value > 0x1p31 || value != std::floor(value))
        throwError(ErrorCode::Damaged, "the header gives {} as {}, which is impossible", key, value);
    return static_cast<std::size_t>(value);
}

RasterTags GridHeader::esriTags() const
{
    const auto firstOf = [&](std::initializer_list<std::string_view> keys) {
        const auto* const found = std::ranges::find_if(keys, [&](std::string_view key) { return has(key); });
        return found == keys.end() ? std::nullopt : number(*found);
    };
    RasterTags tags{.noData = firstOf({"nodata_value", "nodata"}), .metresPerHeightUnit = metresOfUnit(text("zunits"))};
    if (text("projection") == "geographic")
        tags.mapUnit = {true};
    const std::optional<double> across = firstOf({"cellsize", "dx", "xdim"});
    const std::optional<double> along = firstOf({"cellsize", "dy", "ydim"});
    if (!across && !along)
        return tags;
    const double step = along.value_or(1);
    const auto rows = static_cast<double>(height());
    double north = firstOf({"ulymap"}).value_or(0) + step / 2;
    if (const std::optional<double> south = firstOf({"yllcorner", "yllcenter"}))
        north = *south + (has("yllcorner") ? rows : rows - 0.5) * step;
    tags.transform = {across.value_or(1), -step, firstOf({"xllcorner", "xllcenter", "ulxmap"}).value_or(0), north};
    return tags;
}

RasterTags GridHeader::enviTags() const
{
    RasterTags tags = parseProjection(text("coordinate system string"));
    tags.noData = number("data ignore value");
    if (has("data gain values") || has("data offset values"))
        tags.scaling = {number("data gain values").value_or(1), number("data offset values").value_or(0)};
    // The map info lists the projection, a pixel counted from 1, that pixel's position, and the pixel size.
    const std::vector<std::string_view> map = split(text("map info"), ',');
    if (map.size() < 7)
        return tags;
    const auto term = [&](std::size_t at) { return parseNumber<double>(map[at]).value_or(0); };
    tags.transform = {term(5), -term(6), term(3) - (term(1) - 1) * term(5), term(4) + (term(2) - 1) * term(6)};
    if (!tags.mapUnit)
        tags.mapUnit = {map[0].starts_with("geographic"), text("map info").contains("feet") ? metresPerFoot : 1};
    return tags;
}

/// What the header leaves open is inferred as GDAL's EHdr driver does.
SampleType GridHeader::esriType(const std::filesystem::path& file, std::size_t fileBytes) const
{
    using enum SampleType::Kind;
    const bool isLittle = text("byteorder").starts_with('i') || text("byteorder").starts_with('l');
    const std::size_t sampleBytes =
        fileBytes / std::max<std::size_t>(width() * height(), 1) / std::max<std::size_t>(count("nbands", 1), 1);
    const std::string_view named = text("pixeltype");
    SampleType type{Unsigned, static_cast<unsigned>(count("nbits", 8 * std::clamp<std::size_t>(sampleBytes, 1, 8))),
                    isLittle ? std::endian::little : std::endian::big};
    const bool seemsFloat = !has("nbits") || lowered(file.extension().string()) == ".flt";
    if (type.bits >= 32 && (named.starts_with('f') || (named.empty() && seemsFloat)))
        type.kind = Float;
    else if (named.starts_with('s') || (named.empty() && esriTags().noData.value_or(0) < 0))
        type.kind = Signed;
    return type;
}

SampleType GridHeader::enviType() const
{
    using enum SampleType::Kind;
    const std::map<std::size_t, SampleType> types{{1, {Unsigned, 8}},   {2, {Signed, 16}},  {3, {Signed, 32}},
                                                  {4, {Float, 32}},     {5, {Float, 64}},   {12, {Unsigned, 16}},
                                                  {13, {Unsigned, 32}}, {14, {Signed, 64}}, {15, {Unsigned, 64}}};
    const auto found = types.find(count("data type", 1));
    if (found == types.end())
        throwError(ErrorCode::Unsupported, "the header gives the data type {}, which holds no heights",
                   text("data type"));
    return {found->second.kind, found->second.bits,
            count("byte order", 0) == 0 ? std::endian::little : std::endian::big};
}

RawLayout GridHeader::layout(const std::filesystem::path& file, std::size_t fileBytes,
                             std::optional<SampleType> chosen) const
{
    if (!chosen)
        chosen = isEnvi_ ? enviType() : esriType(file, fileBytes);
    chosen->requireReadable();
    if (chosen->bits < 8 || !std::has_single_bit(chosen->bits))
        throwError(ErrorCode::Unsupported,
                   "the header gives samples of {} bits, which are not read; save it with 8, 16 or 32", chosen->bits);
    RawLayout result{*chosen, width(), height(), count(isEnvi_ ? "header offset" : "skipbytes", 0)};
    const std::size_t bands = count(isEnvi_ ? "bands" : "nbands", 1);
    if (bands == 0 || bands > 65'535)
        throwError(ErrorCode::Damaged, "the header gives {} bands, which is impossible", bands);
    const std::string_view order = text(isEnvi_ ? "interleave" : "layout");
    if (order != "bsq" && (!isEnvi_ || !order.empty()))
        result.bytesPerRow *= bands;
    if (order == "bip")
        result.samplesPerPixel = bands;
    // Some programs write a wrong length, so rows count as padded only if the file has room for that.
    if (const std::size_t padded = count("totalrowbytes", 0);
        order != "bsq" && padded > result.bytesPerRow && result.skippedBytes + padded * result.height <= fileBytes)
        result.bytesPerRow = padded;
    return result;
}

} // namespace terrane
