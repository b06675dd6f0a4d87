#include "formats/images/geotiff.hpp"
#include "formats/images/pixels.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
#include <utility>

namespace terrane {
namespace {

SampleType sampleTypeOf(const TiffFile& tiff)
{
    const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (format > SAMPLEFORMAT_VOID)
        throwError(ErrorCode::Unsupported, "its samples are complex numbers, as in radar data, and not heights");
    SampleType type{SampleType::Kind::Unsigned, tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)};
    if (format == SAMPLEFORMAT_INT)
        type.kind = SampleType::Kind::Signed;
    else if (format == SAMPLEFORMAT_IEEEFP)
        type.kind = SampleType::Kind::Float;
    type.requireReadable();
    return type;
}

void requireCodec(const TiffFile& tiff)
{
    const auto scheme = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION);
    if (TIFFIsCODECConfigured(scheme) != 0)
        return;
    std::string name = std::format("method {}", scheme);
    if (const TIFFCodec* codec = TIFFFindCODEC(scheme))
        name = codec->name;
    else if (scheme == 50002 || scheme == 52546)
        name = "JPEG XL";
    else if (scheme == 33003 || scheme == 33005 || scheme == 34712)
        name = "JPEG 2000";
    throwError(ErrorCode::Unsupported,
               "it is a TIFF compressed with {}, which is not read; save it with Deflate or LZW", name);
}

/// Reads some bands of the current directory, block by block. A strip is treated as a tile as wide as the picture.
class TiffBlocks {
public:
    /// Receives the index of a run's first pixel, and the run. A run that the file omits is filled with `missing`.
    using Visit = std::function<void(std::size_t, const PixelRun&)>;

    TiffBlocks(const TiffFile& tiff, unsigned bands, std::optional<unsigned> alphaBand)
        : tiff_(tiff),
          type_(sampleTypeOf(tiff)),
          isTiled_(TIFFIsTiled(tiff.get()) != 0),
          isPlanar_(tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
          width_(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
          height_(tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
          blockWidth_(isTiled_ ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width_),
          blockHeight_(isTiled_ ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                : std::min<std::size_t>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height_)),
          stride_(isPlanar_ ? 1 : tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
          rowBytes_((blockWidth_ * stride_ * type_.bits + 7) / 8)
    {
        requireCodec(tiff);
        for (unsigned band = 0; band < bands; ++band)
            wanted_.emplace_back(band, &run_.bands[band]);
        if (alphaBand)
            wanted_.emplace_back(*alphaBand, &run_.alpha);
        planes_.resize(isPlanar_ ? wanted_.size() : 1);
        if (rowBytes_ == 0 || blockHeight_ == 0 || blockHeight_ > 2 * maxFileBytes / rowBytes_ / planes_.size())
            throwError(ErrorCode::TooLarge, "its tiles or strips are empty, or larger than the limit of {} MiB",
                       2 * maxFileBytes >> 20);
    }

    /// Returns whether the file omits any block.
    bool read(float missing, const Visit& visit)
    {
        bool isSparse = false;
        for (std::size_t top = 0; top < height_; top += blockHeight_)
            for (std::size_t left = 0; left < width_; left += blockWidth_) {
                const std::size_t rows = std::min(blockHeight_, height_ - top);
                const bool isStored = loadBlock(left, top, rows);
                isSparse = isSparse || !isStored;
                for (std::size_t row = 0; row < rows; ++row) {
                    unpackRow(row, std::min(blockWidth_, width_ - left), isStored ? 0 : missing);
                    visit((top + row) * width_ + left, run_);
                }
            }
        return isSparse;
    }

private:
    /// Returns false if the file omits every plane of the block. An omitted plane is left empty.
    bool loadBlock(std::size_t left, std::size_t top, std::size_t rows)
    {
        TIFF* const file = tiff_.get();
        for (const auto& [plane, wanted] : std::views::zip(planes_, wanted_)) {
            const auto band = static_cast<std::uint16_t>(isPlanar_ ? wanted.first : 0);
            const std::uint32_t number =
                isTiled_ ? TIFFComputeTile(file, left, top, 0, band) : TIFFComputeStrip(file, top, band);
            int failed = 0;
            const bool isStored = TIFFGetStrileByteCountWithErr(file, number, &failed) != 0;
            tiff_.require(failed == 0);
            plane.resize_and_overwrite(isStored ? rowBytes_ * blockHeight_ : 0,
                                       [](char*, std::size_t size) { return size; });
            const auto decode = isTiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
            tiff_.require(!isStored || std::cmp_greater_equal(decode(file, number, plane.data(), std::ssize(plane)),
                                                              rows * rowBytes_));
        }
        return !std::ranges::all_of(planes_, &std::string::empty);
    }

    void unpackRow(std::size_t row, std::size_t count, float omitted)
    {
        for (std::size_t at = 0; at < wanted_.size(); ++at) {
            const auto [band, values] = wanted_[at];
            values->resize(count);
            if (const std::string& plane = planes_[isPlanar_ ? at : 0]; plane.empty())
                std::ranges::fill(*values, omitted);
            else
                type_.unpack(&plane[row * rowBytes_], isPlanar_ ? 0 : band, stride_, *values);
        }
    }

    const TiffFile& tiff_;
    SampleType type_;
    bool isTiled_, isPlanar_;
    std::size_t width_, height_, blockWidth_, blockHeight_, stride_, rowBytes_;
    PixelRun run_;
    /// Pairs each band's number with its buffer in `run_`.
    std::vector<std::pair<unsigned, std::vector<float>*>> wanted_;
    std::vector<std::string> planes_;
};

std::optional<unsigned> alphaBandOf(const TiffFile& tiff)
{
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    const unsigned bands = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    for (unsigned extra = 0; extra < count && count < bands; ++extra)
        if (kinds[extra] == EXTRASAMPLE_ASSOCALPHA || kinds[extra] == EXTRASAMPLE_UNASSALPHA)
            return bands - count + extra;
    return std::nullopt;
}

std::vector<Rgb> paletteOf(const TiffFile& tiff, const SampleType& type)
{
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    std::vector<Rgb> palette;
    if (!type.fullRange() || TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
        return palette;
    const std::size_t count = std::size_t{1} << type.bits;
    // Some programs store 8-bit levels where 16 bits belong.
    const auto isNarrow = [&](const std::uint16_t* levels) { return std::ranges::max(std::span(levels, count)) < 256; };
    const int shift = isNarrow(red) && isNarrow(green) && isNarrow(blue) ? 0 : 8;
    for (std::size_t at = 0; at < count; ++at)
        palette.push_back({static_cast<float>(red[at] >> shift), static_cast<float>(green[at] >> shift),
                           static_cast<float>(blue[at] >> shift)});
    return palette;
}

PixelFormat pixelFormatOf(const TiffFile& tiff, ElevationOptions::Encoding encoding)
{
    std::uint16_t photometric = PHOTOMETRIC_MINISBLACK;
    TIFFGetField(tiff.get(), TIFFTAG_PHOTOMETRIC, &photometric);
    if (photometric == PHOTOMETRIC_YCBCR && tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
        TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        photometric = PHOTOMETRIC_RGB;
    }
    PixelFormat format{sampleTypeOf(tiff),
                       alphaBandOf(tiff).value_or(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
                       photometric == PHOTOMETRIC_RGB, photometric == PHOTOMETRIC_MINISWHITE};
    if (photometric == PHOTOMETRIC_PALETTE)
        format.palette = paletteOf(tiff, format.type);
    // A GIS colours its heights with such a table, while a paint program keeps a picture's greys in it.
    if (encoding == ElevationOptions::Encoding::Auto && (format.type.bits > 8 || !format.hasGreyPalette()))
        format.palette.clear();
    return format;
}

bool isOfSize(const TiffFile& tiff, const Elevation& image)
{
    return std::cmp_equal(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), image.width) &&
           std::cmp_equal(tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH), image.height);
}

void applyMask(const TiffFile& mask, Elevation& image)
{
    TiffBlocks(mask, 1, {}).read(0, [&](std::size_t first, const PixelRun& run) {
        for (std::size_t at = 0; at < run.bands[0].size(); ++at)
            if (run.bands[0][at] == 0)
                image.samples[first + at] = std::nanf("");
    });
}

/// A mask follows the picture as a directory of its own, among the overviews.
void applyInternalMask(const TiffFile& tiff, Elevation& image)
{
    constexpr int maxDirectories = 64;
    for (int tried = 0; tried < maxDirectories && TIFFReadDirectory(tiff.get()) != 0; ++tried)
        if (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_MASK && isOfSize(tiff, image)) {
            applyMask(tiff, image);
            return;
        }
}

} // namespace

bool isTiff(std::string_view start)
{
    using namespace std::string_view_literals;
    return std::ranges::contains(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, start.substr(0, 4));
}

Raster decodeTiff(const std::filesystem::path& file, const Decoding& decoding)
{
    const TiffFile tiff(file);
    Raster raster{{}, geoTagsOf(tiff), rowOrderHintOf(tiff)};
    Elevation& image = raster.image;
    image.format = "tiff";
    image.reserve(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    const PixelFormat format = pixelFormatOf(tiff, decoding.encoding);
    const PixelDecoder decoder(format, decoding.encoding, decoding.voidMark(raster.tags.noData));
    image.fullRange = decoder.fullRange();
    if (format.whiteIsZero && decoding.encoding == ElevationOptions::Encoding::Auto)
        image.warnings.emplace_back("it shows 0 as white, so its dark parts are high; set encoding=grey to make its "
                                    "light parts high, or encoding=stored to keep it so");
    if (format.bands >= 3 && format.type.bits == 8 && !format.isRgb &&
        decoding.encoding == ElevationOptions::Encoding::Auto)
        image.warnings.emplace_back("only the first of its bands is read; set encoding=terrain-rgb or "
                                    "encoding=terrarium if they are colours, or encoding=stored to keep it so");

    const bool readsAlpha = decoding.voids == Decoding::Voids::NoDataAndTransparency;
    const float missing = decoding.voids == Decoding::Voids::None ? 0 : std::nanf("");
    TiffBlocks blocks(tiff, decoder.bandsNeeded(), readsAlpha ? alphaBandOf(tiff) : std::nullopt);
    const bool isSparse = blocks.read(missing, [&](std::size_t first, const PixelRun& run) {
        // The samples grow as blocks arrive, since the header may lie.
        const std::size_t count = run.bands[0].size();
        image.samples.resize(std::max(image.samples.size(), first + count));
        decoder.decode(run, std::span(image.samples).subspan(first, count));
    });
    if (isSparse && std::isnan(missing) && !raster.tags.noData && !decoding.noData)
        image.warnings.emplace_back("it omits some of its tiles, which are taken for voids; set nodata=none if they "
                                    "stand for a height of 0");
    if (readsAlpha)
        applyInternalMask(tiff, image);
    return raster;
}

void applyMaskFile(const std::filesystem::path& mask, Elevation& image)
{
    const TiffFile tiff(mask);
    if (!isOfSize(tiff, image))
        throwError(ErrorCode::Invalid, "it is not of the heightmap's size");
    applyMask(tiff, image);
}

} // namespace terrane
