#include "topography.hpp"

#include "common/curves.hpp"

#include <algorithm>
#include <cmath>

namespace heightmap {
namespace {

using namespace common;
using terrane::ErrorCode;
using terrane::throwError;
using terrane::sdk::Setup;

/// Within this many metres of the image, the sea bed sinks from its edge to the open sea's depth.
constexpr int shelfWidth = 128;
constexpr float shoreDepth = 2.5f;
constexpr float defaultSeaDepth = 28;
/// Slopes are measured over this many metres.
constexpr int slopeStride = 3;

std::shared_ptr<const Relief> readRelief(const Setup& setup)
{
    const std::filesystem::path file = setup.text("file");
    // Only a range that follows the data can be flattened by outliers.
    Relief::Source source{file,
                          {},
                          terrane::Elevation::read,
                          std::string_view(setup.text("voids")) == "fill",
                          std::string_view(setup.text("outliers")) == "drop" &&
                              std::string_view(setup.text("range")) == "data",
                          setup.cacheFolder(),
                          2};
    for (const char* key : {"encoding", "width", "rows", "aspect", "nodata"})
        source.options.set(key, setup.text(key));
    const auto relief = terrane::attempt([&] { return Relief::of(source); });
    if (!relief)
        throwError(relief.error().code, "{}: {}", file.string(), relief.error().message);
    for (const std::string& warning : (*relief)->warnings())
        setup.warn(std::format("{}: {}", file.filename().string(), warning).c_str());
    return *relief;
}

/// The tolerance keeps a rounding error in the scale from adding a metre.
int lastMetreOf(int pixels, double step)
{
    return static_cast<int>(std::clamp(std::ceil(pixels * step - 1e-6) - 1, 0.0, 3e7));
}

} // namespace

Topography::Topography(const Setup& setup, int seaLevel)
    : relief_(readRelief(setup)),
      seaLevel_(seaLevel),
      stepX_(setup.number("scale") * std::max(relief_->pixelAspect(), 1.0)),
      stepZ_(setup.number("scale") / std::min(relief_->pixelAspect(), 1.0)),
      lastX_(lastMetreOf(relief_->width(), stepX_)),
      lastZ_(lastMetreOf(relief_->height(), stepZ_))
{
    if (const std::string_view range = setup.text("range"); range == "metres") {
        offset_ = setup.number("sea_level");
    } else {
        const double bottom = setup.number("min_y");
        const double top = setup.number("max_y");
        if (bottom > top)
            throwError(ErrorCode::Invalid, "min_y is {}, which is above max_y at {}", bottom, top);
        const std::optional<terrane::ValueRange> samples = range == "full" ? relief_->fullRange() : relief_->range();
        if (!samples)
            throwError(ErrorCode::Invalid,
                       "the file holds metres, which have no full scale; set range to data or metres");
        const double span = double{samples->highest} - samples->lowest;
        factor_ = span > 0 ? (top - bottom) / span : 0;
        offset_ = bottom - factor_ * samples->lowest;
    }
    // A sea in the file continues at its own depth, so that the image's outline does not show in the water.
    const float lowest = heightOf(relief_->range().lowest);
    seaBed_ = lowest < 0 ? minOf(lowest, -shoreDepth) : -defaultSeaDepth;
    warnOfClipping(setup);
}

void Topography::warnOfClipping(const Setup& setup) const
{
    const double lowest = std::round(offset_ + factor_ * relief_->range().lowest);
    const double highest = std::round(offset_ + factor_ * relief_->range().highest);
    if (lowest < setup.minY() || highest > setup.maxY())
        setup.warn(
            std::format("the heightmap's ground runs from y = {} to {}, and is cut off where it leaves the "
                        "world's height of {} to {}; set range=data with min_y and max_y, or make a taller world",
                        lowest, highest, setup.minY(), setup.maxY())
                .c_str());
}

float Topography::heightOf(float sample) const
{
    // Half a voxel is added since heights are rounded down. The limit is far beyond any world's.
    return static_cast<float>(std::clamp(offset_ + factor_ * sample + 0.5 - seaLevel_, -1e5, 1e5));
}

Topography::Point Topography::at(double x, double z, float swell) const
{
    if (covers(x, z)) {
        const float here = imageHeightAt(x, z);
        const float alongX = (imageHeightAt(x + slopeStride, z) - here) / slopeStride;
        const float alongZ = (imageHeightAt(x, z + slopeStride) - here) / slopeStride;
        return {here, std::sqrt(alongX * alongX + alongZ * alongZ)};
    }
    const double dx = x - std::clamp<double>(x, 0, lastX_);
    const double dz = z - std::clamp<double>(z, 0, lastZ_);
    const auto distance = static_cast<float>(std::sqrt(dx * dx + dz * dz));
    const float deep = seaBed_ + 0.4f * ramp(-6, -defaultSeaDepth, seaBed_) * defaultSeaDepth * swell;
    if (distance >= shelfWidth)
        return {deep, 0};
    // Land that reaches the edge ends in a cliff, so that the file alone decides where there is land.
    const float shore = minOf(imageHeightAt(x, z), -shoreDepth);
    return {mix(shore, deep, ease(0, shelfWidth, distance)), 0};
}

std::uint64_t Topography::digest(int x0, int z0, int x1, int z1) const
{
    std::uint64_t whole = 0;
    for (const double number : {offset_, factor_, stepX_, stepZ_, double{summit()}, double{seaBed_},
                                static_cast<double>(lastX_), static_cast<double>(lastZ_)})
        whole = terrane::sdk::scramble(whole + std::bit_cast<std::uint64_t>(number));
    if (x1 < -shelfWidth || z1 < -shelfWidth || x0 > lastX_ + shelfWidth || z0 > lastZ_ + shelfWidth)
        return whole;
    return whole + relief_->digest(x0 / stepX_, z0 / stepZ_, (x1 + slopeStride) / stepX_, (z1 + slopeStride) / stepZ_);
}

} // namespace heightmap
