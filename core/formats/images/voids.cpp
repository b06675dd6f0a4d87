#include "formats/images/voids.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace terrane {
namespace {

/// -10000 is black in Terrain-RGB, and the last two are the lowest and highest 32-bit integers.
constexpr std::array<float, 8> voidMarks{-9999, -10000, -32767, -32768, -99999, -999999, -0x1p31f, 0x1p31f};

bool isBeyondHeights(float sample)
{
    return std::isnan(sample) || std::abs(sample) > 1e30f;
}

/// Returns the first `count` samples by `order`, in one pass and with little memory. Skips voids and `ignored`.
template <class Order>
std::vector<float> extremesOf(std::span<const float> samples, std::size_t count, float ignored, Order order)
{
    std::vector<float> kept;
    std::optional<float> bound;
    for (const float sample : samples) {
        if (std::isnan(sample) || sample == ignored || (bound && !order(sample, *bound)))
            continue;
        kept.push_back(sample);
        if (kept.size() == 4 * count) {
            std::ranges::nth_element(kept, kept.begin() + static_cast<std::ptrdiff_t>(count) - 1, order);
            kept.resize(count);
            bound = kept.back();
        }
    }
    std::ranges::sort(kept, order);
    kept.resize(std::min(count, kept.size()));
    return kept;
}

/// Widens `range` to include steep summits and pits. Unlike spikes, they have a neighbour part of the way there.
ValueRange withSteepSummits(const Elevation& image, ValueRange bulk, ValueRange range)
{
    const ValueRange trusted = range;
    const auto sampleAt = [&](std::size_t x, std::size_t z) { return image.samples[z * image.width + x]; };
    for (int z = 0; z < image.height; ++z)
        for (int x = 0; x < image.width; ++x) {
            const float sample = sampleAt(x, z);
            if (std::isnan(sample) || range.contains(sample))
                continue;
            const float foot = std::clamp(sample, bulk.lowest, bulk.highest);
            for (int around = 0; around < 9; ++around) {
                const float neighbour = sampleAt(std::clamp(x + around % 3 - 1, 0, image.width - 1),
                                                 std::clamp(z + around / 3 - 1, 0, image.height - 1));
                if (trusted.contains(neighbour) && (neighbour - foot) / (sample - foot) > 0.25f)
                    range = {std::min(range.lowest, sample), std::max(range.highest, sample)};
            }
        }
    return range;
}

/// Returns the range without outliers among the samples other than `level`, which may be NaN. If nearly all of those
/// samples are equal, the range is only their value.
ValueRange trimmedRange(const Elevation& image, float level)
{
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(image.samples, [&](float sample) { return !std::isnan(sample) && sample != level; }));
    // Outliers are at most one sample in a hundred, but up to four in a small grid and at most two rows of a large one.
    const std::size_t maxOutliers =
        std::max(std::min(count / 100, 2 * static_cast<std::size_t>(std::sqrt(static_cast<double>(count)))),
                 std::min<std::size_t>(count / 16, 4));
    if (maxOutliers == 0)
        return image.range();
    const std::vector<float> low = extremesOf(image.samples, maxOutliers + 1, level, std::less());
    const std::vector<float> high = extremesOf(image.samples, maxOutliers + 1, level, std::greater());
    if (low.back() == high.back())
        return {low.back(), low.back()};
    const ValueRange bulk{std::fmin(low.back(), level), std::fmax(high.back(), level)};
    // A summit has few samples too, but they lead up to it in steps that are small beside its height.
    const auto endOf = [&](const std::vector<float>& tail) {
        std::size_t at = tail.size() - 1;
        while (at > 0 && std::abs(tail[at - 1] - tail[at]) <=
                             std::max(bulk.highest - bulk.lowest, std::abs(tail[at] - tail.back()) / 4))
            --at;
        return tail[at];
    };
    const ValueRange range{std::fmin(endOf(low), level), std::fmax(endOf(high), level)};
    return range.contains(low.front()) && range.contains(high.front()) ? range : withSteepSummits(image, bulk, range);
}

} // namespace

bool mayMarkVoid(float sample)
{
    return isBeyondHeights(sample) || (std::abs(sample) >= 9999 && std::ranges::contains(voidMarks, sample));
}

void findUndeclaredVoids(std::span<float> samples)
{
    // A mark with real samples near it is only another depth.
    std::vector<float> marks(voidMarks.begin(), voidMarks.end());
    for (const float sample : samples)
        if ((sample < -9000 || sample > 1e9f) && !mayMarkVoid(sample))
            std::erase_if(marks, [&](float mark) { return std::abs(sample - mark) < std::abs(mark) / 20; });
    std::ranges::replace_if(
        samples,
        [&](float sample) {
            return mayMarkVoid(sample) && (isBeyondHeights(sample) || std::ranges::contains(marks, sample));
        },
        std::nanf(""));
}

std::optional<float> suspectedVoidMark(const Elevation& image)
{
    const ValueRange whole = image.range();
    for (const float mark : {65535.0f, 32767.0f, 9999.0f, -999.0f}) {
        if (mark != whole.lowest && mark != whole.highest)
            continue;
        ValueRange rest{HUGE_VALF, -HUGE_VALF};
        for (const float sample : image.samples)
            if (sample != mark)
                rest = {std::min(rest.lowest, sample), std::max(rest.highest, sample)};
        if (rest.lowest < rest.highest && whole.highest - whole.lowest > 2 * (rest.highest - rest.lowest))
            return mark;
    }
    return std::nullopt;
}

ValueRange rangeWithoutOutliers(const Elevation& image)
{
    const ValueRange ofAll = trimmedRange(image, std::nanf(""));
    if (ofAll.lowest < ofAll.highest)
        return ofAll;
    // Nearly all the samples are a sea or a plain, so the rest are the land that matters.
    const ValueRange ofRest = trimmedRange(image, ofAll.lowest);
    return ofRest.lowest < ofRest.highest ? ofRest : image.range();
}

std::int64_t voidOutside(ValueRange range, std::span<float> samples)
{
    std::int64_t count = 0;
    for (float& sample : samples)
        if (!std::isnan(sample) && !range.contains(sample)) {
            sample = std::nanf("");
            ++count;
        }
    return count;
}

} // namespace terrane
