#pragma once

#include "formats/bytes.hpp"

#include <optional>
#include <vector>

namespace terrane {

/// Settings that supply what a file does not state, or override what it states wrongly.
struct ElevationOptions {
    /// The encodings from U8 on are the sample types of raw files.
    enum class Encoding : std::uint8_t {
        Auto,
        Grey,
        Terrarium,
        TerrainRgb,
        Stored,
        U8,
        U16Little,
        U16Big,
        I16Little,
        I16Big,
        F32Little,
        F32Big
    };
    enum class Rows : std::uint8_t { Auto, NorthFirst, SouthFirst };

    /// These lists give the names used in settings, in the order of the enumerations.
    static constexpr const char* encodingNames =
        "auto|grey|terrarium|terrain-rgb|stored|u8|u16le|u16be|i16le|i16be|f32|f32be";
    static constexpr const char* rowNames = "auto|north-first|south-first";
    static constexpr double maxAspect = 100;

    Encoding encoding = Encoding::Auto;
    /// Counts the samples in a row of a raw file. If it is 0, the file must have a header or be square.
    int width = 0;
    Rows rows = Rows::Auto;
    /// Replaces the file's pixel aspect, unless it is 0.
    double aspect = 0;
    /// Replaces the file's no-data value.
    std::optional<double> noData{};
    /// If false, every finite sample is a height, however it is marked.
    bool findsVoids = true;

    bool operator==(const ElevationOptions&) const = default;
    /// Applies the setting `encoding`, `width`, `rows`, `aspect` or `nodata`, as a user types it. Throws on bad input.
    void set(std::string_view key, std::string_view value);
};

constexpr bool isColourCode(ElevationOptions::Encoding encoding)
{
    return encoding == ElevationOptions::Encoding::Terrarium || encoding == ElevationOptions::Encoding::TerrainRgb;
}

struct ValueRange {
    float lowest = 0, highest = 0;

    bool contains(float value) const { return value >= lowest && value <= highest; }
};

/// A heightmap's samples, in metres if the file has a unit. Rows run from the north, and columns from the west.
struct Elevation {
    static constexpr std::size_t maxSamples = std::size_t{16'385} * 16'385;
    /// Lists the file name patterns in the form that a file setting takes.
    static constexpr const char* patterns =
        "*.png|*.tif|*.tiff|*.asc|*.hgt|*.bil|*.bip|*.bsq|*.flt|*.raw|*.r8|*.r16|*.r32";

    std::string format;
    int width = 0, height = 0;
    /// A void, which is a sample without data, is NaN.
    std::vector<float> samples;
    /// Gives the values of black and white, if the samples are a picture's grey levels.
    std::optional<ValueRange> fullRange;
    /// This is a pixel's extent from west to east, divided by its extent from north to south.
    double pixelAspect = 1;
    /// This is a pixel's extent on the ground from west to east, if the file states it.
    std::optional<double> pixelWidthInMetres;
    /// Each warning describes a guess, and names the setting that overrides it.
    std::vector<std::string> warnings;

    /// Whether a file that begins with `start` is a PNG, a TIFF or an ASCII grid. A raw file has no signature.
    static bool resembles(std::string_view start);
    /// Also recognizes a raw file, by its name or header, and the unsupported formats that `read` can name.
    static bool resemblesFile(const std::filesystem::path& file);
    /// If a file is in a known but unsupported format, returns a message that names it and says what to do.
    static std::optional<std::string> whyUnsupported(const std::filesystem::path& file);
    /// Reads a file with its side files. The result has at least one sample that is no void.
    static Elevation read(const std::filesystem::path& file, const ElevationOptions& options);

    /// Sets the size and reserves the samples. Throws before allocating if the size is past the limit.
    void reserve(std::uint64_t newWidth, std::uint64_t newHeight);
    /// Returns the range of the samples, ignoring voids.
    ValueRange range() const;
    std::int64_t countVoids() const;
};

} // namespace terrane
