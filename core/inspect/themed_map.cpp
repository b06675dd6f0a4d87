#include "inspect/themed_map.hpp"

#include "base/profiler.hpp"
#include "formats/block_registry.hpp"
#include "generate/biomes.hpp"
#include "inspect/column_grid.hpp"
#include "lod/far_landscape.hpp"

#include <glm/trigonometric.hpp>

namespace terrane {
namespace {

std::vector<float> valuesIn(const ColumnGrid& grid, const std::function<float(int, int)>& valueAt)
{
    std::vector<float> values;
    values.reserve(grid.samples.size());
    for (int z = 0; z < grid.size; ++z)
        for (int x = 0; x < grid.size; ++x)
            values.push_back(valueAt(x, z));
    return values;
}

ThemedMap withRamp(std::string title, const std::vector<float>& values, const Ramp& ramp)
{
    return {{std::from_range, values | std::views::transform([&](float value) { return ramp.colourOf(value); })},
            {std::move(title), ramp}};
}

ThemedMap mapOfBiomes(const ColumnGrid& grid, std::span<const Biome> biomes)
{
    const std::vector colours(std::from_range,
                              biomes | std::views::transform(&Biome::id) | std::views::transform(colourOfBiome));
    ThemedMap map{{}, {"Biome"}};
    std::vector<std::pair<std::int64_t, std::size_t>> counts(biomes.size());
    for (const ColumnSample& sample : grid.samples) {
        map.pixels.push_back(colours[sample.biome]);
        counts[sample.biome] = {counts[sample.biome].first + 1, sample.biome};
    }
    std::ranges::sort(counts, std::greater());
    for (const auto& [count, biome] : counts)
        if (count > 0)
            map.legend.entries.emplace_back(shortName(biomes[biome].id), colours[biome]);
    return map;
}

ThemedMap mapOfDifference(const ColumnGrid& grid, const Generator& generator, const ColumnGrid& before,
                          const Generator& other)
{
    constexpr Colour otherwiseChanged = 0xe9c716;
    const std::vector<float> rises = valuesIn(grid, [&](int x, int z) {
        const bool hasBoth = grid.at(x, z).hasGround() && before.at(x, z).hasGround();
        return hasBoth ? static_cast<float>(grid.at(x, z).ground - before.at(x, z).ground) : 0;
    });
    const Ramp found = Ramp::over(rises);
    const float reach = std::max({-found.low, found.high, 1.0f});
    ThemedMap map = withRamp("Ground, against the pinned (m)", rises, {-reach, reach, true});
    map.legend.entries.emplace_back("other block, water or biome", otherwiseChanged);
    for (const auto& [pixel, rise, now, then] : std::views::zip(map.pixels, rises, grid.samples, before.samples))
        if (rise == 0 && (now.top != then.top || now.isUnderwater != then.isUnderwater ||
                          generator.biomes()[now.biome].id != other.biomes()[then.biome].id))
            pixel = otherwiseChanged;
    return map;
}

/// Times a whole tile in each of some squares. The quicker of two tries counts, since other work may interrupt one.
ThemedMap mapOfTimes(const ColumnGrid& grid, const Generator& generator, const JobControl& job)
{
    constexpr int maxSquares = 48;
    int shift = 5;
    while ((grid.xs.back() - grid.xs.front()) >> shift >= maxSquares)
        ++shift;
    const glm::ivec2 first(grid.xs.front() >> shift, grid.zs.front() >> shift);
    const glm::ivec2 count = glm::ivec2(grid.xs.back() >> shift, grid.zs.back() >> shift) - first + 1;
    std::vector<float> times(static_cast<std::size_t>(count.x) * count.y, HUGE_VALF);
    for (int number = 0; number < 2 * count.x * count.y; ++number) {
        job.report(0.5 * number / count.x / count.y);
        const int square = number % (count.x * count.y);
        const glm::ivec2 middle =
            ((first + glm::ivec2(square % count.x, square / count.x)) << shift) + (1 << shift) / 2;
        const Clock::time_point start = Clock::now();
        valueOrThrow(generator.tile({{chunkOf(middle.x), chunkOf(middle.y)}}, job.stop));
        times[square] = std::min(times[square], std::chrono::duration<float, std::milli>(Clock::now() - start).count());
    }
    const std::vector<float> values = valuesIn(grid, [&](int x, int z) {
        return times[(grid.xs[x] >> shift) - first.x + count.x * ((grid.zs[z] >> shift) - first.y)];
    });
    return withRamp("Time for a near tile (ms)", values, {0, std::ranges::max(times)});
}

ThemedMap unshadedMap(const Generator& generator, const MapRequest& request, const MapTheme& theme,
                      const JobControl& job, ColumnGrid& grid)
{
    using enum MapTheme::Kind;
    const FieldView field =
        theme.kind == Field ? FieldView::of(generator, theme.field, request.centre, request.radius) : FieldView();
    const int stages = theme.kind == Difference || theme.kind == TileTime ? 2 : 1;
    grid = ColumnGrid::of(generator, request, field.number, job.stage(0, stages));
    switch (theme.kind) {
    case Slope:
        return withRamp(
            "Slope (degrees)",
            valuesIn(grid, [&](int x, int z) { return glm::degrees(std::atan(glm::length(grid.slopeAt(x, z)))); }),
            {0, 60});
    case Biome: return mapOfBiomes(grid, generator.biomes());
    case Field:
        return withRamp(theme.field, valuesIn(grid, [&](int x, int z) { return grid.at(x, z).field; }),
                        theme.ramp.value_or(field.ramp));
    case Difference:
        precondition(theme.other != nullptr);
        return mapOfDifference(grid, generator, ColumnGrid::of(*theme.other, request, 0, job.stage(1, 2)),
                               *theme.other);
    case TileTime: return mapOfTimes(grid, generator, job.stage(1, 2));
    default: break;
    }
    const std::vector<float> heights = valuesIn(grid, [&](int x, int z) {
        return grid.at(x, z).hasGround() ? static_cast<float>(grid.at(x, z).ground) : std::nanf("");
    });
    return withRamp("Ground (y)", heights, Ramp::over(heights));
}

} // namespace

Result<ThemedMap> drawThemedMap(const Generator& generator, const MapRequest& request, const MapTheme& theme,
                                const JobControl& job)
{
    return attempt([&] {
        ColumnGrid grid;
        ThemedMap map = unshadedMap(generator, request, theme, job, grid);
        for (int z = 0; z < grid.size; ++z)
            for (int x = 0; x < grid.size; ++x) {
                // The shading is faint, so that the colours can still be read against the legend.
                constexpr float shading = 0.25f;
                Colour& pixel = map.pixels[static_cast<std::size_t>(z) * grid.size + x];
                if (const glm::vec2 slope = grid.slopeAt(x, z);
                    theme.kind != MapTheme::Kind::Slope && slope != glm::vec2(0))
                    pixel = hillShaded(pixel, shading * (slope.x + slope.y));
                if (request.contours > 0)
                    pixel = withContours(pixel, grid.at(x, z).ground,
                                         {grid.at(x - 1, z).ground, grid.at(x, z - 1).ground}, request.contours);
            }
        return map;
    });
}

} // namespace terrane
