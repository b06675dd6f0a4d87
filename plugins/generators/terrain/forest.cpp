#include "forest.hpp"

namespace terrain {

using namespace terrane::sdk;

Forest::Forest(const Setup& setup) : woods_(setup), density_(static_cast<float>(setup.number("trees"))) {}

void Forest::grow(Tile& tile, Woods::Seedling seedling, const Site& site, int ground) const
{
    Random random = woods_.luckOf(seedling);
    if (!random.chance(density_ * treeChance(site, biomeAt(site, 0))))
        return;
    // The kind comes from a wider dither than the ground does, so that woods mix along their borders.
    const BiomeTraits& here = traitsOf(biomeAt(site, 0));
    const BiomeTraits& nearby = traitsOf(biomeAt(site, 7 * (random.unit() - 0.5f)));
    const BiomeTraits& traits = nearby.common != Tree::None && std::string_view(nearby.top) == here.top ? nearby : here;
    const Tree tree = random.chance(0.14f) ? traits.rare : traits.common;
    woods_.grow(tile, tree, seedling, ground, random);
}

void Forest::describeCanopy(Column& column, const Site& site, Biome biome) const
{
    woods_.describeCanopy(column, traitsOf(biome).common, density_ * treeChance(site, biome));
}

} // namespace terrain
