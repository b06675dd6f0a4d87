#include "inspect/land_statistics.hpp"

#include "inspect/column_grid.hpp"

namespace terrane {

LandStatistics LandStatistics::of(const Generator& generator, glm::dvec2 centre, double radius, int columnsAcross,
                                  const JobControl& job)
{
    const int size = std::clamp(static_cast<int>(2 * radius), 1, columnsAcross);
    const ColumnGrid grid = ColumnGrid::of(generator, {centre, radius, size}, 0, job);
    const auto shareOf = [&](std::int64_t count) {
        return static_cast<double>(count) / static_cast<double>(grid.samples.size());
    };
    std::vector<std::int64_t> inBiome(generator.biomes().size());
    std::vector<std::int64_t> atHeight(HeightRange::highest - HeightRange::lowest + 1);
    std::int64_t wet = 0;
    std::int64_t grounds = 0;
    std::int64_t sum = 0;
    LandStatistics result{.lowest = HeightRange::highest, .highest = HeightRange::lowest};
    for (const ColumnSample& sample : grid.samples) {
        ++inBiome[sample.biome];
        wet += sample.isUnderwater ? 1 : 0;
        if (!sample.hasGround())
            continue;
        ++grounds;
        sum += sample.ground;
        ++atHeight[sample.ground - HeightRange::lowest];
        result.lowest = std::min<int>(result.lowest, sample.ground);
        result.highest = std::max<int>(result.highest, sample.ground);
    }
    result.water = shareOf(wet);

    std::map<std::string, std::int64_t> byId; // A generator may declare one id with several tints.
    for (const auto& [biome, count] : std::views::zip(generator.biomes(), inBiome))
        if (count > 0)
            byId[biome.id] += count;
    for (const auto& [id, count] : byId)
        result.biomes.emplace_back(id, shareOf(count));
    std::ranges::stable_sort(result.biomes, std::greater(), &std::pair<std::string, double>::second);
    if (grounds == 0)
        return result;

    result.meanHeight = static_cast<double>(sum) / static_cast<double>(grounds);
    constexpr unsigned maxBands = 48;
    const auto width =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(result.highest - result.lowest) / maxBands + 1));
    for (int low = result.lowest & -width; low <= result.highest; low += width) {
        std::int64_t count = 0;
        for (int y = std::max(low, result.lowest); y < low + width && y <= result.highest; ++y)
            count += atHeight[y - HeightRange::lowest];
        result.histogram.push_back({low, low + width - 1, shareOf(count)});
    }
    return result;
}

} // namespace terrane
