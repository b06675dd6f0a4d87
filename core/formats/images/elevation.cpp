#include "formats/images/elevation.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace terrane {
namespace {

bool isPng(std::string_view start)
{
    return start.starts_with("\x89PNG");
}

} // namespace

bool Elevation::resembles(std::string_view start)
{
    using namespace std::string_view_literals;
    constexpr std::array tiffs{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
    return isPng(start) || std::ranges::contains(tiffs, start.substr(0, 4));
}

bool Elevation::resemblesFile(const std::filesystem::path& file)
{
    constexpr std::array<std::string_view, 5> rawNames{".raw", ".r8", ".r16", ".r32", ".hgt"};
    return std::ranges::contains(rawNames, lowered(file.extension().string())) ||
           attempt([&] { return resembles(readStart(file, 16)); }).value_or(false);
}

Elevation Elevation::read(const std::filesystem::path& file, ElevationOptions options)
{
    const std::string start = readStart(file, 16);
    const bool isRaw = options.encoding >= ElevationOptions::Encoding::U8;
    if (!isRaw && (start.starts_with("\xff\xd8\xff") || start.starts_with("GIF8") || start.starts_with("RIFF") ||
                   start.starts_with("v/1\x01")))
        abortWith("it is a JPEG, GIF, WebP or EXR picture; save it as a PNG or a TIFF");
    Elevation elevation;
    if (isPng(start))
        elevation = readPngElevation(file, options.encoding);
    else
        elevation = resembles(start) && !isRaw ? readTiffElevation(file) : readRawElevation(file, options);

    // SRTM marks voids with -32768, and says so nowhere. Other programs use the ends of a float's range.
    for (float& sample : elevation.samples)
        if (sample <= -32767 || sample > 1e30f)
            sample = std::nanf("");
    if (std::ranges::all_of(elevation.samples, [](float sample) { return std::isnan(sample); }))
        abortWith("it holds nothing but voids");
    return elevation;
}

void Elevation::reserve(std::uint64_t newWidth, std::uint64_t newHeight)
{
    if (newWidth == 0 || newHeight == 0 || std::max(newWidth, newHeight) > 1'000'000 ||
        newWidth * newHeight > mostSamples)
        abortWith("it has {} x {} samples, and a heightmap may have as many as 16385 x 16385", newWidth, newHeight);
    width = static_cast<int>(newWidth);
    height = static_cast<int>(newHeight);
    samples.reserve(newWidth * newHeight);
}

} // namespace terrane
