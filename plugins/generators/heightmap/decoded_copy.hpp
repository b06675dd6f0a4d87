#pragma once

#include "formats/images/elevation.hpp"

#include <span>

namespace heightmap {

/// Holds all that is known of an elevation file but its samples.
struct Summary {
    int width = 0, height = 0;
    terrane::ValueRange range;
    std::optional<terrane::ValueRange> fullRange;
    double pixelAspect = 1;
    std::vector<std::string> warnings;
    /// This is a summed-area table of the digests of squares of samples.
    std::vector<std::uint64_t> sums;
};

/// A cached file of a large heightmap's finished samples, from which a later process reads only the rows that it needs.
/// Every part has a checksum.
class DecodedCopy {
public:
    /// Throws if the file is missing or damaged.
    explicit DecodedCopy(const std::filesystem::path& file);
    /// Also removes the other files in its folder that have gone unused for a month, or that pass the size limit.
    static void write(const std::filesystem::path& file, const Summary& summary, std::span<const float> samples);

    const Summary& summary() const { return summary_; }
    /// Returns false if the row is damaged.
    bool readRow(int z, std::span<float> row);

private:
    std::ifstream in_;
    Summary summary_;
    std::streamoff firstRow_ = 0;
};

} // namespace heightmap
