#include "base/text.hpp"
#include "formats/images/gis_text.hpp"
#include "formats/images/grid_header.hpp"

#include <array>

namespace terrane {

bool isAsciiGrid(std::string_view start)
{
    constexpr std::array<std::string_view, 10> keys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                                    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    const std::string text = toUtf8(std::string(start));
    std::string_view rest = text;
    return std::ranges::contains(keys, lowered(takeWord(rest)));
}

Raster decodeAsciiGrid(const std::filesystem::path& file, const Decoding& decoding)
{
    const std::string text = toUtf8(readWhole(file));
    std::string_view rest = text;
    GridHeader header;
    std::string_view word = takeWord(rest);
    constexpr int maxKeys = 32;
    for (int keys = 0; keys < maxKeys && !word.empty() && word[0] >= 'A' && !parseGisNumber(word); ++keys) {
        header.add(word, takeWord(rest));
        word = takeWord(rest);
    }

    Raster raster{{}, header.tags(), {}};
    Elevation& image = raster.image;
    image.format = "asc";
    const std::size_t width = header.width();
    const std::size_t count = width * header.height();
    image.reserve(width, header.height());
    const float voidMark = decoding.voidMark(raster.tags.noData);
    for (std::size_t at = 0; at < count; ++at, word = takeWord(rest)) {
        if (word.empty())
            throwError(ErrorCode::Damaged, "it is cut short: its header promises {} x {} values, and it has {}", width,
                       image.height, at);
        const std::optional<double> value = parseGisNumber(word);
        if (!value)
            throwError(ErrorCode::Damaged, "its value in row {}, column {} is {:?}, which is no number", at / width + 1,
                       at % width + 1, word.substr(0, 40));
        const auto sample = static_cast<float>(*value);
        image.samples.push_back(sample == voidMark ? std::nanf("") : sample);
    }
    if (parseGisNumber(word))
        image.warnings.push_back(std::format("it has more values than the {} x {} that ncols and nrows promise, and "
                                             "the rest are left out",
                                             width, image.height));
    return raster;
}

} // namespace terrane
