#include "woodland.hpp"

namespace terrain {
namespace {

using terrane::sdk::air;
using terrane::sdk::Random;
using terrane::sdk::Tile;
using Storey = Woodland::Storey;

struct StoreyGrid {
    int cell;
    /// Nothing of the storey is further than this from its foot.
    int reach;
    /// A tile whose columns are further apart leaves the storey out.
    int widestStep;
};

constexpr std::array<StoreyGrid, 3> storeyGrids{{{30, Sculpture::maxReach, 4}, {7, 10, 4}, {5, 5, 2}}};
static_assert(Sculpture::maxReach < Landform::margin);

/// The commonest species of a wood, and two that mix with it.
struct Stand {
    Species first, second, third;
};

Stand standOf(const Spot& spot, Biome biome)
{
    using enum Species;
    const bool isByWater = spot.bank < 22;
    switch (biome) {
    case Biome::Plains:
    case Biome::Forest: return {Oak, isByWater ? Willow : Birch, spot.altitude > 0.16f ? Spruce : Pine};
    case Biome::BirchForest: return {Birch, Oak, Spruce};
    case Biome::CherryGrove: return {Cherry, Birch, Oak};
    case Biome::Swamp: return {Willow, Oak, DeadTree};
    case Biome::Jungle: return {Kapok, Oak, Palm};
    case Biome::Savanna: return {Acacia, isByWater ? Oak : Acacia, Acacia};
    case Biome::Beach: return {Palm, Palm, Palm};
    case Biome::Desert:
    case Biome::Badlands:
        if (spot.painted.trees > 0.1f)
            return {Acacia, Acacia, Acacia};
        return isByWater ? Stand{Palm, Palm, Acacia} : Stand{Cactus, Cactus, Cactus};
    case Biome::Taiga: return {Spruce, Pine, Birch};
    default: return {Spruce, Spruce, Pine};
    }
}

/// Falls from 1 in sheltered, well watered land to 0 at the tree line.
float vigourAt(const Spot& spot)
{
    const float treeLine = 0.52f + (spot.warmth < 0 ? 0.36f : 0.22f) * spot.warmth + 0.14f * spot.woods;
    return ramp(maxOf(treeLine, 0.24f), maxOf(treeLine, 0.24f) - 0.2f, spot.altitude) *
           (0.72f + 0.28f * ramp(-0.4f, 0.3f, spot.moisture + spot.woods - 0.3f * spot.steepness));
}

bool hasSoil(const Spot& spot)
{
    return !spot.isUnderWater() && spot.bank >= 2 && !spot.isRock() && spot.outcrop == 0 &&
           spot.hollowTop < spot.hollowBottom;
}

float naturalChanceAt(const Spot& spot, Biome biome)
{
    if (spot.painted.surface != air)
        return 0;
    if (biome == Biome::Beach)
        return spot.height > 1 ? 0.22f * ramp(0.25f, 0.45f, spot.warmth) * ramp(-0.1f, 0.2f, spot.fields) : 0;
    // Dense woods open into glades and clearings. The few trees of open country stand in groups, and along the rivers.
    const float trees = traitsOf(biome).trees;
    const float chance =
        trees > 0.2f ? 1.1f * trees * ease(-0.2f, 0, spot.woods + 0.3f * spot.moisture) * ease(0.4f, 0.27f, spot.fields)
                     : trees * (0.5f + 12 * ease(0.04f, 0.26f, spot.woods + 0.25f * spot.fields));
    const float gallery = trees > 0 ? 0.3f * ramp(26, 6, spot.bank) * ramp(-0.15f, 0.15f, spot.woods) : 0;
    return maxOf(chance * (1 - spot.dunes), gallery) * (1 - spot.scree) * ramp(-0.1f, 0.3f, vigourAt(spot));
}

} // namespace

Woodland::Stock Woodland::stockOf(const terrane::sdk::Setup& setup, Species species, double smallest, double largest,
                                  int count)
{
    Stock stock{.height = static_cast<float>(largest)};
    for (int number = 0; number < count; ++number) {
        const Sculpture sculpture =
            sculpt(species, smallest + (largest - smallest) * number / (count - 1),
                   setup.seed("tree shapes") + 64 * static_cast<std::uint64_t>(species) + number);
        std::vector<terrane::sdk::Block> blocks;
        for (const std::string& state : sculpture.states())
            blocks.push_back(setup.block(state.c_str()));
        Shape& shape = stock.shapes.emplace_back();
        for (const Sculpture::Run& run : sculpture.runs()) {
            const bool isLeaves = sculpture.states()[run.state].ends_with("[persistent=true]");
            const auto small = [](int value) { return static_cast<std::int8_t>(value); };
            (isLeaves ? shape.leaves : shape.wood)
                .push_back({small(run.x), small(run.z), small(run.low), small(run.high), blocks[run.state]});
            shape.reach = std::max({shape.reach, std::abs(run.x), std::abs(run.z)});
            if (isLeaves)
                stock.leaves = blocks[run.state];
        }
        stock.crownArea = static_cast<float>(2 * shape.reach * shape.reach);
    }
    return stock;
}

Woodland::Woodland(const terrane::sdk::Setup& setup)
    : placeSeed_(setup.seed("tree places")),
      shapeSeed_(setup.seed("tree choices")),
      density_(static_cast<float>(setup.number("trees")))
{
    struct Sizes {
        Species species;
        double smallest, largest, giant = 0;
    };
    using enum Species;
    for (const Sizes& sizes : std::to_array<Sizes>({{Oak, 3, 15, 27},
                                                    {Birch, 4, 18},
                                                    {Cherry, 4, 12, 17},
                                                    {Acacia, 4, 12, 16},
                                                    {Spruce, 3, 24, 41},
                                                    {Pine, 8, 23, 31},
                                                    {Palm, 6, 14},
                                                    {DeadTree, 5, 11},
                                                    {Bush, 1.8, 4.4},
                                                    {FallenLog, 4, 8},
                                                    {Willow, 6, 13, 19},
                                                    {Kapok, 6, 20, 38},
                                                    {Cactus, 1, 3},
                                                    {Juniper, 1.6, 3.6}})) {
        const auto index = static_cast<std::size_t>(sizes.species);
        usual_[index] = stockOf(setup, sizes.species, sizes.smallest, sizes.largest, 12);
        if (sizes.giant > 0)
            giant_[index] = stockOf(setup, sizes.species, 0.75 * sizes.giant, sizes.giant, 4);
    }
}

Woodland::Candidates Woodland::candidatesNear(const Tile& tile) const
{
    Candidates candidates;
    for (std::size_t storey = 0; storey < storeyGrids.size(); ++storey) {
        const auto [cell, reach, widestStep] = storeyGrids[storey];
        const int west = tile.x(0) - reach;
        const int east = tile.x(Tile::side - 1) + reach;
        const int north = tile.z(0) - reach;
        const int south = tile.z(Tile::side - 1) + reach;
        for (int z = floorDivide(north, cell); z <= floorDivide(south, cell) && tile.step() <= widestStep; ++z)
            for (int x = floorDivide(west, cell); x <= floorDivide(east, cell); ++x) {
                Random random(placeSeed_, x, z, static_cast<int>(storey));
                const Woods::Candidate place{x * cell + random.between(0, cell - 2),
                                             z * cell + random.between(0, cell - 2)};
                if (place.x >= west && place.x <= east && place.z >= north && place.z <= south) {
                    candidates.places.push_back(place);
                    candidates.storeys.push_back(static_cast<Storey>(storey));
                }
            }
    }
    return candidates;
}

[[gnu::flatten]] float Woodland::chanceAt(const Spot& spot, Biome biome) const
{
    return hasSoil(spot) ? terrane::sdk::treeChance(spot.painted, density_ * naturalChanceAt(spot, biome)) : 0;
}

const Woodland::Shape* Woodland::choose(Storey storey, const Spot& spot, Random& random) const
{
    const Biome biome = spot.biome(0);
    if (!hasSoil(spot))
        return nullptr;
    const float chance = chanceAt(spot, biome);
    const float vigour = maxOf(vigourAt(spot), spot.painted.trees);
    const float roll = random.unit();
    // Species stand in clumps.
    const float mixture = random.unit() + 0.9f * spot.fields * spot.fields - 0.6f * spot.detail;
    const Stand stand = standOf(spot, biome);
    Species species = mixture < 0.76f ? stand.first : stand.second;
    species = mixture > 1.02f ? stand.third : species;
    const auto pick = [&](const Stock& stock, float size) {
        const auto last = static_cast<float>(stock.shapes.size() - 1);
        return stock.shapes.empty() ? nullptr : &stock.shapes[terrane::sdk::floorToInt(ramp(0, 1, size) * last + 0.5f)];
    };
    const auto usual = [this](Species one) -> const Stock& { return usual_[static_cast<std::size_t>(one)]; };
    const float size = random.unit();
    if (storey == Storey::Giants)
        return roll < minOf(0.5f * chance, 0.26f) * ramp(0.75f, 0.95f, vigour)
                   ? pick(giant_[static_cast<std::size_t>(species)], size)
                   : nullptr;
    if (storey == Storey::Canopy) {
        if (roll >= chance)
            return nullptr;
        const bool isDead =
            species != Species::Cactus && species != Species::Palm && random.chance(0.006f + 0.025f * (1 - vigour));
        return pick(usual(isDead ? Species::DeadTree : species), (0.3f + 0.8f * size) * vigour);
    }

    // Undergrowth is thickest at the edge of a wood, and scrub goes on a little above the tree line.
    if (species == Species::Cactus || biome == Biome::Beach || traitsOf(biome).trees == 0 ||
        spot.painted.surface != air)
        return nullptr;
    const float edge = chance * maxOf(1.15f - chance, 0.3f) * (biome == Biome::Jungle ? 2.4f : 1.1f);
    const float scrub = minOf(density_, 1) *
                        (0.006f + 0.16f * ramp(0.2f, 0.45f, spot.detail - 0.5f * spot.fields + 0.3f * spot.scree)) *
                        (1 + minOf(spot.painted.trees, 0));
    if (roll >= maxOf(edge, scrub))
        return nullptr;
    const float kind = random.unit();
    if (kind < 0.05f * chance && spot.steepness < 0.25f)
        return pick(usual(Species::FallenLog), size);
    if (kind < 0.45f * chance && species != Species::Pine && species != Species::Palm)
        return pick(usual(species), 0.17f * size);
    return pick(usual(stand.first == Species::Spruce ? Species::Juniper : Species::Bush), size);
}

void Woodland::draw(Tile& tile, const Planting& planting, std::span<const Run> runs, int rootDepth)
{
    const int shift = std::countr_zero(static_cast<unsigned>(tile.step()));
    const int west = planting.x - tile.x(0);
    const int north = planting.z - tile.z(0);
    const int alongX = (planting.way & 1) != 0 ? -1 : 1;
    const int alongZ = (planting.way & 2) != 0 ? -1 : 1;
    const bool isTurned = (planting.way & 4) != 0;
    for (const Run& run : runs) {
        const int x = west + alongX * (isTurned ? run.z : run.x);
        const int z = north + alongZ * (isTurned ? run.x : run.z);
        if (((x | z) & ~((Tile::side - 1) << shift)) == 0)
            tile.replace(x >> shift, z >> shift, planting.y + run.low - (run.low == 0 ? rootDepth : 0),
                         planting.y + run.high, air, run.block);
    }
}

void Woodland::grow(Tile& tile, const Candidates& candidates, std::span<const Spot> spots, int seaLevel) const
{
    const Stock& logs = usual_[static_cast<std::size_t>(Species::FallenLog)];
    const auto isLog = [&](const Shape* shape) {
        return std::ranges::any_of(logs.shapes, [shape](const Shape& one) { return &one == shape; });
    };
    std::vector<Planting> plantings;
    for (std::size_t at = 0; at < spots.size(); ++at) {
        const auto [x, z] = candidates.places[at];
        const auto storey = static_cast<std::size_t>(candidates.storeys[at]);
        Random random(shapeSeed_, x, z, static_cast<int>(storey));
        const Shape* shape = choose(candidates.storeys[at], spots[at], random);
        if (shape == nullptr || shape->reach > storeyGrids[storey].reach)
            continue;
        // A fallen log's grain does not turn with it.
        const bool isLying = shape->leaves.empty() && isLog(shape);
        if (x + shape->reach >= tile.x(0) && x - shape->reach <= tile.x(Tile::side - 1) &&
            z + shape->reach >= tile.z(0) && z - shape->reach <= tile.z(Tile::side - 1))
            plantings.push_back({shape, x, seaLevel + terrane::sdk::floorToInt(spots[at].height) + 1, z,
                                 static_cast<unsigned>(random.bits() & (isLying ? 3 : 7))});
    }
    // All wood comes first, so that no tree's leaves cut another's trunk.
    for (const Planting& planting : plantings)
        draw(tile, planting, planting.shape->wood, planting.shape->leaves.empty() && isLog(planting.shape) ? 0 : 3);
    for (const Planting& planting : plantings)
        draw(tile, planting, planting.shape->leaves, 1);
}

[[gnu::flatten]] float Woodland::describeCanopy(terrane::sdk::Column& column, const Spot& spot, Biome biome,
                                                float chance) const
{
    const Stand stand = standOf(spot, biome);
    const bool isSecond = 0.9f * spot.fields * spot.fields - 0.6f * spot.detail > 0.2f;
    const Stock& stock = usual_[static_cast<std::size_t>(isSecond ? stand.second : stand.first)];
    if (stock.leaves == air)
        return 0;
    const float size = 0.2f + 0.55f * maxOf(vigourAt(spot), spot.painted.trees);
    const auto cell = static_cast<float>(storeyGrids[static_cast<std::size_t>(Storey::Canopy)].cell);
    const float crowns = minOf(chance, 1) * stock.crownArea * size * size / (cell * cell);
    const float cover = minOf(crowns / (1 + 0.3f * crowns), 1); // Crowns overlap.
    column.canopy_block = stock.leaves;
    column.canopy_height = static_cast<std::uint16_t>(2 * terrane::sdk::floorToInt(0.45f * size * stock.height + 0.5f));
    column.canopy_cover = static_cast<std::uint16_t>(100 * cover);
    return cover;
}

} // namespace terrain
