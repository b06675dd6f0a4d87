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

std::uint64_t digestOfText(std::string_view text)
{
    return std::hash<std::string_view>()(text);
}

std::uint64_t stampOf(const std::filesystem::path& file)
{
    std::string stamps;
    const auto add = [&](const std::filesystem::path& each) {
        std::error_code missing;
        stamps += std::format("{:?} {} {}", terrane::fullPath(each).string(),
                              terrane::modifiedAt(each).time_since_epoch().count(), file_size(each, missing));
    };
    add(file);
    std::ranges::for_each(terrane::sideFilesOf(file) | std::views::values, add);
    return digestOfText(stamps);
}

std::filesystem::path copyFileOf(const Relief::Source& source, std::uint64_t stamp)
{
    const auto& [encoding, width, rows, aspect, noData, findsVoids] = source.options;
    const std::string key =
        std::format("{}", std::tuple(READER_DIGEST, stamp, source.version, source.fillsVoids, source.dropsOutliers,
                                     std::to_underlying(encoding), width, std::to_underlying(rows), aspect,
                                     noData.value_or(std::nan("")), findsVoids));
    return source.cacheFolder / "heightmaps" / std::format("{:016x}", digestOfText(key));
}

constexpr int squareSide = 32;

std::size_t cornersAlong(int pixels)
{
    return static_cast<std::size_t>((pixels - 1) / squareSide) + 2;
}

std::vector<std::uint64_t> sumDigests(const Elevation& image)
{
    const std::size_t cornersInRow = cornersAlong(image.width);
    std::vector<std::uint64_t> sums(cornersInRow * cornersAlong(image.height));
    const float* sample = image.samples.data();
    for (int z = 0; z < image.height; ++z)
        for (int x = 0; x < image.width; ++x)
            sums[(z / squareSide + 1) * cornersInRow + x / squareSide + 1] += terrane::sdk::scramble(
                (std::uint64_t{0x9e3779b9} * z + x) * 0x9e3779b97f4a7c15 + std::bit_cast<std::uint32_t>(*sample++));
    for (std::size_t at = cornersInRow; at < sums.size(); ++at)
        if (at % cornersInRow != 0)
            sums[at] += sums[at - 1] + sums[at - cornersInRow] - sums[at - cornersInRow - 1];
    return sums;
}

std::pair<Summary, std::vector<float>> readFinished(const Relief::Source& source)
{
    Elevation image = source.read(source.file, source.options);
    const terrane::ValueRange range = source.dropsOutliers ? terrane::rangeWithoutOutliers(image) : image.range();
    if (const std::int64_t outliers = source.dropsOutliers ? terrane::voidOutside(range, image.samples) : 0)
        image.warnings.push_back(std::format("{} far outside the range of the rest, {} to {}, and left out so as not "
                                             "to flatten the land; set outliers=keep to keep them",
                                             outliers == 1 ? "1 sample is" : std::format("{} samples are", outliers),
                                             range.lowest, range.highest));
    if (source.fillsVoids)
        image = withoutVoids(std::move(image));
    else
        std::ranges::replace_if(image.samples, isVoid, range.lowest);
    Summary summary{image.width,    image.height,     range, image.fullRange, image.pixelAspect,
                    image.warnings, sumDigests(image)};
    return {std::move(summary), std::move(image.samples)};
}

} // namespace

std::shared_ptr<const Relief> Relief::of(const Source& source)
{
    static std::mutex mutex;
    static std::vector<std::weak_ptr<const Relief>> inUse;
    const std::uint64_t stamp = stampOf(source.file);
    const std::scoped_lock lock(mutex);
    std::erase_if(inUse, [](const auto& entry) { return entry.expired(); });
    for (const auto& entry : inUse)
        if (auto relief = entry.lock(); relief && relief->source_ == source && relief->stamp_ == stamp)
            return relief;
    auto relief = std::make_shared<const Relief>(source, stamp);
    inUse.push_back(relief);
    return relief;
}

Relief::Relief(Source source, std::uint64_t stamp)
    : source_(std::move(source)), stamp_(stamp), copyFile_(copyFileOf(source_, stamp))
{
    constexpr std::size_t minCopiedSamples = 2048UZ * 2048;
    const bool hasCache = !source_.cacheFolder.empty();
    std::vector<float> samples;
    if (hasCache && terrane::attempt([&] { summary_ = copy_.emplace(copyFile_).summary(); })) {
        rows_ = std::vector<std::atomic<const float*>>(height());
        return;
    }
    std::tie(summary_, samples) = readFinished(source_);
    if (hasCache && samples.size() >= minCopiedSamples && stampOf(source_.file) == stamp)
        std::ignore = terrane::attempt([&] { DecodedCopy::write(copyFile_, summary_, samples); });
    rows_ = std::vector<std::atomic<const float*>>(height());
    keep(std::move(samples));
}

void Relief::keep(std::vector<float> samples) const
{
    const float* row = kept_.emplace_back(std::move(samples)).data();
    for (std::atomic<const float*>& entry : rows_)
        entry = std::exchange(row, row + width());
}

const float* Relief::rowAt(int z) const
{
    const float* row = rows_[z].load(std::memory_order_acquire);
    return row != nullptr ? row : loadRow(z);
}

const float* Relief::loadRow(int z) const
{
    const std::scoped_lock lock(loading_);
    if (rows_[z] != nullptr)
        return rows_[z];
    if (std::vector<float> row(width()); copy_ && copy_->readRow(z, row))
        return rows_[z] = kept_.emplace_back(std::move(row)).data();

    copy_.reset();
    std::ignore = terrane::attempt([&] { terrane::removeAll(copyFile_); });
    auto [summary, samples] = readFinished(source_);
    if (summary.sums != summary_.sums || summary.width != width() || summary.height != height())
        throwError(terrane::ErrorCode::Io, "{} has changed meanwhile", source_.file.string());
    keep(std::move(samples));
    return rows_[z];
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
        const float* line = rowAt(std::clamp(static_cast<int>(row) + dz - 1, 0, height() - 1));
        std::array<float, 4> samples{};
        for (int dx = 0; dx < 4; ++dx)
            samples[dx] = line[std::clamp(static_cast<int>(column) + dx - 1, 0, width() - 1)];
        rows[dz] = spline(samples, within(x, column));
    }
    return spline(rows, within(z, row));
}

std::uint64_t Relief::digest(double x0, double z0, double x1, double z1) const
{
    constexpr int splineReach = 2;
    const auto squareOf = [](double place, int pixels) {
        return static_cast<std::size_t>(std::clamp(place, 0.0, pixels - 1.0)) / squareSide;
    };
    const std::size_t west = squareOf(x0 - splineReach, width());
    const std::size_t east = squareOf(x1 + splineReach, width()) + 1;
    const std::size_t north = squareOf(z0 - splineReach, height()) * cornersAlong(width());
    const std::size_t south = (squareOf(z1 + splineReach, height()) + 1) * cornersAlong(width());
    const std::vector<std::uint64_t>& sums = summary_.sums;
    return sums[south + east] - sums[south + west] - sums[north + east] + sums[north + west];
}

} // namespace heightmap
