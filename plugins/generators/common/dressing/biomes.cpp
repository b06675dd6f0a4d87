#include "biomes.hpp"

namespace common {
namespace {

Biome waterBiome(const Site& site)
{
    if (site.marsh > 0.5f)
        return Biome::Swamp;
    if (site.inland > 0.002f)
        return Biome::River;
    if (isFreezing(site))
        return Biome::FrozenOcean;
    return site.height + 8 * site.detail < -22 ? Biome::DeepOcean : Biome::Ocean;
}

Biome lowlandBiome(const Site& site, float warmth, float moisture)
{
    if (warmth < -0.66f)
        return moisture > -0.15f ? Biome::SnowyTaiga : Biome::SnowyPlains;
    if (warmth < -0.3f)
        return moisture > -0.4f ? Biome::Taiga : Biome::Meadow;
    if (warmth > 0.4f && moisture < -0.15f)
        return Biome::Desert;
    if (warmth > 0.3f)
        return moisture > 0.2f ? Biome::Jungle : Biome::Savanna;
    if (moisture < -0.12f)
        return Biome::Plains;
    if (moisture < 0.15f && warmth > 0.05f && site.height > 22 && site.woods > 0.2f)
        return Biome::CherryGrove;
    return warmth < -0.1f ? Biome::BirchForest : Biome::Forest;
}

} // namespace

Biome biomeAt(const Site& site, float dither)
{
    if (site.painted.biome != TERRANE_NO_BIOME)
        return static_cast<Biome>(site.painted.biome);
    if (site.height < 0)
        return waterBiome(site);
    const float ragged = site.detail + 0.35f * dither;
    // Borders follow the terrain. Finer noise would speckle them from a distance.
    const float warmth = site.warmth + 0.025f * ragged + 0.2f * site.woods - 0.0022f * (minOf(site.height, 90) - 30);
    if (site.inland < 0.009f + 0.004f * ragged && site.height < 2.6f + 2 * site.detail + 2 * site.moved)
        return site.cliff > 0.4f || warmth < -0.5f ? Biome::StonyShore : Biome::Beach;
    if (site.marsh * (1 + ragged) > 0.5f)
        return Biome::Swamp;
    if (site.mesa * (1 + 0.4f * ragged + 2 * site.woods) > 0.3f)
        return Biome::Badlands;

    const float snowLine = 0.6f + (warmth < 0 ? 0.42f : 0.22f) * warmth;
    const float belowSnow = snowLine - site.altitude + 0.04f * ragged + 0.14f * site.woods;
    if (belowSnow < 0 && site.altitude > 0.22f)
        return Biome::SnowySlopes;
    if (belowSnow < 0.07f && site.altitude > 0.3f)
        return Biome::StonyPeaks;
    if (belowSnow < 0.17f && site.altitude > 0.26f)
        return Biome::Meadow;
    const float chill = 1.5f * maxOf(site.altitude - 0.2f, 0);
    return lowlandBiome(site, maxOf(warmth - chill, minOf(warmth, -0.5f)),
                        site.moisture - 0.03f * ragged + 0.3f * site.woods + 0.3f * chill +
                            0.2f * ramp(110, 10, site.bank));
}

bool isBareRock(const Site& site, Biome biome)
{
    return site.steepness + 0.35f * site.detail > (biome == Biome::SnowySlopes ? 1.25f : 0.95f);
}

bool isFreezing(const Site& site)
{
    return site.warmth + 0.03f * site.detail + 0.2f * site.woods < -0.78f;
}

bool canHoldTrees(const Site& site, Biome biome)
{
    return site.height >= 0 && site.bank >= 3 && !isBareRock(site, biome);
}

float treeChance(const Site& site, Biome biome)
{
    if (!canHoldTrees(site, biome) || site.painted.surface != terrane::sdk::air)
        return 0;
    // Dense woods open into glades where it is dry, and the few trees of open country stand in groups.
    const float trees = traitsOf(biome).trees;
    return trees > 0.2f ? trees * ease(-0.24f, 0.04f, site.woods + 0.3f * site.moisture)
                        : trees * (0.4f + 6 * ease(0.12f, 0.35f, site.woods));
}

std::uint32_t tintAt(const Site& site)
{
    const float warm = ramp(-0.7f, 0.7f, site.warmth - site.altitude);
    const float wet = ramp(-0.6f, 0.6f, site.moisture + 0.7f * site.woods + 0.5f * ramp(60, 0, site.bank));
    const auto channel = [&](float coldDry, float coldWet, float warmDry, float warmWet, float marsh) {
        const float level = mix(mix(mix(coldDry, coldWet, wet), mix(warmDry, warmWet, wet), warm), marsh, site.marsh);
        return static_cast<std::uint32_t>(level) & ~1U; // even values only, so that more faces merge
    };
    return channel(128, 80, 182, 86, 92) << 16 | channel(160, 142, 176, 158, 120) << 8 | channel(96, 88, 80, 56, 56);
}

} // namespace common
