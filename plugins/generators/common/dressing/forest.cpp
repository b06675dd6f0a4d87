#include "forest.hpp"

namespace common {

using namespace terrane::sdk;

namespace {

/// Where the user paints trees, a biome that has none still gets some.
Tree asPlanted(Tree natural, const Site& site)
{
    if (site.painted.trees <= 0.1f || (natural != Tree::None && natural != Tree::Cactus))
        return natural;
    return natural == Tree::None && site.warmth - site.altitude < 0 ? Tree::Spruce : Tree::Acacia;
}

} // namespace

Forest::Forest(const Setup& setup) : woods_(setup), density_(static_cast<float>(setup.number("trees"))) {}

void Forest::grow(Tile& tile, Woods::Candidate candidate, const Site& site, int ground) const
{
    Random random = woods_.randomFor(candidate);
    if (!random.chance(chanceAt(site, biomeAt(site, 0))))
        return;
    // The kind comes from a wider dither than the ground does, so that woods mix along their borders.
    const BiomeTraits& here = traitsOf(biomeAt(site, 0));
    const BiomeTraits& nearby = traitsOf(biomeAt(site, 7 * (random.unit() - 0.5f)));
    const BiomeTraits& traits = nearby.common != Tree::None && std::string_view(nearby.top) == here.top ? nearby : here;
    const Tree tree = random.chance(0.14f) ? traits.rare : traits.common;
    woods_.grow(tile, asPlanted(tree, site), candidate, ground, random);
}

void Forest::describeCanopy(Column& column, const Site& site, Biome biome) const
{
    woods_.describeCanopy(column, asPlanted(traitsOf(biome).common, site), chanceAt(site, biome));
}

float Forest::chanceAt(const Site& site, Biome biome) const
{
    return canHoldTrees(site, biome) ? terrane::sdk::treeChance(site.painted, density_ * treeChance(site, biome)) : 0;
}

} // namespace common
