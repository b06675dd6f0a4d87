#include "lod/map.hpp"

#include "base/profiler.hpp"
#include "lod/far_landscape.hpp"

#include <ranges>

namespace terrane {
namespace {

struct MapPoint {
    Colour colour = mapBackground;
    std::optional<std::int16_t> height;
    /// This leaves out trees, water and edits.
    std::int16_t ground = TERRANE_LOD_NONE;
};

MapPoint pointOf(std::span<const FarLayer> stack, std::int16_t ground)
{
    if (stack.empty())
        return {};
    Colour colour = stack[0].topColour;
    if (stack[0].water && stack.size() > 1) {
        const float daylight = static_cast<float>(stack[1].sky) / 15;
        colour = blend(colour, blend(0, stack[1].topColour, daylight * daylight), 0.35f);
    }
    return {colour, static_cast<std::int16_t>(stack[0].top), ground};
}

Colour shaded(const MapPoint& point, const MapPoint& northWest, double metres)
{
    return hillShaded(
        point.colour,
        static_cast<float>(point.height && northWest.height ? (*point.height - *northWest.height) / metres : 0));
}

} // namespace
Colour withContours(Colour colour, int ground, std::array<int, 2> neighbours, int interval)
{
    const auto crosses = [&](int metres) {
        const auto band = [&](int height) { return std::floor(1.0 * height / metres); };
        return ground != TERRANE_LOD_NONE && std::ranges::any_of(neighbours, [&](int other) {
                   return other != TERRANE_LOD_NONE && band(other) != band(ground);
               });
    };
    return crosses(interval) ? blend(colour, 0x2a1400, crosses(5 * interval) ? 0.65f : 0.3f) : colour;
}

Colour hillShaded(Colour colour, float rise)
{
    const float amount = rise / (0.6f + std::abs(rise));
    return amount > 0 ? blend(colour, 0xfffff0, 0.16f * amount) : blend(colour, 0x000810, -0.8f * amount);
}

Result<std::vector<Colour>> drawMap(const Generator& generator, std::shared_ptr<WorldReader> reader, LodCache* cache,
                                    const MapRequest& request, const JobControl& job, const MapPreview& showPreview)
{
    const double pixelSize = 2 * request.radius / request.size;
    const int level = std::clamp(std::ilogb(pixelSize), 0, coarsestLevel);
    // Returns the cell under each pixel along one axis.
    const auto cellsAlong = [&](int axis) {
        return std::vector(std::from_range,
                           std::views::iota(0, request.size) | std::views::transform([&](int pixel) {
                               return static_cast<int>(std::floor(
                                   (request.centre[axis] - request.radius + (pixel + 0.5) * pixelSize) / (1 << level)));
                           }));
    };
    const std::vector<int> xs = cellsAlong(0);
    const std::vector<int> zs = cellsAlong(1);
    const auto regionOf = [](int cell) { return cell >> std::countr_zero(unsigned{regionSide}); };

    std::vector<RegionPos> regions;
    for (int z = regionOf(zs.front()); z <= regionOf(zs.back()); ++z)
        for (int x = regionOf(xs.front()); x <= regionOf(xs.back()); ++x)
            regions.push_back({level, x, z});

    EditSummaries edits(std::move(reader));
    std::vector<MapPoint> points(xs.size() * zs.size());
    const auto picture = [&] {
        const int back = static_cast<int>(std::ceil((1 << level) / pixelSize));
        std::vector<Colour> pixels;
        pixels.reserve(points.size());
        const auto at = [&](int x, int z) -> const MapPoint& {
            return points[std::max(z, 0) * request.size + std::max(x, 0)];
        };
        for (int z = 0; z < request.size; ++z)
            for (int x = 0; x < request.size; ++x) {
                const Colour colour = shaded(at(x, z), at(x - back, z - back), back * pixelSize);
                pixels.push_back(request.contours > 0
                                     ? withContours(colour, at(x, z).ground, {at(x - 1, z).ground, at(x, z - 1).ground},
                                                    request.contours)
                                     : colour);
            }
        return pixels;
    };
    std::mutex mutex;
    constexpr std::chrono::milliseconds previewInterval(300);
    Clock::time_point nextPreview = Clock::now() + previewInterval;
    const auto paint = [&](RegionPos region, const LodSource& source) {
        const FarLandscape landscape(source, region, generator, edits.of(region, generator),
                                     {.models = request.models});
        const std::scoped_lock lock(mutex);
        for (const int& z : std::ranges::equal_range(zs, region.z, {}, regionOf))
            for (const int& x : std::ranges::equal_range(xs, region.x, {}, regionOf))
                points[(&z - zs.data()) * request.size + (&x - xs.data())] =
                    pointOf(landscape.at(x & (regionSide - 1), z & (regionSide - 1)),
                            source.grounds[region.cellAt(glm::ivec2(x, z) * (1 << level))]);
        if (showPreview && Clock::now() > nextPreview) {
            showPreview(picture());
            nextPreview = Clock::now() + previewInterval;
        }
    };
    return fetchRegions(generator, cache, {regions, paint, job.executor, job.progress, job.stop})
        .transform([&](FetchCounts) { return picture(); });
}

} // namespace terrane
