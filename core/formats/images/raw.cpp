#include "formats/images/raw.hpp"

#include "base/text.hpp"
#include "formats/images/voids.hpp"

#include <array>

namespace terrane {
namespace {

using RawEncoding = ElevationOptions::Encoding;

std::string extensionOf(const std::filesystem::path& file)
{
    return lowered(file.extension().string());
}

/// Returns the mean step between neighbours, relative to the spread of the values. Land that is read with the wrong
/// layout looks like noise, which gives about 1.
double roughnessOf(std::string_view bytes, const RawLayout& layout)
{
    constexpr double worstRoughness = 1e9;
    const std::size_t count = layout.width * layout.height;
    double steps = 0;
    double spread = 0;
    for (std::size_t at = 0; at + layout.width + 1 < count; at += count / 20'000 + 1) {
        std::array<float, 4> values{};
        const std::array indices{at, at + 1, at + layout.width, at * 7919 % count};
        for (std::size_t each = 0; each < values.size(); ++each)
            layout.type.unpack(&bytes.front(), indices[each], 1, std::span(values).subspan(each, 1));
        const auto [here, east, south, far] = values;
        const bool isLikelyHeight = here == 0 || (std::abs(here) > 1e-12 && std::abs(here) < 1e6);
        if (!isLikelyHeight && !mayMarkVoid(here))
            return worstRoughness;
        if (std::ranges::any_of(values, mayMarkVoid))
            continue;
        steps += std::abs(here - east) + std::abs(here - south);
        spread += 2 * std::abs(here - far);
    }
    return spread > 0 ? steps / spread : 0;
}

enum class Sign : std::uint8_t { Unsigned, Signed, Unclear };

/// Land that passes smoothly from 0 to -1 is signed, and land that does so from 32767 to 32768 is not.
Sign signOf(std::string_view bytes, RawLayout layout)
{
    constexpr float smallStep = 2000;
    layout.type.kind = SampleType::Kind::Signed;
    std::vector<float> row(layout.width);
    std::vector<float> above;
    std::int64_t votes = 0;
    bool hasMarks = false;
    ValueRange others{1e9f, -1e9f};
    const auto vote = [&](float here, float there) {
        if ((here < 0) != (there < 0) && !mayMarkVoid(there))
            votes += static_cast<int>(std::abs(here - there) < smallStep) -
                     static_cast<int>(std::abs(here - there) > 65536 - smallStep);
    };
    for (std::size_t z = 0; z < layout.height; ++z, above = row) {
        layout.type.unpack(&bytes[layout.skippedBytes + z * layout.bytesPerRow], 0, layout.samplesPerPixel, row);
        for (std::size_t x = 0; x < layout.width; ++x) {
            if (mayMarkVoid(row[x])) {
                hasMarks = true;
                continue;
            }
            others = {std::min(others.lowest, row[x]), std::max(others.highest, row[x])};
            vote(row[x], row[x - std::min<std::size_t>(x, 1)]);
            vote(row[x], above.empty() ? row[x] : above[x]);
        }
    }
    const bool isOnEarth = others.lowest < others.highest && others.lowest > -9000 && others.highest < 9000;
    if (hasMarks && isOnEarth)
        return Sign::Signed;
    if (votes <= 0)
        return Sign::Unsigned;
    // As the only negative value, -1 is as likely to be white beside black.
    return others.lowest < -1 ? Sign::Signed : Sign::Unclear;
}

/// Returns the candidate encodings, the most common first.
std::vector<RawEncoding> encodingsFor(std::string_view extension)
{
    using enum RawEncoding;
    if (extension == ".r8")
        return {U8};
    if (extension == ".r16")
        return {U16Little, I16Little, U16Big, I16Big};
    if (extension == ".r32" || extension == ".flt")
        return {F32Little, F32Big};
    return {U16Little, I16Little, U16Big, I16Big, F32Little, F32Big, U8};
}

RawLayout guessLayout(const std::filesystem::path& file, std::string_view bytes, int width)
{
    std::optional<RawLayout> best;
    double bestRoughness = 0;
    for (const RawEncoding encoding : encodingsFor(extensionOf(file)))
        if (const auto layout =
                headerlessLayoutOf(bytes.size(), SampleType::of(encoding).value_or(SampleType()), width))
            // Earlier encodings are more common, so a later one must be clearly smoother.
            if (const double roughness = roughnessOf(bytes, *layout); !best || roughness < 0.8 * bestRoughness) {
                best = layout;
                bestRoughness = roughness;
            }
    constexpr std::array<std::string_view, 4> withHeaders{".bil", ".bip", ".bsq", ".flt"};
    const std::string problem = std::ranges::contains(withHeaders, extensionOf(file))
                                    ? std::format("its header, {}.hdr, is not beside it", file.stem().string())
                                    : "it is no PNG, TIFF or ASCII grid";
    if (!best)
        throwError(ErrorCode::Unsupported,
                   "{}, and as raw samples its {} bytes make no {}; set width to the samples in a row", problem,
                   bytes.size(), width > 0 ? "whole rows" : "square");
    if (bestRoughness > 0.8 && bytes.size() > 1024)
        throwError(
            ErrorCode::Unsupported,
            "{}, and as raw samples it looks like noise; set width and encoding (u8, u16le, u16be, i16le, i16be, "
            "f32 or f32be)",
            problem);
    return *best;
}

/// A tile spans one degree, and is named after its south-western corner, as in N46E007.
RasterTags srtmTagsOf(const std::filesystem::path& file, const RawLayout& layout)
{
    const std::string name = lowered(file.filename().string());
    if (name.size() < 7 || layout.width < 2 || layout.height < 2)
        return {};
    const std::optional<int> latitude = parseNumber<int>(name.substr(1, 2));
    if (!latitude || !parseNumber<int>(name.substr(4, 3)) || (name[0] != 'n' && name[0] != 's') ||
        (name[3] != 'e' && name[3] != 'w'))
        return {};
    const double step = 1 / static_cast<double>(layout.height - 1);
    return {.transform = GeoTransform{1 / static_cast<double>(layout.width - 1), -step, 0,
                                      (name[0] == 'n' ? *latitude : -*latitude) + 1 + step / 2},
            .mapUnit = MapUnit{true}};
}

} // namespace

bool hasRawExtension(const std::filesystem::path& file)
{
    constexpr std::array<std::string_view, 9> names{".raw", ".r8",  ".r16", ".r32", ".hgt",
                                                    ".bil", ".bip", ".bsq", ".flt"};
    return std::ranges::contains(names, extensionOf(file));
}

std::optional<RawLayout> headerlessLayoutOf(std::size_t size, SampleType type, int width)
{
    const std::size_t count = size / (type.bits / 8);
    const auto side = static_cast<std::size_t>(width > 0 ? width : std::round(std::sqrt(static_cast<double>(count))));
    if (count == 0 || size % (type.bits / 8) != 0 || (width > 0 ? count % side != 0 : side * side != count))
        return std::nullopt;
    return RawLayout{type, side, count / side};
}

Raster readRaw(const std::filesystem::path& file, const std::optional<GridHeader>& header, int width,
               const Decoding& decoding)
{
    const std::string bytes = readWhole(file);
    const bool isSrtm = extensionOf(file) == ".hgt";
    std::optional<SampleType> type = SampleType::of(decoding.encoding);
    if (isSrtm && !type && !header)
        type = SampleType::of(RawEncoding::I16Big);
    // North of 50 degrees, some SRTM tiles have half as many columns.
    if (isSrtm && width == 0 && bytes.size() == std::size_t{1801} * 3601 * 2)
        width = 1801;

    Raster raster;
    std::optional<RawLayout> layout;
    Sign sign = Sign::Unsigned;
    if (header) {
        layout = header->layout(file, bytes.size(), type);
        raster.tags = header->tags();
        if (width > 0 && std::cmp_not_equal(width, layout->width))
            layout = headerlessLayoutOf(bytes.size(), layout->type, width);
    } else if (type) {
        layout = headerlessLayoutOf(bytes.size(), *type, width);
    } else {
        layout = guessLayout(file, bytes, width);
        if (layout->type.bits == 16) {
            sign = signOf(bytes, *layout);
            layout->type.kind = sign == Sign::Signed ? SampleType::Kind::Signed : SampleType::Kind::Unsigned;
        }
    }
    if (!layout)
        throwError(ErrorCode::Invalid,
                   "its {} bytes make no {} of such samples; unless it is cut short, set width to the samples in a row",
                   bytes.size(), width > 0 ? "whole rows" : "square");
    if (isSrtm)
        raster.tags.completeFrom(srtmTagsOf(file, *layout));
    raster.image = decodeRaw(bytes, *layout, decoding.voidMark(raster.tags.noData));

    if (header && !type && !header->statesSignedness() && layout->type.bits == 16 && layout->type.fullRange())
        sign = signOf(bytes, *layout) == Sign::Unsigned ? Sign::Unsigned : Sign::Unclear;
    if (sign == Sign::Unclear)
        raster.image.warnings.push_back(
            std::format("its samples are taken to be unsigned, but may be signed; set encoding=i16{0} or u16{0}",
                        layout->type.order == std::endian::little ? "le" : "be"));
    return raster;
}

} // namespace terrane
