#include "formats/images/elevation.hpp"

#include "base/text.hpp"
#include "formats/images/gdal_xml.hpp"
#include "formats/images/georeference.hpp"
#include "formats/images/gis_text.hpp"
#include "formats/images/projection.hpp"
#include "formats/images/raw.hpp"
#include "formats/images/side_files.hpp"
#include "formats/images/unsupported_formats.hpp"
#include "formats/images/voids.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {
namespace {

constexpr std::size_t signatureBytes = 512;

/// Returns the result of `read` for the side file of a kind, if there is one. An error names the file.
template <class Read>
auto readSideFile(const SideFiles& files, SideFile kind, Read read)
    -> std::optional<std::invoke_result_t<Read, std::filesystem::path>>
{
    const auto found = files.find(kind);
    if (found == files.end())
        return std::nullopt;
    auto result = attempt([&] { return read(found->second); });
    if (!result)
        throwError(result.error().code, "its side file {} cannot be used: {}", found->second.filename().string(),
                   result.error().message);
    return *std::move(result);
}

auto parseSideFile(const SideFiles& files, SideFile kind, auto parse)
{
    return readSideFile(files, kind, [&](const std::filesystem::path& file) { return parse(toUtf8(readWhole(file))); });
}

std::optional<GridHeader> readGridHeader(const SideFiles& files)
{
    return parseSideFile(files, SideFile::Header, GridHeader::parse).value_or(std::nullopt);
}

/// PNG has no signed samples, and some programs forget to mark those of a TIFF.
void reinterpretAsSigned(Elevation& image)
{
    if (!image.fullRange || image.fullRange->highest != 65535)
        return;
    for (float& sample : image.samples)
        sample -= sample >= 32768 ? 65536 : 0;
    image.fullRange.reset();
}

Raster decodeAny(const std::filesystem::path& file, const SideFiles& sideFiles, int width, const Decoding& decoding)
{
    const std::string start = readStart(file, signatureBytes);
    const std::optional<SampleType> chosen = SampleType::of(decoding.encoding);
    if (start.empty())
        throwError(ErrorCode::Damaged, "it is empty");
    if (isPng(start) || isTiff(start)) {
        Raster raster = isPng(start) ? decodePng(file, decoding) : decodeTiff(file, decoding);
        if (chosen && chosen->kind == SampleType::Kind::Signed)
            reinterpretAsSigned(raster.image);
        return raster;
    }
    if (const std::optional<std::string> reason = chosen ? std::nullopt : Elevation::whyUnsupported(file))
        throw Exception({ErrorCode::Unsupported, *reason});
    if (isColourCode(decoding.encoding))
        throwError(ErrorCode::Invalid,
                   "only a PNG or a TIFF holds Terrarium or Terrain-RGB colours; set encoding=auto");
    if (isAsciiGrid(start))
        return decodeAsciiGrid(file, decoding);
    return readRaw(file, readGridHeader(sideFiles), width, decoding);
}

void convertToMetres(Elevation& image, const RasterTags& tags)
{
    const double unit = tags.metresPerHeightUnit.value_or(1);
    const Scaling scaling = tags.scaling.value_or(Scaling());
    const auto convert = [&](float sample) {
        const auto metres = static_cast<float>((sample * scaling.scale + scaling.offset) * unit);
        return std::abs(metres) < 1e30f ? metres : std::nanf("");
    };
    std::ranges::transform(image.samples, image.samples.begin(), convert);
    if (image.fullRange) {
        const auto [lowest, highest] =
            std::ranges::minmax({convert(image.fullRange->lowest), convert(image.fullRange->highest)});
        image.fullRange = lowest <= highest ? std::optional(ValueRange{lowest, highest}) : std::nullopt;
    }
}

template <class Choice>
Choice parseChoice(std::string_view key, std::string_view names, std::string_view word)
{
    const std::vector<std::string_view> choices = split(names, '|');
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end())
        throwError(ErrorCode::Invalid, "the setting {} takes one of {}, not {:?}", key, joined(choices), word);
    return static_cast<Choice>(found - choices.begin());
}

} // namespace

void ElevationOptions::set(std::string_view key, std::string_view value)
{
    const std::string word = lowered(trimmed(value));
    if (key == "encoding") {
        encoding = parseChoice<Encoding>(key, encodingNames, word);
    } else if (key == "rows") {
        rows = parseChoice<Rows>(key, rowNames, word);
    } else if (key == "width") {
        width = parseNumber<int>(word).value_or(-1);
        if (width < 0)
            throwError(ErrorCode::Invalid, "the setting width takes a whole number from 0, not {:?}", value);
    } else if (key == "aspect") {
        aspect = parseNumber<double>(word).value_or(-1);
        if (aspect < 0)
            throwError(ErrorCode::Invalid, "the setting aspect takes a number from 0, not {:?}", value);
    } else if (key == "nodata") {
        noData = parseGisNumber(word);
        findsVoids = word != "none";
        if (!noData && findsVoids && !word.empty() && word != "auto")
            throwError(ErrorCode::Invalid, "the setting nodata takes auto, none or a number, not {:?}", value);
    } else {
        throwError(ErrorCode::Invalid,
                   "a heightmap is read with the settings encoding, width, rows, aspect and nodata, not {:?}", key);
    }
}

bool Elevation::resembles(std::string_view start)
{
    return isPng(start) || isTiff(start) || isAsciiGrid(start);
}

bool Elevation::resemblesFile(const std::filesystem::path& file)
{
    const auto byContent = [&] {
        const std::string start = readStart(file, signatureBytes);
        if (resembles(start) || describeUnsupportedImage(file, start))
            return true;
        // A schematic may share its name with a raw file and its header.
        const std::string extension = lowered(file.extension().string());
        return (extension.empty() || extension == ".dat" || extension == ".img" || extension == ".bin") &&
               readGridHeader(sideFilesOf(file));
    };
    return hasRawExtension(file) || lowered(file.extension().string()) == ".asc" || attempt(byContent).value_or(false);
}

std::optional<std::string> Elevation::whyUnsupported(const std::filesystem::path& file)
{
    const std::string start = readStart(file, signatureBytes);
    const bool isHeader = lowered(file.extension().string()) == ".hdr";
    if (resembles(start) && !isHeader)
        return std::nullopt;
    std::optional<std::string> reason =
        describeUnsupportedImage(file, start).or_else([&] { return describeUnsupportedContainer(file, start); });
    // A header shows that a file is raw whatever its name. GTOPO30's tiles are named like USGS DEMs.
    if (reason && !describeUnsupportedImage({}, start) && !describeUnsupportedContainer({}, start) &&
        readGridHeader(sideFilesOf(file)))
        return std::nullopt;
    return reason;
}

Elevation Elevation::read(const std::filesystem::path& file, const ElevationOptions& options)
{
    const SideFiles sideFiles = sideFilesOf(file);
    const RasterTags aux = parseSideFile(sideFiles, SideFile::AuxXml, parseAuxXml).value_or(RasterTags());
    const Decoding decoding{options.encoding,
                            options.findsVoids ? Decoding::Voids::NoDataAndTransparency : Decoding::Voids::None,
                            options.noData ? options.noData : aux.noData};
    Raster raster = decodeAny(file, sideFiles, options.width, decoding);
    Elevation& image = raster.image;

    // As in GDAL, an .aux.xml overrides the file's position but not its heights. Other side files only fill gaps.
    RasterTags tags{.transform = aux.transform, .mapUnit = aux.mapUnit};
    tags.completeFrom(raster.tags);
    tags.completeFrom(aux);
    if (!tags.transform)
        tags.transform = parseSideFile(sideFiles, SideFile::WorldFile, parseWorldFile);
    if (!tags.mapUnit)
        tags.completeFrom(parseSideFile(sideFiles, SideFile::Projection, parseProjection).value_or(RasterTags()));
    raster.tags = tags;

    if (options.findsVoids) {
        readSideFile(sideFiles, SideFile::Mask, [&](const std::filesystem::path& mask) {
            applyMaskFile(mask, image);
            return true;
        });
        findUndeclaredVoids(image.samples);
        if (const std::optional<float> mark = options.noData ? std::nullopt : suspectedVoidMark(image))
            image.warnings.push_back(std::format("its samples of {0} lie far from all others; set nodata={0} if they "
                                                 "are voids, or nodata=none if they are heights",
                                                 *mark));
    }
    convertToMetres(image, isColourCode(options.encoding) ? RasterTags() : tags);
    if (std::ranges::all_of(image.samples, [](float sample) { return std::isnan(sample); }))
        throwError(ErrorCode::Invalid, "it holds nothing but voids{}",
                   options.findsVoids ? "; set nodata=none if its transparent or marked samples are heights" : "");
    applyGeoreference(raster, options);
    return std::move(image);
}

void Elevation::reserve(std::uint64_t newWidth, std::uint64_t newHeight)
{
    if (newWidth == 0 || newHeight == 0 || std::max(newWidth, newHeight) > 1'000'000 ||
        newWidth * newHeight > maxSamples)
        throwError(newWidth == 0 || newHeight == 0 ? ErrorCode::Damaged : ErrorCode::TooLarge,
                   "it has {} x {} samples, and a heightmap may have as many as 16385 x 16385", newWidth, newHeight);
    width = static_cast<int>(newWidth);
    height = static_cast<int>(newHeight);
    samples.reserve(newWidth * newHeight);
}

ValueRange Elevation::range() const
{
    // A comparison with NaN is false, so voids change nothing.
    ValueRange found{HUGE_VALF, -HUGE_VALF};
    for (const float sample : samples)
        found = {std::min(found.lowest, sample), std::max(found.highest, sample)};
    return found;
}

std::int64_t Elevation::countVoids() const
{
    return std::ranges::count_if(samples, [](float sample) { return std::isnan(sample); });
}

} // namespace terrane
