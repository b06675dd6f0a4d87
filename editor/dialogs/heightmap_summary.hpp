#pragma once

#include "formats/images/elevation.hpp"

namespace terrane {

/// What the import dialog needs of an elevation file, at a size that does not grow with the file's.
struct HeightmapSummary {
    static constexpr int thumbnailSide = 384;
    static constexpr std::size_t maxBins = 96;

    /// The file's description, without its samples.
    Elevation file;
    /// A small copy of the file, with square pixels.
    Elevation thumbnail;
    /// `wholeRange` includes the outliers, and `range` does not.
    ValueRange wholeRange, range;
    std::int64_t voids = 0, outliers = 0;
    /// The mean difference between neighbours, leaving out level ground.
    double meanStep = 0;
    /// How many samples lie in each equal part of `range`.
    std::vector<std::int64_t> histogram;

    static HeightmapSummary of(Elevation image);

    /// Returns the land's extent from west to east at a scale of 1, in metres.
    double unitWidth() const { return file.width * std::max(file.pixelAspect, 1.0); }
    double unitLength() const { return file.height / std::min(file.pixelAspect, 1.0); }
};

} // namespace terrane
