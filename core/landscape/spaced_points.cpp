// Stored worlds rest on these results, so they must never change.

#include "landscape/spaced_points.hpp"

#include <terrane/random.hpp>

#include <cmath>

namespace terrane {

void SpacedPoints::forEachNear(const Area& area, const auto& visit) const
{
    const glm::ivec2 first = glm::floor(glm::dvec2(area.min) / static_cast<double>(bucketSide_));
    const glm::ivec2 last = glm::floor(glm::dvec2(area.max) / static_cast<double>(bucketSide_));
    for (int z = first.y; z <= last.y; ++z)
        for (int x = first.x; x <= last.x; ++x)
            for (const glm::ivec2 point :
                 buckets_[(x & (bucketsAcross - 1)) + bucketsAcross * (z & (bucketsAcross - 1))])
                visit(glm::ivec2(x, z) * bucketSide_ + point);
}

/// Throws darts at the square, and keeps each that is far enough from the earlier ones and from their repeats.
SpacedPoints::SpacedPoints(double spacing, std::uint64_t seed)
    : bucketSide_(static_cast<int>(std::ceil(spacing))), buckets_(std::size_t{bucketsAcross} * bucketsAcross)
{
    constexpr std::size_t dartsInBucket = 12;
    sdk::Random random(seed, 0, 0);
    for (std::size_t dart = 0; dart < dartsInBucket * buckets_.size(); ++dart) {
        const int x = random.between(0, side() - 1);
        const glm::ivec2 point(x, random.between(0, side() - 1));
        bool isFree = true;
        forEachNear(Area{point, point}.grownBy(bucketSide_), [&](glm::ivec2 other) {
            const glm::dvec2 gap(other - point);
            isFree = isFree && gap.x * gap.x + gap.y * gap.y >= spacing * spacing;
        });
        if (isFree) {
            buckets_[point.x / bucketSide_ + bucketsAcross * (point.y / bucketSide_)].push_back(point % bucketSide_);
            ++count_;
        }
    }
}

std::vector<glm::ivec2> SpacedPoints::within(const Area& area) const
{
    std::vector<glm::ivec2> points;
    forEachNear(area, [&](glm::ivec2 point) {
        if (area.touches({point, point}))
            points.push_back(point);
    });
    return points;
}

} // namespace terrane
