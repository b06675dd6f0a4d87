#pragma once

#include "formats/bytes.hpp"

#include <optional>
#include <vector>

namespace terrane {

/// What a file cannot say for itself.
struct ElevationOptions {
    enum class Encoding : std::uint8_t { Auto, Grey, Terrarium, TerrainRgb, U8, U16Little, U16Big, I16Big, F32 };

    Encoding encoding = Encoding::Auto;
    /// Of a raw file. With 0 it must be square.
    int width = 0;

    auto operator<=>(const ElevationOptions&) const = default;
};

/// A heightmap's samples as they are stored, or for a colour-coded one in metres. Rows run from the north.
struct Elevation {
    static constexpr std::size_t mostSamples = std::size_t{16'385} * 16'385;

    std::string format;
    int width = 0, height = 0;
    /// A void is NaN.
    std::vector<float> samples;
    /// The highest value that its format can hold, if it is a picture's grey.
    std::optional<float> fullScale;

    /// Whether a file that starts so is a PNG or a TIFF. A raw file has no sign.
    static bool resembles(std::string_view start);
    /// Also by the name that raw files go by.
    static bool resemblesFile(const std::filesystem::path& file);
    static Elevation read(const std::filesystem::path& file, ElevationOptions options);

    /// Aborts past the limit, before it takes any memory.
    void reserve(std::uint64_t newWidth, std::uint64_t newHeight);
};

Elevation readPngElevation(const std::filesystem::path& file, ElevationOptions::Encoding encoding);
Elevation readTiffElevation(const std::filesystem::path& file);
Elevation readRawElevation(const std::filesystem::path& file, ElevationOptions options);

} // namespace terrane
