#include "formats/images/elevation.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {
namespace {

using RawEncoding = ElevationOptions::Encoding;

std::size_t bytesOfSample(RawEncoding encoding)
{
    if (encoding == RawEncoding::U8)
        return 1;
    return encoding == RawEncoding::F32 ? 4 : 2;
}

float rawSampleAt(std::string_view bytes, std::size_t index, RawEncoding encoding)
{
    const char* sample = &bytes[index * bytesOfSample(encoding)];
    switch (encoding) {
    case RawEncoding::U8: return load<std::uint8_t>(sample);
    case RawEncoding::U16Big: return load<std::uint16_t>(sample);
    case RawEncoding::I16Big: return load<std::int16_t>(sample);
    case RawEncoding::F32: return std::bit_cast<float>(load<std::uint32_t, std::endian::little>(sample));
    default: return load<std::uint16_t, std::endian::little>(sample);
    }
}

/// Nothing if the file's size does not suit it.
std::optional<std::size_t> rawWidthOf(std::size_t size, RawEncoding encoding, int given)
{
    const std::size_t count = size / bytesOfSample(encoding);
    const auto width = static_cast<std::size_t>(given > 0 ? given : std::round(std::sqrt(static_cast<double>(count))));
    const bool fits =
        count > 0 && size % bytesOfSample(encoding) == 0 && (given > 0 ? count % width == 0 : width * width == count);
    return fits ? std::optional(width) : std::nullopt;
}

/// The mean step from row to row, against the spread of the values. Read the wrong way, land is noise, which gives
/// about 1.
double roughnessOf(std::string_view bytes, std::size_t width, RawEncoding encoding)
{
    const std::size_t count = bytes.size() / bytesOfSample(encoding);
    double steps = 0;
    double spread = 0;
    for (std::size_t at = 0; at + width + 1 < count; at += count / 20'000 + 1) {
        const double here = rawSampleAt(bytes, at, encoding);
        const auto gapTo = [&](std::size_t other) { return std::abs(here - rawSampleAt(bytes, other, encoding)); };
        const bool isLikelyHeight = here == 0 || (std::abs(here) > 1e-12 && std::abs(here) < 1e6);
        if (encoding == RawEncoding::F32 && !isLikelyHeight)
            return 1e9;
        steps += gapTo(at + 1) + gapTo(at + width);
        spread += 2 * gapTo(at * 7919 % count);
    }
    return spread > 0 ? steps / spread : 0;
}

RawEncoding guessRawEncoding(std::string_view bytes, int width)
{
    using enum RawEncoding;
    std::optional<RawEncoding> best;
    double least = 0;
    for (const RawEncoding encoding : {U16Little, U16Big, I16Big, F32, U8})
        if (const auto found = rawWidthOf(bytes.size(), encoding, width))
            // The earlier is the more usual, so a later one must be clearly smoother.
            if (const double roughness = roughnessOf(bytes, *found, encoding); !best || roughness < 0.8 * least) {
                best = encoding;
                least = roughness;
            }
    if (!best)
        abortWith("it is no PNG or TIFF, and as raw samples its {} bytes make no {}; set width to the samples in a row",
                  bytes.size(), width > 0 ? "whole rows" : "square");
    if (least > 0.8 && bytes.size() > 1024)
        abortWith("it is no PNG or TIFF, and as raw samples it looks like noise; set width and encoding (u8, u16le, "
                  "u16be, i16be or f32)");
    return *best;
}

} // namespace

Elevation readRawElevation(const std::filesystem::path& file, ElevationOptions options)
{
    const std::string bytes = readWhole(file);
    const RawEncoding encoding =
        options.encoding < RawEncoding::U8 ? guessRawEncoding(bytes, options.width) : options.encoding;
    const std::optional<std::size_t> width = rawWidthOf(bytes.size(), encoding, options.width);
    if (!width)
        abortWith("its {} bytes make no {} of such samples; set width to the samples in a row", bytes.size(),
                  options.width > 0 ? "whole rows" : "square");
    Elevation elevation;
    elevation.format = "raw";
    const std::size_t count = bytes.size() / bytesOfSample(encoding);
    elevation.reserve(*width, count / *width);
    if (encoding != RawEncoding::F32 && encoding != RawEncoding::I16Big)
        elevation.fullScale = encoding == RawEncoding::U8 ? 255 : 65535;
    for (std::size_t at = 0; at < count; ++at)
        elevation.samples.push_back(rawSampleAt(bytes, at, encoding));
    return elevation;
}

} // namespace terrane
