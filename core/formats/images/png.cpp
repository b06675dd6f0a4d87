#include "formats/images/png.hpp"

#include "formats/images/elevation.hpp"

#include <png.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace terrane {
namespace {

/// libpng asks only that this does not return.
[[noreturn]] void failInPng(png_structp /*png*/, png_const_charp message)
{
    abortWith("it is cut short or damaged: {}", message);
}

struct PngReading {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, failInPng, [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);

    ~PngReading() { png_destroy_read_struct(&png, &info, nullptr); }
};

struct PngWriting {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, failInPng, nullptr);
    png_infop info = png_create_info_struct(png);

    ~PngWriting() { png_destroy_write_struct(&png, &info); }
};

/// One or three channels, with no gamma applied.
struct Pixels {
    std::string bytes;
    std::size_t channels = 1, depth = 1;

    int at(std::size_t pixel, std::size_t channel) const
    {
        const char* sample = &bytes[(pixel * channels + channel % channels) * depth];
        return depth == 2 ? load<std::uint16_t>(sample) : load<std::uint8_t>(sample);
    }
};

Pixels decodePng(const std::filesystem::path& file, Elevation& elevation)
{
    const std::string bytes = readWhole(file);
    ByteReader in(bytes);
    const PngReading reading;
    png_set_user_limits(reading.png, 0x7fffffff, 0x7fffffff);
    png_set_read_fn(reading.png, &in, [](png_structp png, png_bytep out, std::size_t count) {
        std::ranges::copy(static_cast<ByteReader<>*>(png_get_io_ptr(png))->take(count), out);
    });
    png_read_info(reading.png, reading.info);
    elevation.reserve(png_get_image_width(reading.png, reading.info), png_get_image_height(reading.png, reading.info));
    png_set_expand(reading.png);
    png_set_strip_alpha(reading.png);
    const int passes = png_set_interlace_handling(reading.png);
    png_read_update_info(reading.png, reading.info);

    Pixels pixels{{}, png_get_channels(reading.png, reading.info), png_get_bit_depth(reading.png, reading.info) / 8U};
    const std::size_t stride = png_get_rowbytes(reading.png, reading.info);
    for (int pass = 0; pass < passes; ++pass)
        for (std::size_t row = 0; std::cmp_less(row, elevation.height); ++row) {
            pixels.bytes.resize(
                std::max(pixels.bytes.size(), (row + 1) * stride)); // as it comes, since the header may lie
            png_read_row(reading.png, reinterpret_cast<png_bytep>(&pixels.bytes[row * stride]), nullptr);
        }
    return pixels;
}

} // namespace

Elevation readPngElevation(const std::filesystem::path& file, ElevationOptions::Encoding encoding)
{
    using enum ElevationOptions::Encoding;
    Elevation elevation;
    const Pixels pixels = decodePng(file, elevation);
    const bool isCoded = encoding == Terrarium || encoding == TerrainRgb;
    if (isCoded && (pixels.channels != 3 || pixels.depth != 1))
        abortWith("Terrarium and Terrain-RGB tiles have 8-bit colours, and this does not; set encoding=grey");
    elevation.format = "png";
    if (!isCoded)
        elevation.fullScale = pixels.depth == 2 ? 65535 : 255;
    const int greyWithin = pixels.depth == 2 ? 3 * 257 : 3;
    for (std::size_t pixel = 0; pixel < static_cast<std::size_t>(elevation.width) * elevation.height; ++pixel) {
        const int red = pixels.at(pixel, 0);
        const int green = pixels.at(pixel, 1);
        const int blue = pixels.at(pixel, 2);
        if (encoding == Auto && std::max({red, green, blue}) - std::min({red, green, blue}) > greyWithin)
            abortWith(
                "it is in colour, and nothing in it says how that codes height; set encoding=terrain-rgb for a Mapbox "
                "tile, encoding=terrarium, or encoding=grey to read its red");
        double value = red;
        if (encoding == Terrarium)
            value = 256 * red + green + blue / 256.0 - 32768;
        else if (encoding == TerrainRgb)
            value = (65536 * red + 256 * green + blue) / 10.0 - 10000;
        elevation.samples.push_back(static_cast<float>(value));
    }
    return elevation;
}

void writeGreyPng(const std::filesystem::path& file, int width, int height,
                  const std::function<void(std::span<std::uint16_t>)>& fillRow)
{
    OutputFile out(file);
    const PngWriting writing;
    png_set_user_limits(writing.png, 0x7fffffff, 0x7fffffff);
    png_set_write_fn(
        writing.png, &out,
        [](png_structp png, png_bytep bytes, std::size_t count) {
            static_cast<OutputFile*>(png_get_io_ptr(png))->write({reinterpret_cast<const char*>(bytes), count});
        },
        [](png_structp) {});
    png_set_IHDR(writing.png, writing.info, width, height, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(writing.png, writing.info);
    png_set_swap(writing.png);
    std::vector<std::uint16_t> row(width);
    for (int done = 0; done < height; ++done) {
        fillRow(row);
        png_write_row(writing.png, reinterpret_cast<png_const_bytep>(row.data()));
    }
    png_write_end(writing.png, nullptr);
    out.finish();
}

} // namespace terrane
