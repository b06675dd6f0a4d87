#include "formats/images/png.hpp"

#include "formats/images/pixels.hpp"

#include <png.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace terrane {
namespace {

/// libpng requires only that an error handler does not return.
[[noreturn]] void throwPngError(png_structp /*png*/, png_const_charp message)
{
    throwError(ErrorCode::Damaged, "it is cut short or damaged: {}", message);
}

struct PngReader {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throwPngError, [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);

    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

    /// Reads the header. `in` must outlive the reading.
    void start(ByteReader<>& in) const
    {
        png_set_user_limits(png, 0x7fffffff, 0x7fffffff);
        png_set_read_fn(png, &in, [](png_structp self, png_bytep out, std::size_t count) {
            std::ranges::copy(static_cast<ByteReader<>*>(png_get_io_ptr(self))->take(count), out);
        });
        png_read_info(png, info);
    }
};

struct PngWriter {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throwPngError, nullptr);
    png_infop info = png_create_info_struct(png);

    ~PngWriter() { png_destroy_write_struct(&png, &info); }
};

PixelFormat pixelFormatOf(const PngReader& reader)
{
    const int colourType = png_get_color_type(reader.png, reader.info);
    const bool isRgb = colourType == PNG_COLOR_TYPE_RGB || colourType == PNG_COLOR_TYPE_RGB_ALPHA;
    PixelFormat format{{SampleType::Kind::Unsigned, png_get_bit_depth(reader.png, reader.info), std::endian::big},
                       isRgb ? 3U : 1U,
                       isRgb};
    png_colorp colours = nullptr;
    int count = 0;
    if (colourType == PNG_COLOR_TYPE_PALETTE && png_get_PLTE(reader.png, reader.info, &colours, &count) != 0) {
        for (const png_color& colour : std::span(colours, count))
            format.palette.push_back(
                {static_cast<float>(colour.red), static_cast<float>(colour.green), static_cast<float>(colour.blue)});
        format.palette.resize(256);
    }
    return format;
}

/// Applies a tRNS chunk, which holds either an alpha for each palette index or the one colour that is transparent.
void findKeyedPixels(const PngReader& reader, const PixelFormat& format, PixelRun& run)
{
    png_bytep alphas = nullptr;
    int count = 0;
    png_color_16p key = nullptr;
    if (png_get_tRNS(reader.png, reader.info, &alphas, &count, &key) == 0)
        return;
    run.alpha.resize(run.bands[0].size());
    for (std::size_t at = 0; at < run.alpha.size(); ++at) {
        const auto band = [&](std::size_t number) { return static_cast<std::uint16_t>(run.bands[number][at]); };
        bool isClear = false;
        if (!format.palette.empty())
            isClear = std::cmp_less(band(0), count) && alphas[band(0)] == 0;
        else if (format.isRgb)
            isClear = band(0) == key->red && band(1) == key->green && band(2) == key->blue;
        else
            isClear = band(0) == key->gray;
        run.alpha[at] = isClear ? 0 : 1;
    }
}

} // namespace

bool isPng(std::string_view start)
{
    return start.starts_with("\x89PNG");
}

Raster decodePng(const std::filesystem::path& file, const Decoding& decoding)
{
    const std::string bytes = readWhole(file);
    ByteReader in(bytes);
    const PngReader reader;
    reader.start(in);
    Raster raster;
    Elevation& image = raster.image;
    image.format = "png";
    image.reserve(png_get_image_width(reader.png, reader.info), png_get_image_height(reader.png, reader.info));
    const PixelFormat format = pixelFormatOf(reader);
    const PixelDecoder decoder(format, decoding.encoding, decoding.voidMark({}));
    image.fullRange = decoder.fullRange();
    const int passes = png_set_interlace_handling(reader.png);
    png_read_update_info(reader.png, reader.info);

    const std::size_t width = image.width;
    const std::size_t channels = png_get_channels(reader.png, reader.info);
    const std::size_t rowBytes = png_get_rowbytes(reader.png, reader.info);
    const bool readsAlpha = decoding.voids == Decoding::Voids::NoDataAndTransparency;
    PixelRun run;
    const auto takeRow = [&](const char* row) {
        for (unsigned band = 0; band < format.bands; ++band) {
            run.bands[band].resize(width);
            format.type.unpack(row, band, channels, run.bands[band]);
        }
        if (readsAlpha && channels > format.bands) {
            run.alpha.resize(width);
            format.type.unpack(row, format.bands, channels, run.alpha);
        } else if (readsAlpha) {
            findKeyedPixels(reader, format, run);
        }
        image.samples.resize(image.samples.size() + width);
        decoder.decode(run, std::span(image.samples).last(width));
    };

    // Only an interlaced picture is held whole. The buffer grows as rows arrive, since the header may lie.
    std::string rows;
    for (int pass = 1; pass <= passes; ++pass)
        for (std::size_t row = 0; std::cmp_less(row, image.height); ++row) {
            const std::size_t start = passes > 1 ? row * rowBytes : 0;
            rows.resize(std::max(rows.size(), start + rowBytes));
            png_read_row(reader.png, reinterpret_cast<png_bytep>(&rows[start]), nullptr);
            if (pass == passes)
                takeRow(&rows[start]);
        }
    return raster;
}

ColourPicture readColourPng(const std::filesystem::path& file)
{
    return decodeColourPng(readWhole(file), 16'385);
}

ColourPicture decodeColourPng(std::string_view bytes, int maxSquare)
{
    if (!isPng(bytes))
        throwError(ErrorCode::Unsupported, "it is not a PNG, and only a PNG's colours can be read");
    ByteReader in(bytes);
    const PngReader reader;
    reader.start(in);
    const std::size_t width = png_get_image_width(reader.png, reader.info);
    const std::size_t height = png_get_image_height(reader.png, reader.info);
    if (width * height > static_cast<std::size_t>(maxSquare) * maxSquare)
        throwError(ErrorCode::TooLarge, "it is {0} x {1}, and a picture may have {2},{3:03} x {2},{3:03} pixels", width,
                   height, maxSquare / 1000, maxSquare % 1000);
    png_set_expand(reader.png);
    png_set_scale_16(reader.png);
    png_set_gray_to_rgb(reader.png);
    png_set_bgr(reader.png);
    png_set_add_alpha(reader.png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(reader.png);
    png_read_update_info(reader.png, reader.info);
    ColourPicture picture{static_cast<int>(width), static_cast<int>(height)};
    for (int pass = 0; pass < passes; ++pass)
        for (std::size_t row = 0; row < height; ++row) {
            picture.pixels.resize(std::max(picture.pixels.size(), (row + 1) * width)); // The header may lie.
            png_read_row(reader.png, reinterpret_cast<png_bytep>(&picture.pixels[row * width]), nullptr);
        }
    return picture;
}

void writeGreyPng(const std::filesystem::path& file, int width, int height,
                  const std::function<void(std::span<std::uint16_t>)>& fillRow)
{
    OutputFile out(file);
    const PngWriter writer;
    png_set_user_limits(writer.png, 0x7fffffff, 0x7fffffff);
    png_set_write_fn(
        writer.png, &out,
        [](png_structp png, png_bytep bytes, std::size_t count) {
            static_cast<OutputFile*>(png_get_io_ptr(png))->write({reinterpret_cast<const char*>(bytes), count});
        },
        [](png_structp) {});
    png_set_IHDR(writer.png, writer.info, width, height, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(writer.png, writer.info);
    png_set_swap(writer.png);
    std::vector<std::uint16_t> row(width);
    for (int done = 0; done < height; ++done) {
        fillRow(row);
        png_write_row(writer.png, reinterpret_cast<png_const_bytep>(row.data()));
    }
    png_write_end(writer.png, nullptr);
    out.finish();
}

} // namespace terrane
