#pragma once

#include "formats/images/raster.hpp"

#include <array>

namespace terrane {

using Rgb = std::array<float, 3>;

/// Describes the bands of a picture.
struct PixelFormat {
    SampleType type;
    /// The count excludes alpha.
    unsigned bands = 1;
    /// Whether the first three bands are known to be red, green and blue.
    bool isRgb = false;
    bool whiteIsZero = false;
    /// Holds a colour, with channels from 0 to 255, for each value that a sample can have.
    std::vector<Rgb> palette{};

    bool hasGreyPalette() const;
};

/// Some neighbouring pixels, band by band.
struct PixelRun {
    std::array<std::vector<float>, 3> bands;
    /// The alpha is empty if all the pixels are opaque.
    std::vector<float> alpha;
};

/// Turns a picture's greys, colours or palette indices into samples.
class PixelDecoder {
public:
    /// Throws if the encoding does not suit the format.
    PixelDecoder(PixelFormat format, ElevationOptions::Encoding encoding, float voidMark);

    /// Returns how many of the first bands `decode` needs: 1 or 3.
    unsigned bandsNeeded() const { return bandsNeeded_; }
    std::optional<ValueRange> fullRange() const;
    /// Throws on a pixel that is not grey, unless the encoding says how colours map to heights.
    void decode(const PixelRun& run, std::span<float> out) const;

private:
    float sampleOf(const Rgb& colour) const;

    PixelFormat format_;
    ElevationOptions::Encoding encoding_;
    float voidMark_;
    unsigned bandsNeeded_ = 1;
    /// This is the highest value of a channel, or 0 if the sample type has no fixed range.
    float white_ = 0;
};

} // namespace terrane
