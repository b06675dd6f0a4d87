#include "formats/images/pixels.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {
namespace {

/// Greys that were saved as colours may differ a little between channels.
bool isGrey(const Rgb& colour, float white)
{
    const auto [lowest, highest] = std::ranges::minmax(colour);
    return (highest - lowest) * 255 <= 3 * white;
}

} // namespace

bool PixelFormat::hasGreyPalette() const
{
    return std::ranges::all_of(palette, [](const Rgb& colour) { return isGrey(colour, 255); });
}

PixelDecoder::PixelDecoder(PixelFormat format, ElevationOptions::Encoding encoding, float voidMark)
    : format_(std::move(format)), encoding_(encoding), voidMark_(voidMark)
{
    if (encoding_ >= ElevationOptions::Encoding::Stored) {
        format_.palette.clear();
        format_.isRgb = false;
    }
    const bool hasThreeBytes = format_.bands >= 3 && format_.type.bits == 8;
    if (isColourCode(encoding_) && format_.palette.empty() && !hasThreeBytes)
        throwError(ErrorCode::Invalid,
                   "Terrarium and Terrain-RGB tiles have 8-bit colours, and this does not; set encoding=grey");
    if (format_.palette.empty() && format_.bands >= 3 && (format_.isRgb || isColourCode(encoding_)))
        bandsNeeded_ = 3;
    white_ = fullRange().value_or(ValueRange()).highest;
}

std::optional<ValueRange> PixelDecoder::fullRange() const
{
    if (isColourCode(encoding_))
        return std::nullopt;
    return format_.palette.empty() ? format_.type.fullRange() : ValueRange{0, 255};
}

float PixelDecoder::sampleOf(const Rgb& colour) const
{
    using enum ElevationOptions::Encoding;
    const auto [red, green, blue] = colour;
    if (encoding_ == Terrarium)
        return static_cast<float>(256.0 * red + green + blue / 256.0 - 32768);
    if (encoding_ == TerrainRgb)
        return static_cast<float>((65536.0 * red + 256.0 * green + blue) / 10.0 - 10000);
    if (encoding_ == Grey)
        return format_.whiteIsZero ? white_ - red : red;
    const bool isSame = red == green && red == blue;
    if (!isSame && !isGrey(colour, white_ > 0 ? white_ : std::max(std::abs(red), 1.0f)))
        throwError(ErrorCode::Invalid,
                   "it is in colour, and nothing in it says how that codes height; set encoding=terrain-rgb for a "
                   "Mapbox tile, encoding=terrarium, {}or encoding=grey to read its red",
                   format_.palette.empty() ? "" : "encoding=stored for its palette's indices, ");
    return red;
}

void PixelDecoder::decode(const PixelRun& run, std::span<float> out) const
{
    const std::size_t step = bandsNeeded_ / 3;
    for (std::size_t at = 0; at < out.size(); ++at) {
        const Rgb stored{run.bands[0][at], run.bands[step][at], run.bands[2 * step][at]};
        const bool isMarked = stored[0] == voidMark_ && stored[1] == voidMark_ && stored[2] == voidMark_;
        if (isMarked || !std::isfinite(stored[0]) || (!run.alpha.empty() && run.alpha[at] == 0))
            out[at] = std::nanf("");
        else
            out[at] = sampleOf(format_.palette.empty() ? stored : format_.palette[static_cast<std::size_t>(stored[0])]);
    }
}

} // namespace terrane
