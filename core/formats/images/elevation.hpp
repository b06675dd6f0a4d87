#pragma once

#include "formats/bytes.hpp"

#include <optional>
#include <vector>

namespace terrane {

/// What a file cannot say for itself, or says wrongly.
struct ElevationOptions {
    /// Those from U8 on are the sample types of raw files.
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

    /// As settings spell them, in the order of the enumerations.
    static constexpr const char* encodingNames =
        "auto|grey|terrarium|terrain-rgb|stored|u8|u16le|u16be|i16le|i16be|f32|f32be";
    static constexpr const char* rowNames = "auto|north-first|south-first";
    static constexpr double maxAspect = 100;

    Encoding encoding = Encoding::Auto;
    /// The samples in a row of a raw file. With 0, it must have a header or be square.
    int width = 0;
    Rows rows = Rows::Auto;
    /// Replaces the file's pixel aspect, unless it is 0.
    double aspect = 0;
    /// Replaces the file's no-data value.
    std::optional<double> noData{};
    /// If false, every finite sample is a height, however it is marked.
    bool findsVoids = true;

    bool operator==(const ElevationOptions&) const = default;
    /// Applies the setting `encoding`, `width`, `rows`, `aspect` or `nodata`, as a user types it. Aborts on any other.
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
    /// The names that the files go by, as a file setting lists them.
    static constexpr const char* patterns =
        "*.png|*.tif|*.tiff|*.asc|*.hgt|*.bil|*.bip|*.bsq|*.flt|*.raw|*.r8|*.r16|*.r32";

    std::string format;
    int width = 0, height = 0;
    /// A void is NaN.
    std::vector<float> samples;
    /// The samples that black and white stand for, if it is a picture's grey.
    std::optional<ValueRange> fullRange;
    /// A pixel's extent from west to east, divided by its extent from north to south.
    double pixelAspect = 1;
    /// A pixel's extent from west to east on the ground, if the file says.
    std::optional<double> pixelWidthInMetres;
    /// Each tells of a guess, and names the setting that settles it.
    std::vector<std::string> warnings;

    /// Whether a file that starts so is a PNG, a TIFF or an ASCII grid. A raw file has no signature.
    static bool resembles(std::string_view start);
    /// Also true for a raw file, by its name or its header, and for a format that `read` refuses by name.
    static bool resemblesFile(const std::filesystem::path& file);
    /// Names a file's format, if it is one that is known and not read, and says what to do.
    static std::optional<std::string> whyUnread(const std::filesystem::path& file);
    /// Reads a file with its side files. The result has at least one sample that is no void.
    static Elevation read(const std::filesystem::path& file, const ElevationOptions& options);

    /// Aborts past the limit, before it takes any memory.
    void reserve(std::uint64_t newWidth, std::uint64_t newHeight);
    /// Leaves out the voids.
    ValueRange range() const;
    std::int64_t countVoids() const;
};

} // namespace terrane
