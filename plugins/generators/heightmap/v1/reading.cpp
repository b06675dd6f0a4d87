#include "reading.hpp"

#include "base/text.hpp"
#include "formats/images/raw.hpp"

#include <algorithm>
#include <cmath>

namespace heightmap::v1 {
namespace {

using terrane::decodePng;
using terrane::decodeTiff;
using terrane::Elevation;
using terrane::RawLayout;
using terrane::SampleType;
using Encoding = terrane::ElevationOptions::Encoding;

constexpr auto noDataAlone = terrane::Decoding::Voids::NoData;

/// The mean step from row to row, against the spread of the values. Read the wrong way, land is noise, which gives
/// about 1.
double roughnessOf(std::string_view bytes, const RawLayout& layout)
{
    const auto sampleAt = [&](std::size_t index) {
        float sample = 0;
        layout.type.unpack(&bytes.front(), index, 1, {&sample, 1});
        return sample;
    };
    const std::size_t count = layout.width * layout.height;
    double steps = 0;
    double spread = 0;
    for (std::size_t at = 0; at + layout.width + 1 < count; at += count / 20'000 + 1) {
        const double here = sampleAt(at);
        const auto gapTo = [&](std::size_t other) { return std::abs(here - sampleAt(other)); };
        if (here != 0 && (std::isnan(here) || std::abs(here) <= 1e-12 || std::abs(here) >= 1e6))
            return 1e9;
        steps += gapTo(at + 1) + gapTo(at + layout.width);
        spread += 2 * gapTo(at * 7919 % count);
    }
    return spread > 0 ? steps / spread : 0;
}

/// Returns the smoothest reading, unless even that looks like noise.
std::optional<RawLayout> guessLayout(std::string_view bytes, int width)
{
    std::optional<RawLayout> best;
    double least = 0;
    for (const Encoding encoding :
         {Encoding::U16Little, Encoding::U16Big, Encoding::I16Big, Encoding::F32Little, Encoding::U8}) {
        const auto layout = headerlessLayoutOf(bytes.size(), SampleType::of(encoding).value_or(SampleType()), width);
        const double roughness = layout ? roughnessOf(bytes, *layout) : 0;
        if (layout && (!best || roughness < 0.8 * least)) {
            best = layout;
            least = roughness;
        }
    }
    return least > 0.8 && bytes.size() > 1024 ? std::nullopt : best;
}

Elevation readRaw(const std::filesystem::path& file, const terrane::ElevationOptions& options)
{
    const std::string bytes = terrane::readWhole(file);
    const std::optional<SampleType> type = SampleType::of(options.encoding);
    std::optional<RawLayout> layout =
        type ? headerlessLayoutOf(bytes.size(), *type, options.width) : guessLayout(bytes, options.width);
    if (!layout)
        terrane::throwError("{}", Elevation::whyUnsupported(file).value_or(
                                      "version 1 reads it as no PNG, TIFF or raw samples; choose version 2, or set "
                                      "width to the samples in a row and encoding (u8, u16le, u16be, i16be or f32)"));
    // Unsigned, SRTM's voids would be peaks of 32768 m.
    if (!type && layout->type == SampleType::of(Encoding::U16Big) &&
        terrane::lowered(file.extension().string()) == ".hgt")
        layout->type.kind = SampleType::Kind::Signed;
    return decodeRaw(bytes, *layout, std::nanf(""));
}

Elevation readPng(const std::filesystem::path& file, Encoding encoding)
{
    Elevation image = decodePng(file, {SampleType::of(encoding) ? Encoding::Grey : encoding, noDataAlone}).image;
    // Greys of 1, 2 or 4 bits are widened to 8.
    if (image.fullRange && image.fullRange->highest < 255) {
        const float factor = 255 / std::exchange(image.fullRange->highest, 255);
        for (float& sample : image.samples)
            sample *= factor;
    }
    return image;
}

Elevation readTiff(const std::filesystem::path& file, Encoding encoding)
{
    // A TIFF without colours ignores a colour encoding.
    if (isColourCode(encoding))
        if (auto coded = terrane::attempt([&] { return decodeTiff(file, {encoding, noDataAlone}).image; }))
            return *std::move(coded);
    return decodeTiff(file, {Encoding::Stored, noDataAlone}).image;
}

} // namespace

Elevation readElevation(const std::filesystem::path& file, const terrane::ElevationOptions& options)
{
    const std::string start = terrane::readStart(file, 16);
    Elevation image;
    if (terrane::isPng(start))
        image = readPng(file, options.encoding);
    else if (terrane::isTiff(start) && !SampleType::of(options.encoding))
        image = readTiff(file, options.encoding);
    else
        image = readRaw(file, options);

    // SRTM marks voids with -32768, and says so nowhere. Other programs use the ends of a float's range.
    std::ranges::replace_if(
        image.samples, [](float sample) { return sample <= -32767 || sample > 1e30f; }, std::nanf(""));
    if (image.countVoids() == std::ssize(image.samples))
        terrane::throwError("it holds nothing but voids");
    return image;
}

} // namespace heightmap::v1
