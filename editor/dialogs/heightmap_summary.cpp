#include "dialogs/heightmap_summary.hpp"

#include "formats/images/voids.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {
namespace {

/// Each pixel is the mean of the samples under it, or the nearest sample of a small file.
Elevation thumbnailOf(const Elevation& image)
{
    const double shape = image.width * image.pixelAspect / image.height;
    const auto sideFor = [](double share) {
        return std::max<std::uint64_t>(std::lround(HeightmapSummary::thumbnailSide * std::min(share, 1.0)), 1);
    };
    Elevation small;
    small.reserve(sideFor(shape), sideFor(1 / shape));
    const auto spanOf = [](std::size_t at, std::size_t count, std::size_t source) {
        return std::pair(at * source / count, std::max((at + 1) * source / count, at * source / count + 1));
    };
    for (int at = 0; at < small.width * small.height; ++at) {
        const auto [west, east] = spanOf(at % small.width, small.width, image.width);
        const auto [north, south] = spanOf(at / small.width, small.height, image.height);
        double sum = 0;
        double count = 0;
        for (std::size_t z = north; z < south; ++z)
            for (const float sample : std::span(image.samples).subspan(z * image.width + west, east - west))
                if (!std::isnan(sample)) {
                    sum += sample;
                    count += 1;
                }
        small.samples.push_back(count > 0 ? static_cast<float>(sum / count) : std::nanf(""));
    }
    return small;
}

std::vector<std::int64_t> histogramOf(const Elevation& image, ValueRange range)
{
    // Whole numbers are shared out evenly among the bins, which would otherwise look like a comb.
    const double span = double{range.highest} - range.lowest;
    const bool isWhole = std::ranges::none_of(image.samples, [](float sample) { return sample > std::floor(sample); });
    const double binWidth =
        isWhole ? std::ceil((span + 1) / HeightmapSummary::maxBins) : std::max(span, 1e-30) / HeightmapSummary::maxBins;
    std::vector<std::int64_t> bins(std::min(static_cast<std::size_t>(span / binWidth) + 1, HeightmapSummary::maxBins));
    for (const float sample : image.samples)
        if (range.contains(sample))
            ++bins[std::min(static_cast<std::size_t>((double{sample} - range.lowest) / binWidth), bins.size() - 1)];
    return bins;
}

double meanStepOf(const Elevation& image)
{
    // Steps that are smaller than a level of an 8-bit picture show only over some distance.
    const std::size_t stride = std::clamp(image.width / 64, 1, 4);
    double sum = 0;
    double count = 0;
    for (std::size_t at = 0; at + stride < image.samples.size(); at += image.samples.size() / 100'000 + 1)
        if (const double step = std::abs(image.samples[at + stride] - image.samples[at]);
            step > 0 && at % image.width + stride < static_cast<std::size_t>(image.width)) {
            sum += step / static_cast<double>(stride);
            count += 1;
        }
    return count > 0 ? sum / count : 0;
}

} // namespace

HeightmapSummary HeightmapSummary::of(Elevation image)
{
    HeightmapSummary summary;
    summary.wholeRange = image.range();
    summary.range = rangeWithoutOutliers(image);
    summary.voids = image.countVoids();
    summary.outliers = voidOutside(summary.range, image.samples);
    summary.meanStep = meanStepOf(image);
    summary.histogram = histogramOf(image, summary.range);
    summary.thumbnail = thumbnailOf(image);
    image.samples = std::vector<float>();
    summary.file = std::move(image);
    return summary;
}

} // namespace terrane
