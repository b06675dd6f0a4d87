#include "datapack/terrain/fossil_ledges.hpp"

#include "datapack/noise/places.hpp"

namespace terrane::worldgen {
namespace {

/// These are the widths of the game's fossils along x and z.
constexpr auto fossilSizes = std::to_array<std::pair<int, int>>(
    {{4, 5}, {5, 5}, {3, 2}, {3, 1}, {2, 1}, {7, 5}, {4, 5}, {3, 1}, {3, 5}, {3, 1}, {5, 7}, {4, 3}, {4, 6}, {7, 6}});
constexpr int widestFossil = 7;

/// This is the game's estimate, with one step of Newton's method.
double roughInverseRoot(double value)
{
    const auto guess = std::bit_cast<double>(0x5fe6eb50c7b537aa - (std::bit_cast<std::int64_t>(value) >> 1));
    return guess * (1.5 - 0.5 * value * guess * guess);
}

} // namespace

double Ledge::densityAt(int x, int blockY, int z) const
{
    // A squared distance here is a whole number and a quarter. Rounding to float hides how systems differ.
    static const auto falloff = [] {
        std::array<float, 3 * reach * reach> table{};
        for (std::size_t whole = 0; whole < table.size(); ++whole)
            table[whole] = static_cast<float>(std::exp(-(static_cast<double>(whole) + 0.25) / 16));
        return table;
    }();
    const int dx = std::max({west - x, x - east, 0});
    const int dz = std::max({north - z, z - south, 0});
    const int dy = blockY - y;
    if (dx >= reach || dz >= reach || dy < -reach || dy >= reach)
        return 0;
    const int whole = dx * dx + dy * (dy + 1) + dz * dz;
    return -(dy + 0.5) * roughInverseRoot((whole + 0.25) / 2) / 2 * falloff[whole] * 0.8;
}

FossilLedges::FossilLedges(GameData& data, const Router& router, const Biomes& biomes, const BiomeSource& source,
                           std::uint64_t seed)
    : router_(router), source_(source), seed_(seed)
{
    const std::optional<Json> set = data.find("worldgen/structure_set", "minecraft:nether_fossils");
    if (!set || (*set)["structures"].list().size() != 1 || (*set)["placement"].type() != "random_spread")
        return;
    const Json structure = data.resolve("worldgen/structure", (*set)["structures"].list()[0]["structure"]);
    if (structure.type() != "nether_fossil" || !structure.has("terrain_adaptation") ||
        structure["terrain_adaptation"].text() != "beard_thin")
        return;
    for (const std::string& id : data.members("worldgen/biome", structure["biomes"]))
        if (const std::optional<BiomeId> biome = biomes.find(id))
            biomes_.push_back(*biome);
    y_ = readHeightProvider(structure["height"], router.levels);
    const Json placement = (*set)["placement"];
    spacing_ = placement["spacing"].integer(1, 4096);
    separation_ = placement["separation"].integer(0, spacing_ - 1);
    salt_ = placement["salt"].integer(0, INT32_MAX);
}

/// Returns the highest rock under air, going down from a y to the sea.
std::optional<int> FossilLedges::floorBelow(int x, int y, int z, BlockSampler& sampler) const
{
    std::array<Lanes<int>, 3> places{};
    places[Axis::x].fill(x);
    places[Axis::z].fill(z);
    const int lowest = std::max(router_.levels.seaLevel + 1, router_.levels.minY);
    bool isUnderAir = y > router_.levels.maxY();
    for (y = std::min(y, router_.levels.maxY()); y >= lowest; y -= laneCount) {
        const int count = std::min(y - lowest + 1, laneCount);
        for (int lane = 0; lane < count; ++lane)
            places[Axis::y][lane] = y - lane;
        const Lanes<double>& density = sampler.values(router_.density, places, count);
        for (int lane = 0; lane < count; ++lane)
            if (std::exchange(isUnderAir, !(density[lane] > 0)) && density[lane] > 0)
                return y - lane;
    }
    return std::nullopt;
}

std::optional<Ledge> FossilLedges::ledgeIn(int regionX, int regionZ, Evaluator<double>& evaluator,
                                           BlockSampler& sampler) const
{
    Random placing =
        Random::legacy(seed_ + static_cast<std::uint64_t>(regionX * 341873128712 + regionZ * 132897987541 + salt_));
    const int chunkX = regionX * spacing_ + placing.below(spacing_ - separation_);
    const int chunkZ = regionZ * spacing_ + placing.below(spacing_ - separation_);
    Random random = Random::forChunk(seed_, chunkX, chunkZ);
    const int x = 16 * chunkX + random.below(16);
    const int z = 16 * chunkZ + random.below(16);
    const auto suits = [&](int y) {
        evaluator.setColumns({x & ~3}, {z & ~3}, 1);
        evaluator.setHeight(y & ~3);
        return std::ranges::contains(biomes_, source_.sample(evaluator)[0]);
    };
    if (std::ranges::all_of(router_.climate, [&](NodeId node) { return evaluator.graph()[node].isFlat; }) && !suits(0))
        return std::nullopt;
    const std::optional<int> y = floorBelow(x, y_(random), z, sampler);
    if (!y || !suits(*y))
        return std::nullopt;
    int turns = random.below(4);
    auto [east, south] = fossilSizes[random.below(fossilSizes.size())];
    for (--east, --south; turns > 0; --turns)
        south = std::exchange(east, -south);
    return Ledge{x + std::min(east, 0), z + std::min(south, 0), x + std::max(east, 0), z + std::max(south, 0), *y};
}

std::vector<Ledge> FossilLedges::near(int x, int z, Evaluator<double>& evaluator, BlockSampler& sampler) const
{
    std::vector<Ledge> found;
    const auto regionOf = [this](int place) { return floorDivide(place, 16 * spacing_); };
    constexpr int margin = Ledge::reach + widestFossil;
    for (int regionX = regionOf(x - margin); !biomes_.empty() && regionX <= regionOf(x + 31 + margin); ++regionX)
        for (int regionZ = regionOf(z - margin); regionZ <= regionOf(z + 31 + margin); ++regionZ)
            if (const std::optional<Ledge> ledge = *ledges_.get(
                    keyOfPlace(regionX, regionZ), [&] { return ledgeIn(regionX, regionZ, evaluator, sampler); });
                ledge && ledge->reaches(x, ledge->y, z, 32))
                found.push_back(*ledge);
    return found;
}

} // namespace terrane::worldgen
