#include "forest.hpp"

#include "tree_shapes.hpp"

#include <string>

namespace terrain {
namespace {

using namespace terrane::sdk;

constexpr int plotSide = 6;
constexpr int widestStepWithTrees = 4;

Forest::Wood woodOf(const Setup& setup, const std::string& species, std::uint16_t height, float crownArea)
{
    return {setup.block((species + "_log[axis=y]").c_str()), setup.block((species + "_leaves").c_str()), height,
            crownArea};
}

} // namespace

Forest::Forest(const Setup& setup)
    : placeSeed_(setup.seed("tree places")),
      shapeSeed_(setup.seed("tree shapes")),
      density_(static_cast<float>(setup.number("trees"))),
      woods_{Wood{air, air, 0, 0},
             woodOf(setup, "oak", 7, 30),
             woodOf(setup, "oak", 12, 80),
             woodOf(setup, "birch", 9, 20),
             woodOf(setup, "spruce", 9, 28),
             woodOf(setup, "jungle", 15, 60),
             woodOf(setup, "acacia", 7, 55),
             woodOf(setup, "cherry", 8, 55),
             woodOf(setup, "dark_oak", 7, 50),
             Wood{setup.block("cactus"), air, 0, 0}}
{
}

std::vector<Forest::Seedling> Forest::seedlingsNear(const Tile& tile) const
{
    std::vector<Seedling> seedlings;
    if (tile.step() > widestStepWithTrees)
        return seedlings;
    const auto plotOf = [](int metres) { return floorDivide(metres, plotSide); };
    for (int z = plotOf(tile.z(0) - treeReach); z <= plotOf(tile.z(Tile::side - 1) + treeReach); ++z)
        for (int x = plotOf(tile.x(0) - treeReach); x <= plotOf(tile.x(Tile::side - 1) + treeReach); ++x) {
            Random random(placeSeed_, x, z);
            seedlings.push_back(
                {x * plotSide + random.between(0, plotSide - 2), z * plotSide + random.between(0, plotSide - 2)});
        }
    return seedlings;
}

void Forest::grow(Tile& tile, Seedling seedling, const Site& site, int ground) const
{
    Random random(shapeSeed_, seedling.x, seedling.z);
    if (!random.chance(density_ * treeChance(site, biomeAt(site, 0))))
        return;
    // The kind comes from a wider dither than the ground does, so that woods mix along their borders.
    const BiomeTraits& here = traitsOf(biomeAt(site, 0));
    const BiomeTraits& nearby = traitsOf(biomeAt(site, 7 * (random.unit() - 0.5f)));
    const BiomeTraits& traits = nearby.common != Tree::None && std::string_view(nearby.top) == here.top ? nearby : here;
    const Tree tree = random.chance(0.14f) ? traits.rare : traits.common;
    const Wood& wood = woods_[static_cast<std::size_t>(tree)];
    drawTree(tile, tree, {seedling.x, ground + 1, seedling.z}, wood.log, wood.leaves, random);
}

void Forest::describeCanopy(Column& column, const Site& site, Biome biome) const
{
    const Wood& wood = woods_[static_cast<std::size_t>(traitsOf(biome).common)];
    if (wood.leaves == air)
        return;
    const float crowns = lesser(density_ * treeChance(site, biome), 1) * wood.crownArea / (plotSide * plotSide);
    column.canopy_block = wood.leaves;
    column.canopy_height = wood.height;
    column.canopy_cover = static_cast<std::uint16_t>(100 * lesser(crowns / (1 + 0.3f * crowns), 1)); // crowns overlap
}

} // namespace terrain
