#include "relief.hpp"

#include "formats/images/side_files.hpp"
#include "formats/images/voids.hpp"
#include "system/files.hpp"

#include <terrane/random.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <ranges>

namespace heightmap {
namespace {

using terrane::Elevation;

bool isVoid(float sample)
{
    return std::isnan(sample);
}

/// Places outside the image take the nearest edge's sample.
float sampleOf(const Elevation& image, int x, int z)
{
    return image.samples[static_cast<std::size_t>(std::clamp(z, 0, image.height - 1)) * image.width +
                         std::clamp(x, 0, image.width - 1)];
}

Elevation halved(const Elevation& image)
{
    Elevation half;
    half.reserve((image.width + 1) / 2, (image.height + 1) / 2);
    for (int z = 0; z < half.height; ++z)
        for (int x = 0; x < half.width; ++x) {
            float sum = 0;
            float count = 0;
            for (int corner = 0; corner < 4; ++corner)
                if (const float sample = sampleOf(image, 2 * x + corner % 2, 2 * z + corner / 2); !isVoid(sample)) {
                    sum += sample;
                    count += 1;
                }
            half.samples.push_back(count > 0 ? sum / count : std::nanf(""));
        }
    return half;
}

/// Halves the image until the voids close, and then fills each level's voids from the next smaller level.
Elevation withoutVoids(Elevation image)
{
    std::vector<Elevation> levels;
    levels.push_back(std::move(image));
    while (std::ranges::any_of(levels.back().samples, isVoid))
        levels.push_back(halved(levels.back()));
    for (; levels.size() > 1; levels.pop_back()) {
        Elevation& fine = levels[levels.size() - 2];
        for (std::size_t at = 0; at < fine.samples.size(); ++at) {
            if (!isVoid(fine.samples[at]))
                continue;
            const auto x = static_cast<int>(at % fine.width);
            const auto z = static_cast<int>(at / fine.width);
            const auto coarse = [&](int dx, int dz) {
                return sampleOf(levels.back(), x / 2 + dx * (x % 2 * 2 - 1), z / 2 + dz * (z % 2 * 2 - 1));
            };
            fine.samples[at] = (9 * coarse(0, 0) + 3 * coarse(1, 0) + 3 * coarse(0, 1) + coarse(1, 1)) / 16;
        }
    }
    return std::move(levels.front());
}

/// Interpolates between the middle two points with a clamped Catmull-Rom spline.
float spline(const std::array<float, 4>& p, float t)
{
    const float value =
        p[1] +
        0.5f * t * (p[2] - p[0] + t * (2 * p[0] - 5 * p[1] + 4 * p[2] - p[3] + t * (3 * (p[1] - p[2]) + p[3] - p[0])));
    return std::clamp(value, std::min(p[1], p[2]), std::max(p[1], p[2]));
}

using FileStamp = std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::uintmax_t>;

std::vector<FileStamp> stampsOf(const std::filesystem::path& file)
{
    std::vector<FileStamp> stamps;
    const auto add = [&](const std::filesystem::path& each) {
        std::error_code missing;
        stamps.emplace_back(each, terrane::modifiedAt(each), file_size(each, missing));
    };
    add(file);
    std::ranges::for_each(terrane::sideFilesOf(file) | std::views::values, add);
    return stamps;
}

} // namespace

std::shared_ptr<const Relief> Relief::of(const Source& source)
{
    struct Entry {
        Source source;
        std::vector<FileStamp> stamps;
        std::weak_ptr<const Relief> relief;
    };
    static std::mutex mutex;
    static std::vector<Entry> inUse;
    const std::vector<FileStamp> stamps = stampsOf(source.file);
    const std::scoped_lock lock(mutex);
    std::erase_if(inUse, [](const Entry& entry) { return entry.relief.expired(); });
    for (const Entry& entry : inUse)
        if (auto relief = entry.relief.lock(); relief && entry.source == source && entry.stamps == stamps)
            return relief;
    auto relief = std::make_shared<const Relief>(source);
    inUse.push_back({source, stamps, relief});
    return relief;
}

Relief::Relief(const Source& source)
    : image_(source.read(source.file, source.options)),
      range_(source.dropsOutliers ? terrane::rangeWithoutOutliers(image_) : image_.range())
{
    if (const std::int64_t outliers = source.dropsOutliers ? terrane::voidOutside(range_, image_.samples) : 0)
        image_.warnings.push_back(std::format("{} far outside the range of the rest, {} to {}, and left out so as not "
                                              "to flatten the land; set outliers=keep to keep them",
                                              outliers == 1 ? "1 sample is" : std::format("{} samples are", outliers),
                                              range_.lowest, range_.highest));
    if (source.fillsVoids)
        image_ = withoutVoids(std::move(image_));
    else
        std::ranges::replace_if(image_.samples, isVoid, range_.lowest);
    digestSquares();
}

float Relief::at(double x, double z) const
{
    const double column = std::floor(std::clamp(x, 0.0, width() - 1.0));
    const double row = std::floor(std::clamp(z, 0.0, height() - 1.0));
    const auto within = [](double place, double whole) {
        return static_cast<float>(std::clamp(place - whole, 0.0, 1.0));
    };
    std::array<float, 4> rows{};
    for (int dz = 0; dz < 4; ++dz) {
        std::array<float, 4> samples{};
        for (int dx = 0; dx < 4; ++dx)
            samples[dx] = sampleOf(image_, static_cast<int>(column) + dx - 1, static_cast<int>(row) + dz - 1);
        rows[dz] = spline(samples, within(x, column));
    }
    return spline(rows, within(z, row));
}

void Relief::digestSquares()
{
    const auto cornersAlong = [](int pixels) { return static_cast<std::size_t>((pixels - 1) / squareSide) + 2; };
    cornersInRow_ = cornersAlong(width());
    sums_.assign(cornersInRow_ * cornersAlong(height()), 0);
    for (int z = 0; z < height(); ++z)
        for (int x = 0; x < width(); ++x)
            sums_[(z / squareSide + 1) * cornersInRow_ + x / squareSide + 1] +=
                terrane::sdk::scramble((std::uint64_t{0x9e3779b9} * z + x) * 0x9e3779b97f4a7c15 +
                                       std::bit_cast<std::uint32_t>(sampleOf(image_, x, z)));
    for (std::size_t at = cornersInRow_; at < sums_.size(); ++at)
        if (at % cornersInRow_ != 0)
            sums_[at] += sums_[at - 1] + sums_[at - cornersInRow_] - sums_[at - cornersInRow_ - 1];
}

std::uint64_t Relief::digest(double x0, double z0, double x1, double z1) const
{
    constexpr int splineReach = 2;
    const auto squareOf = [](double place, int pixels) {
        return static_cast<std::size_t>(std::clamp(place, 0.0, pixels - 1.0)) / squareSide;
    };
    const std::size_t west = squareOf(x0 - splineReach, width());
    const std::size_t east = squareOf(x1 + splineReach, width()) + 1;
    const std::size_t north = squareOf(z0 - splineReach, height()) * cornersInRow_;
    const std::size_t south = (squareOf(z1 + splineReach, height()) + 1) * cornersInRow_;
    return sums_[south + east] - sums_[south + west] - sums_[north + east] + sums_[north + west];
}

} // namespace heightmap
