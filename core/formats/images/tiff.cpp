#include "base/text.hpp"
#include "formats/images/elevation.hpp"

#include <tiffio.h>

#include <array>
#include <cstdio>
#include <memory>

namespace terrane {
namespace {

class TiffFile {
public:
    explicit TiffFile(const std::filesystem::path& file)
    {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), 2 * largestFile);
        TIFFOpenOptionsSetWarningHandlerExtR(
            options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        TIFFOpenOptionsSetErrorHandlerExtR(
            options.get(),
            [](TIFF*, void* self, const char*, const char* format, va_list values) {
                auto& message = static_cast<TiffFile*>(self)->message_;
                std::ignore = std::vsnprintf(message.data(), message.size(), format, values);
                return 1;
            },
            this);
        tiff_.reset(
            TIFFOpenExt(file.c_str(), "rm", options.get())); // not mapped, since the file may be rewritten meanwhile
        require(tiff_ != nullptr);
    }

    TIFF* get() const { return tiff_.get(); }

    void require(bool succeeded) const
    {
        if (!succeeded)
            abortWith("it is cut short or damaged: {}", message_.data());
    }

    template <class Value>
    Value field(std::uint32_t tag) const
    {
        Value value{};
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

    std::optional<double> noData() const
    {
        const TIFFField* known = TIFFFindField(get(), TIFFTAG_GDAL_NODATA, TIFF_ANY);
        const char* text = nullptr;
        if (std::uint32_t count = 0; known != nullptr && TIFFFieldPassCount(known) != 0)
            TIFFGetField(get(), TIFFTAG_GDAL_NODATA, &count, &text);
        else if (known != nullptr)
            TIFFGetField(get(), TIFFTAG_GDAL_NODATA, &text);
        return parseNumber<double>(text ? text : "");
    }

private:
    std::array<char, 256> message_{};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

using SampleReader = float (*)(const char*);

template <class Sample>
float readSample(const char* bytes)
{
    Sample sample;
    std::memcpy(&sample, bytes, sizeof(sample));
    return static_cast<float>(sample);
}

SampleReader sampleReaderFor(int format, int bits)
{
    const bool isSigned = format == SAMPLEFORMAT_INT;
    if (format == SAMPLEFORMAT_IEEEFP && (bits == 32 || bits == 64))
        return bits == 32 ? readSample<float> : readSample<double>;
    if (format <= SAMPLEFORMAT_INT && bits == 8)
        return isSigned ? readSample<std::int8_t> : readSample<std::uint8_t>;
    if (format <= SAMPLEFORMAT_INT && bits == 16)
        return isSigned ? readSample<std::int16_t> : readSample<std::uint16_t>;
    if (format <= SAMPLEFORMAT_INT && bits == 32)
        return isSigned ? readSample<std::int32_t> : readSample<std::uint32_t>;
    abortWith("its samples are of {} bits and format {}; save it with 8, 16 or 32-bit integers, or floats", bits,
              format);
}

} // namespace

/// Of several bands, the first.
Elevation readTiffElevation(const std::filesystem::path& file)
{
    const TiffFile tiff(file);
    Elevation elevation;
    elevation.format = "tiff";
    const std::size_t width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const std::size_t height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    elevation.reserve(width, height);
    const int bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const SampleReader read = sampleReaderFor(format, bits);
    if (format == SAMPLEFORMAT_UINT && bits <= 16)
        elevation.fullScale = bits == 16 ? 65535 : 255;
    const bool interleaved = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    const std::size_t stride =
        std::size_t{interleaved ? tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1U} * bits / 8;
    const std::optional<float> noData = tiff.noData().transform([](double value) { return static_cast<float>(value); });

    // A strip is a tile as wide as the picture.
    const bool tiled = TIFFIsTiled(tiff.get()) != 0;
    const std::size_t partWidth = tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const std::size_t partHeight = tiled
                                       ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                       : std::min<std::size_t>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
    if (partWidth * partHeight == 0 || stride == 0 || partWidth * partHeight > 2 * largestFile / stride)
        abortWith("its tiles or strips have an impossible size");
    std::string part;
    part.resize_and_overwrite(partWidth * partHeight * stride, [](char*, std::size_t size) { return size; });
    std::uint32_t number = 0;
    for (std::size_t top = 0; top < height; top += partHeight)
        for (std::size_t left = 0; left < width; left += partWidth) {
            const std::size_t rows = std::min(partHeight, height - top);
            tiff.require(std::cmp_greater_equal((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                                                    tiff.get(), number++, part.data(), std::ssize(part)),
                                                rows * partWidth * stride));
            elevation.samples.resize((top + rows) * width);
            for (std::size_t at = 0; at < rows * partWidth; ++at)
                if (const float sample = read(&part[at * stride]); left + at % partWidth < width)
                    elevation.samples[(top + at / partWidth) * width + left + at % partWidth] =
                        sample == noData ? std::nanf("") : sample;
        }
    return elevation;
}

} // namespace terrane
