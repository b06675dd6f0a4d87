#include "datapack/terrain/noise_filler.hpp"

#include <ranges>

namespace terrane::worldgen {

NoiseFiller::NoiseFiller(const Graph& graph, const Router& router, const RandomFactory& veinFactory,
                         Stopwatch* const& stopwatch)
    : router_(router), veinFactory_(veinFactory), cubes_(graph, stopwatch), blocks_(graph, stopwatch)
{
    std::vector roots{router.density};
    for (const Router::Vein& vein : router.veins)
        roots.append_range(std::array{vein.density, vein.richness, vein.gap});
    std::map<std::vector<double>, std::vector<NodeId>> bySize;
    for (const NodeId node : graph.interpolatedIn(std::move(roots)))
        bySize[graph[node].numbers].push_back(node);
    for (std::vector<NodeId>& nodes : bySize | std::views::values)
        lattices_.emplace_back(graph, std::move(nodes), stopwatch);

    skyBounds_.interpolator = [this](NodeId node, Lanes<double>& low, Lanes<double>& high) {
        const Range range = latticeOf(node).estimate(node, boundedY_, router_.levels.maxY());
        low.fill(range.low);
        high.fill(range.high);
    };
    cubeBounds_.interpolator = [this](NodeId node, Lanes<double>& low, Lanes<double>& high) {
        latticeOf(node).boundCubes(node, boundedY_, low, high);
    };
    blocks_.interpolator = [this](NodeId node, Lanes<double>& values) {
        latticeOf(node).blendCube(node, blocks_.places(Axis::x)[0], blocks_.places(Axis::y)[0],
                                  blocks_.places(Axis::z)[0], values);
    };
}

CornerLattice& NoiseFiller::latticeOf(NodeId node)
{
    return lattices_.size() == 1
               ? lattices_.front()
               : *std::ranges::find_if(lattices_, [node](const CornerLattice& lattice) { return lattice.has(node); });
}

int NoiseFiller::findSkyline(int x, int z)
{
    for (CornerLattice& lattice : lattices_)
        lattice.moveTo(x, z);
    Lanes<int> xs;
    Lanes<int> zs;
    for (int lane = 0; lane < laneCount; ++lane) {
        xs[lane] = x + 4 * (lane % 8);
        zs[lane] = z + 4 * (lane / 8);
    }
    cubes_.setColumns(xs, zs, laneCount);
    const Levels& levels = router_.levels;
    const auto layers = std::views::iota(0, levels.height / 4);
    const auto sky = std::ranges::partition_point(layers, [&](int layer) {
        boundedY_ = levels.minY + 4 * layer;
        skyBounds_.setHeights(boundedY_, levels.maxY());
        return !(skyBounds_.of(router_.density).high[0] <= 0);
    });
    return levels.minY + 4 * static_cast<int>(sky - layers.begin()) - 1;
}

NoiseFiller::Layer NoiseFiller::classify(int y)
{
    boundedY_ = y;
    cubeBounds_.setHeights(y, y + 3);
    const auto positive = [](const Lanes<double>& values) {
        return Kernels<double>::whereBelow(Lanes<double>{}, values);
    };
    const auto [low, high] = cubeBounds_.of(router_.density);
    Layer layer{positive(low), ~positive(high), 0};
    for (const Router::Vein& vein : router_.veins)
        layer.veined |= positive(cubeBounds_.of(vein.density).high);
    for (const Ledge& ledge : ledges_)
        for (int lane = 0; lane < laneCount; ++lane)
            if (ledge.reaches(cubes_.places(Axis::x)[lane], y, cubes_.places(Axis::z)[lane], 4)) {
                layer.solid &= ~(LaneMask{1} << lane);
                layer.open &= ~(LaneMask{1} << lane);
            }
    return layer;
}

LaneMask NoiseFiller::fillByDensity(const Aquifer& aquifer, Lanes<BlockId>& cube)
{
    const int x = blocks_.places(Axis::x)[0];
    const int y = blocks_.places(Axis::y)[0];
    const int z = blocks_.places(Axis::z)[0];
    Lanes<double> density = blocks_.values(router_.density);
    for (const Ledge& ledge : ledges_)
        for (int lane = ledge.reaches(x, y, z, 4) ? 0 : laneCount; lane < laneCount; ++lane)
            density[lane] += ledge.densityAt(x + (lane >> 2 & 3), y + (lane & 3), z + (lane >> 4));
    LaneMask solid = Kernels<double>::whereBelow(Lanes<double>{}, density);
    if (~solid != 0 && aquifer.isCalm(x, y, z)) {
        const std::array layers{aquifer.at(x, y, z, 0), aquifer.at(x, y + 1, z, 0), aquifer.at(x, y + 2, z, 0),
                                aquifer.at(x, y + 3, z, 0)};
        forEachLane(~solid, [&](int lane) { cube[lane] = layers[lane & 3]; });
        return solid;
    }
    forEachLane(~solid, [&](int lane) {
        if (const BlockId block = aquifer.at(x + (lane >> 2 & 3), y + (lane & 3), z + (lane >> 4), density[lane]);
            block == Aquifer::barrier)
            solid |= LaneMask{1} << lane;
        else
            cube[lane] = block;
    });
    return solid;
}

void NoiseFiller::addVeins(LaneMask solid, Lanes<BlockId>& cube)
{
    for (const Router::Vein& vein : router_.veins) {
        const Lanes<double>& density = blocks_.values(vein.density, solid);
        const LaneMask inside = solid & Kernels<double>::whereBelow(Lanes<double>{}, density);
        if (inside == 0)
            continue;
        const Lanes<double>& richness = blocks_.values(vein.richness, inside);
        const Lanes<double>& gap = blocks_.values(vein.gap, inside);
        forEachLane(inside, [&](int lane) {
            Random random = veinFactory_.at(blocks_.places(Axis::x)[lane], blocks_.places(Axis::y)[lane],
                                            blocks_.places(Axis::z)[lane]);
            if (random.single() > density[lane])
                return;
            solid &= ~(LaneMask{1} << lane);
            cube[lane] = vein.filler;
            if (random.single() < richness[lane] && gap[lane] < 0)
                cube[lane] = random.single() < vein.rawChance ? vein.rawOre : vein.ore;
        });
    }
}

void NoiseFiller::fillCube(const Layer& layer, int place, int y, const Aquifer& aquifer, Lanes<BlockId>& cube)
{
    const auto has = [place](LaneMask cubes) { return (cubes >> place & 1) != 0; };
    const int x = blocks_.places(Axis::x)[0];
    const int z = blocks_.places(Axis::z)[0];
    if (has(layer.open) && aquifer.isCalm(x, y, z)) {
        for (int lane = 0; lane < laneCount; ++lane)
            cube[lane] = lane < 4 ? aquifer.at(x, y + lane, z, 0) : cube[lane & 3];
        return;
    }
    cube.fill(router_.rock);
    if (has(layer.solid) && !has(layer.veined))
        return;
    Lanes<int> heights;
    for (int lane = 0; lane < laneCount; ++lane)
        heights[lane] = y + (lane & 3);
    blocks_.setHeights(heights);
    if (const LaneMask solid = has(layer.solid) ? ~LaneMask{0} : fillByDensity(aquifer, cube);
        has(layer.veined) && solid != 0)
        addVeins(solid, cube);
}

void NoiseFiller::fill(TerrainTile& tile, int top, std::span<const Aquifer> aquifers, std::span<const Ledge> ledges)
{
    ledges_ = ledges;
    const int bottom = router_.levels.minY;
    for (CornerLattice& lattice : lattices_)
        lattice.sample(bottom, top | 3);
    std::vector<Layer> layers;
    for (int y = bottom; y <= top; y += 4)
        layers.push_back(classify(y));

    for (int place = 0; place < laneCount; ++place) {
        const int i = 4 * (place % 8);
        const int j = 4 * (place / 8);
        const Aquifer& aquifer = aquifers[i / 16 + 2 * (j / 16)];
        std::array<Lanes<int>, 3> places;
        for (int lane = 0; lane < laneCount; ++lane) {
            places[Axis::x][lane] = tile.x() + i + (lane >> 2 & 3);
            places[Axis::z][lane] = tile.z() + j + (lane >> 4);
        }
        blocks_.setColumns(places[Axis::x], places[Axis::z], laneCount);
        for (int y = bottom; const Layer& layer : layers) {
            Lanes<BlockId> cube;
            fillCube(layer, place, y, aquifer, cube);
            for (int column = 0; column < 16; ++column)
                std::ranges::copy_n(&cube[4 * column], 4,
                                    &tile.column(i + column % 4, j + column / 4)[y - tile.minY()]);
            y += 4;
        }
    }
}

} // namespace terrane::worldgen
