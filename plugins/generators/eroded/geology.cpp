#include "geology.hpp"

#include "common/curves.hpp"
#include "drainage.hpp"

#include <terrane/tile.hpp>

#include <algorithm>
#include <cmath>

namespace eroded {

using namespace common;
using namespace terrane::sdk;

struct Geology::Stage {
    Drainage grid;
    std::vector<float> uplift, lumps, inland;

    void erode(int steps, float pace = 1)
    {
        grid.fillHollows();
        for (int step = 0; step < steps; ++step) {
            grid.route();
            grid.erode(uplift, pace);
        }
    }
};

namespace {

constexpr int coarsest = 4 * Massif::cell;

/// Interpolates the heights onto a grid with twice the nodes each way, over the same ground.
void refine(const Drainage& coarse, Drainage& fine)
{
    for (const int node : fine.land) {
        const int i = node % fine.width;
        const int j = node / fine.width;
        const float* corner = &coarse.height[i / 2 + coarse.width * (j / 2)];
        const int below = coarse.width * (j % 2);
        fine.height[node] = (corner[0] + corner[i % 2] + corner[below] + corner[below + i % 2]) / 4;
    }
}

std::vector<Massif::Node> pack(const Drainage& grid, std::span<const float> ground, std::span<const float> level)
{
    const auto sixteenths = [](float metres) { return static_cast<std::uint16_t>(ramp(0, 4095, metres) * 4095 * 16); };
    const auto slope = [&](int node, int offset) {
        return static_cast<std::int8_t>(
            std::clamp(25 * (ground[node + offset] - ground[node - offset]) / grid.spacing, -127.0f, 127.0f));
    };
    std::vector<Massif::Node> nodes(ground.size());
    for (const int at : grid.land) {
        Massif::Node& node = nodes[at];
        node.height = sixteenths(ground[at]);
        node.slopeX = slope(at, 1);
        node.slopeZ = slope(at, grid.width);
        node.flow = static_cast<std::uint8_t>(minOf(std::sqrt(grid.area[at]) / 16, 255));
        node.outflow = grid.outflow[at] & 7;
        if (level[at] > ground[at]) {
            node.lake = sixteenths(level[at]);
            node.besideLake = 1;
            for (const int offset : grid.offsets)
                nodes[at + offset].besideLake = 1;
        }
    }
    return nodes;
}

Massif massifOf(Coasts::Region region, std::array<int, 4> bounds, const Drainage& grid, std::vector<Massif::Node> nodes,
                int minRiver)
{
    return {1.0 * Coasts::spacing * region.x + bounds[0],
            1.0 * Coasts::spacing * region.z + bounds[1],
            floorToInt(grid.spacing),
            grid.width,
            std::move(nodes),
            minRiver};
}

} // namespace

Geology::Geology(const Setup& setup, int seaLevel)
    : coasts_(setup),
      ranges_(setup.noise("ranges", {.wavelength = 3400, .octaves = 3})),
      lumps_(setup.noise("lumps", {.wavelength = 420, .octaves = 5, .gain = 0.6f})),
      lakeSeed_(setup.seed("lakes")),
      headroom_(maxOf(static_cast<float>(setup.maxY() - seaLevel - 8), 1)),
      height_(minOf(static_cast<float>(setup.number("mountains")), headroom_)),
      lakes_(static_cast<float>(setup.number("lakes"))),
      minRiver_(floorToInt(16 / std::sqrt(setup.number("rain"))))
{
}

/// `bounds` are west, north, east and south, in metres from the region's lattice point.
Geology::Stage Geology::makeStage(Coasts::Region region, std::array<int, 4> bounds, int spacing) const
{
    const auto [west, north, east, south] = bounds;
    Stage stage{{(east - west) / spacing + 1, (south - north) / spacing + 1, static_cast<float>(spacing)}, {}, {}, {}};
    Drainage& grid = stage.grid;
    stage.uplift = stage.lumps = stage.inland = grid.height;

    const Coasts::Outline outline(coasts_, region);
    std::vector<int> nodes;
    std::vector<double> x;
    std::vector<double> z;
    for (int j = 1; j < grid.rows - 1; ++j)
        for (int i = 1; i < grid.width - 1; ++i) {
            nodes.push_back(i + grid.width * j);
            x.push_back(1.0 * Coasts::spacing * region.x + west + i * spacing);
            z.push_back(1.0 * Coasts::spacing * region.z + north + j * spacing);
        }
    coasts_.meander(x, z);
    const std::vector<float> channels = coasts_.channels(x, z);
    std::vector<float> ranges(x.size());
    std::vector<float> lumps(x.size());
    ranges_.sample(x, z, ranges);
    lumps_.sample(x, z, lumps);
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const int node = nodes[at];
        const float inland = stage.inland[node] = outline.depthOf(x[at], z[at]) - channels[at];
        if (inland <= 0)
            continue;
        grid.land.push_back(node);
        stage.lumps[node] = lumps[at];
        const float mountains = ease(-0.32f, 0.22f, ranges[at]);
        stage.uplift[node] =
            (0.08f + (0.5f + 2.1f * mountains) * ease(-60, mix(1100, 450, mountains), inland)) * (1 + 0.6f * lumps[at]);
    }
    return stage;
}

/// Deepens stretches of the main valleys, as glaciers do, so that they hold lakes.
void Geology::scourBasins(Stage& stage, Coasts::Region region) const
{
    Drainage& grid = stage.grid;
    Random random(lakeSeed_, region.x, region.z);
    std::vector<float> scoured(grid.height.size());
    for (const int node : grid.land) {
        if (grid.area[node] < 90'000 || stage.inland[node] < 330 || grid.height[node] < 8 ||
            !random.chance(0.06f * lakes_))
            continue;
        const int radius = random.between(9, 19);
        const float depth = static_cast<float>(radius) * height_ / 110;
        for (int j = -radius; j <= radius; ++j)
            for (int i = -radius; i <= radius; ++i)
                if (const int at = node + i + grid.width * j; at >= 0 && at < std::ssize(scoured))
                    scoured[at] = maxOf(scoured[at], depth * ease(static_cast<float>(radius), 0,
                                                                  std::sqrt(static_cast<float>(i * i + j * j))));
    }
    for (const int node : grid.land)
        grid.height[node] = maxOf(grid.height[node] - scoured[node], 0.3f * grid.height[node]);
}

std::optional<std::array<int, 4>> Geology::boundsOf(Coasts::Region region) const
{
    constexpr int reach = Coasts::reach;
    const Drainage whole = makeStage(region, {-reach, -reach, reach, reach}, coarsest).grid;
    if (whole.land.empty())
        return std::nullopt;
    std::array<int, 4> bounds{reach, reach, -reach, -reach};
    for (const int node : whole.land) {
        constexpr int margin = 3 * coarsest;
        const int x = node % whole.width * coarsest - reach;
        const int z = node / whole.width * coarsest - reach;
        bounds = {std::min(bounds[0], x - margin), std::min(bounds[1], z - margin), std::max(bounds[2], x + margin),
                  std::max(bounds[3], z + margin)};
    }
    return bounds;
}

Geology::Stage Geology::startCoarsely(Coasts::Region region, std::array<int, 4> bounds) const
{
    Stage stage = makeStage(region, bounds, coarsest);
    for (const int node : stage.grid.land)
        stage.grid.height[node] = 0.012f * stage.inland[node] + 12 * (1 + 2 * stage.lumps[node]) * stage.uplift[node];

    return stage;
}

void Geology::scaleToHeight(Stage& stage) const
{
    Drainage& grid = stage.grid;
    for (const int node : grid.land) {
        constexpr float typicalPeak = 290;
        const float share = grid.height[node] * height_ / typicalPeak / headroom_;
        const float excess = maxOf(share - 0.8f, 0); // squeezed under the top of the world
        grid.height[node] = headroom_ * (share - excess + excess / (1 + 5 * excess));
    }
}

Massif Geology::simulate(Coasts::Region region, const std::function<void()>& progress) const
{
    const std::optional bounds = boundsOf(region);
    if (!bounds)
        return {};
    Stage stage = startCoarsely(region, *bounds);
    stage.erode(50);
    for (const auto& [spacing, steps] : {std::pair(coarsest / 2, 16), {Massif::cell, 7}}) {
        progress();
        Stage finer = makeStage(region, *bounds, spacing);
        refine(stage.grid, finer.grid);
        for (const int node : finer.grid.land)
            finer.grid.height[node] += 0.3f * finer.grid.spacing * finer.lumps[node] * finer.uplift[node];
        stage = std::move(finer);
        stage.erode(steps);
    }
    progress();

    scaleToHeight(stage);
    scourBasins(stage, region);
    Drainage& grid = stage.grid;
    const std::vector<float> ground = grid.height;
    const std::vector<float> level = grid.fillHollows();
    grid.route();
    return massifOf(region, *bounds, grid, pack(grid, ground, level), minRiver_);
}

Massif Geology::sketch(Coasts::Region region) const
{
    const std::optional bounds = boundsOf(region);
    if (!bounds)
        return {};
    Stage stage = startCoarsely(region, *bounds);
    stage.erode(12, 4);
    Drainage& grid = stage.grid;
    // These two numbers bring the mean height, and that of the peaks, close to those of the whole simulation.
    for (const int node : grid.land)
        grid.height[node] = 1.06f * grid.height[node] + 9 * stage.uplift[node];
    scaleToHeight(stage);
    return massifOf(region, *bounds, grid, pack(grid, grid.height, grid.height), minRiver_);
}

} // namespace eroded
