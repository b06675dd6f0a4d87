#include "inspect/column_grid.hpp"

namespace terrane {

ColumnGrid ColumnGrid::of(const Generator& generator, const MapRequest& request, std::uint32_t field,
                          const JobControl& job)
{
    const double pixelSize = 2 * request.radius / request.size;
    const int level = std::clamp(std::ilogb(pixelSize), 0, coarsestLevel);
    ColumnGrid grid{request.size, 1 << level};
    for (const auto& [axis, places] : {std::pair(0, &grid.xs), {1, &grid.zs}})
        for (int pixel = 0; pixel < request.size; ++pixel)
            places->push_back(
                static_cast<int>(std::floor(request.centre[axis] - request.radius + (pixel + 0.5) * pixelSize)) &
                -grid.step);
    grid.samples.resize(grid.xs.size() * grid.zs.size());

    const auto tileOf = [level](int place) { return chunkOf(place >> level); };
    const auto isSameTile = [&](int one, int other) { return tileOf(one) == tileOf(other); };
    const std::vector across(std::from_range, grid.xs | std::views::chunk_by(isSameTile));
    const std::vector down(std::from_range, grid.zs | std::views::chunk_by(isSameTile));
    const auto sampleTile = [&](std::size_t number) {
        const auto& xs = across[number % across.size()];
        const auto& zs = down[number / across.size()];
        const Tile tile = valueOrThrow(
            generator.tile({{tileOf(xs.front()), tileOf(zs.front())}, grid.step, true, false, field}, job.stop));
        for (const int& z : zs)
            for (const int& x : xs) {
                const glm::ivec3 local(withinChunk(x >> level), 0, withinChunk(z >> level));
                const Surface& surface = tile.surfaces[pillarOf(local)];
                grid.samples[(&z - grid.zs.data()) * grid.size + (&x - grid.xs.data())] = {
                    static_cast<std::int16_t>(surface.ground.value_or(TERRANE_LOD_NONE)), surface.water.has_value(),
                    surface.biome, surface.ground ? tile.at({local.x, *surface.ground, local.z}) : Block(),
                    tile.fieldValues.empty() ? 0 : tile.fieldValues[pillarOf(local)]};
            }
    };
    valueOrThrow(
        parallelFor(across.size() * down.size(), job.executor, sampleTile, [&](double done) { job.report(done); }));
    job.report(1);
    return grid;
}

glm::vec2 ColumnGrid::slopeAt(int x, int z) const
{
    // Several pixels may show one column, so this looks as far as the neighbouring columns.
    const auto along = [&](const std::vector<int>& places, int pixel, const auto& sampleAt) {
        const auto [first, end] = std::ranges::equal_range(places, places[pixel]);
        const int before = std::max(static_cast<int>(first - places.begin()) - 1, 0);
        const int after = std::min(static_cast<int>(end - places.begin()), size - 1);
        if (places[before] == places[after] || !sampleAt(before).hasGround() || !sampleAt(after).hasGround())
            return 0.0f;
        return static_cast<float>(sampleAt(after).ground - sampleAt(before).ground) /
               static_cast<float>(places[after] - places[before]);
    };
    return {along(xs, x, [&](int pixel) { return at(pixel, z); }),
            along(zs, z, [&](int pixel) { return at(x, pixel); })};
}

} // namespace terrane
