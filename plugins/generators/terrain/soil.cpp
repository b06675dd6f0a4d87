#include "soil.hpp"

#include "common/dressing/ground.hpp"

namespace terrain {

using terrane::sdk::air;
using terrane::sdk::floorToInt;
using terrane::sdk::Tile;

namespace {

/// Holds at most one run of blocks for each column of a tile.
class Runs {
public:
    void add(int at, int bottom, int top, terrane::sdk::Block block)
    {
        bottoms_[at] = bottom;
        tops_[at] = top;
        blocks_[at] = block;
    }

    /// Most runs are of the same block as that in the tile's middle, and are quicker to fill all at once.
    void fill(Tile& tile)
    {
        const terrane::sdk::Block usual = blocks_[Tile::index(Tile::side / 2, Tile::side / 2)];
        for (int at = 0; at < Tile::area; ++at)
            if (blocks_[at] != usual || usual == air) {
                if (blocks_[at] != air)
                    tile.fill(at % Tile::side, at / Tile::side, bottoms_[at], tops_[at], blocks_[at]);
                tops_[at] = bottoms_[at] - 1;
            }
        tile.fillColumns(bottoms_, tops_, usual);
    }

private:
    Tile::Heights bottoms_{}, tops_{};
    std::array<terrane::sdk::Block, Tile::area> blocks_{};
};

} // namespace

Soil::Strata Soil::strataOf(const terrane::sdk::Setup& setup, std::span<const char* const> rocks, int thickest)
{
    terrane::sdk::Random random(setup.seed("strata"), thickest, 0);
    Strata strata{};
    // The first rock is the commonest, and lies between beds of the others.
    for (std::size_t y = 0, bed = 0; y < strata.size(); ++bed) {
        const Block rock = setup.block(rocks[bed % 2 == 0 ? 0 : random.between(1, static_cast<int>(rocks.size()) - 1)]);
        for (int left = random.between(2, bed % 2 == 0 ? thickest : 3); left > 0 && y < strata.size(); --left)
            strata[y++] = rock;
    }
    return strata;
}

Soil::Soil(const terrane::sdk::Setup& setup, int seaLevel)
    : seaLevel_(seaLevel),
      minY_(setup.minY()),
      stone_(setup.block("stone")),
      andesite_(setup.block("andesite")),
      cobblestone_(setup.block("cobblestone")),
      mossyCobblestone_(setup.block("mossy_cobblestone")),
      deepslate_(setup.block("deepslate")),
      bedrock_(setup.block("bedrock")),
      water_(setup.block("water")),
      fallingWater_(setup.block("water[level=8]")),
      ice_(setup.block("ice")),
      sand_(setup.block("sand")),
      sandstone_(setup.block("sandstone")),
      gravel_(setup.block("gravel")),
      mud_(setup.block("mud")),
      dirt_(setup.block("dirt")),
      coarseDirt_(setup.block("coarse_dirt")),
      podzol_(setup.block("podzol")),
      moss_(setup.block("moss_block")),
      turf_(setup.block("grass_block")),
      grass_(setup.block("short_grass")),
      fern_(setup.block("fern")),
      deadBush_(setup.block("dead_bush")),
      seagrass_(setup.block("seagrass")),
      tallGrass_{setup.block("tall_grass[half=lower]"), setup.block("tall_grass[half=upper]")},
      tallFern_{setup.block("large_fern[half=lower]"), setup.block("large_fern[half=upper]")},
      flowers_{setup.block("poppy"),      setup.block("dandelion"),   setup.block("oxeye_daisy"),
               setup.block("cornflower"), setup.block("azure_bluet"), setup.block("allium"),
               setup.block("dandelion")},
      greyStrata_(strataOf(setup, std::array{"stone", "andesite", "tuff", "tuff", "andesite", "diorite"}, 7)),
      redStrata_(strataOf(setup,
                          std::array{"terracotta", "orange_terracotta", "red_sandstone", "red_terracotta",
                                     "white_terracotta", "orange_terracotta"},
                          4)),
      sandyStrata_(
          strataOf(setup, std::array{"sandstone", "smooth_sandstone", "white_terracotta", "smooth_sandstone"}, 6))
{
    for (std::size_t biome = 0; biome < tops_.size(); ++biome) {
        tops_[biome] = setup.block(biomeTraits[biome].top);
        soils_[biome] = setup.block(biomeTraits[biome].soil);
    }
}

void Soil::fill(Tile& tile, std::span<const Patch> patches) const
{
    // Fill the heights that all columns share as whole layers.
    const int shared = std::ranges::min(patches, {}, &Patch::ground).ground;
    tile.fillLayers(minY_, shared, stone_);
    tile.fillLayers(minY_, std::min(seaLevel_ - Ground::deepslateDepth, shared), deepslate_);
    Tile::Heights bottoms{};
    Tile::Heights tops{};
    bottoms.fill(shared + 1);
    std::ranges::transform(patches, tops.begin(), &Patch::ground);
    tile.fillColumns(bottoms, tops, stone_);
    for (int at = 0; at < Tile::area; ++at)
        if (patches[at].biome == Biome::Badlands || patches[at].spot->exposed > 0)
            fillStrata(tile, at % Tile::side, at / Tile::side, patches[at]);
    fillSoil(tile, patches);
    for (int at = 0; at < Tile::area; ++at) {
        const Patch& patch = patches[at];
        const Spot& spot = *patch.spot;
        if (spot.hollowTop >= spot.hollowBottom && tile.step() <= 2)
            tile.fill(at % Tile::side, at / Tile::side, seaLevel_ + floorToInt(spot.hollowBottom),
                      std::min(seaLevel_ + floorToInt(spot.hollowTop), patch.ground - 2), air);
        if (patch.water > patch.ground)
            fillWater(tile, at % Tile::side, at / Tile::side, patch);
    }
    tile.fillLayers(minY_, minY_, bedrock_);
}

void Soil::fillStrata(Tile& tile, int i, int j, const Patch& patch) const
{
    const Spot& spot = *patch.spot;
    const int ground = patch.ground;
    const bool isRed = patch.biome == Biome::Badlands;
    const Strata& dryStrata = isRed ? redStrata_ : sandyStrata_;
    const Strata& strata = isRed || patch.biome == Biome::Desert ? dryStrata : greyStrata_;
    const int shift = floorToInt(spot.dip) + seaLevel_;
    const auto rockAt = [&](int y) { return strata[static_cast<std::size_t>(y - shift) % strata.size()]; };
    // A far column stands for all the cliffs between it and the next.
    const int depth = std::min(static_cast<int>(spot.exposed) + (isRed ? 4 : 0) + tile.step() - 1, 24);
    for (int top = ground, y = ground; y >= ground - depth; --y)
        if (y == ground - depth || rockAt(y - 1) != rockAt(y)) {
            if (rockAt(y) != stone_)
                tile.fill(i, j, y, top, rockAt(y));
            top = y - 1;
        }
}

void Soil::fillSoil(Tile& tile, std::span<const Patch> patches) const
{
    Runs soils;
    Runs tops;
    for (int at = 0; at < Tile::area; ++at) {
        const Patch& patch = patches[at];
        const Spot& spot = *patch.spot;
        if (patch.top == air)
            continue;
        const bool isLoose = patch.top == gravel_ || patch.top == cobblestone_ || patch.top == andesite_;
        const Block soil = isLoose ? andesite_ : soils_[static_cast<std::size_t>(patch.biome)];
        if (spot.dunes > 0.1f)
            soils.add(at, patch.ground - 6, patch.ground, sand_);
        else if (spot.exposed == 0 && patch.biome != Biome::Badlands)
            soils.add(at, patch.ground - (spot.steepness > 0.6f ? 2 : 3), patch.ground, soil);
        tops.add(at, patch.ground, patch.ground, patch.top);
    }
    soils.fill(tile);
    tops.fill(tile);
}

void Soil::fillWater(Tile& tile, int i, int j, const Patch& patch) const
{
    const Spot& spot = *patch.spot;
    tile.fill(i, j, patch.ground + 1, patch.water, spot.isFalling ? fallingWater_ : water_);
    if (!spot.isFalling && isFreezing(spot) && spot.height - spot.water > -14 + 30 * spot.woods)
        tile.set(i, j, patch.water, ice_);
}

Soil::Block Soil::turfOf(const Patch& patch) const
{
    const Spot& spot = *patch.spot;
    const float mottle = spot.detail + 0.5f * spot.tufts + 0.1f * patch.luck(1);
    if (patch.shade > 0.45f && mottle > 0.62f - 0.5f * patch.shade)
        return patch.biome == Biome::Taiga ? podzol_ : moss_;
    if (patch.shade > 0.45f && mottle < -0.42f)
        return podzol_;
    // Dry and steep ground wears through.
    return mottle + 0.25f * spot.steepness - 0.3f * spot.moisture + 0.5f * patch.luck(2) > 1.2f ? coarseDirt_ : turf_;
}

Soil::Block Soil::bedOf(const Patch& patch, Block natural) const
{
    const Spot& spot = *patch.spot;
    if (patch.biome == Biome::River)
        return spot.detail + 0.004f * spot.height > 0.1f ? gravel_ : natural;
    if (patch.biome == Biome::Swamp)
        return mud_;
    return spot.painted.biome != TERRANE_NO_BIOME ? sand_ : natural;
}

Soil::Block Soil::topOf(const Patch& patch) const
{
    const Spot& spot = *patch.spot;
    const Block natural = tops_[static_cast<std::size_t>(patch.biome)];
    const bool isDry = patch.biome == Biome::Badlands || patch.biome == Biome::Desert;
    const bool isSnowy =
        patch.biome == Biome::SnowySlopes || patch.biome == Biome::SnowyTaiga || patch.biome == Biome::SnowyPlains;
    if (spot.isRock()) {
        const bool isMossy =
            spot.outcrop > 0 && natural == turf_ && spot.moisture + 1.5f * spot.tufts + spot.detail > 0.7f;
        return isMossy ? mossyCobblestone_ : air;
    }
    if (patch.water > patch.ground)
        return bedOf(patch, natural);
    if (!isDry && spot.scree + 0.45f * spot.tufts + 0.3f * patch.luck(1) > (isSnowy ? 1.1f : 0.72f))
        return std::array{gravel_, gravel_, andesite_, cobblestone_}[patch.randomBits >> 40 & 3];
    if (patch.biome == Biome::Badlands)
        return spot.scree > 0.2f || spot.woods + 0.15f * spot.detail < 0 ? natural : air;
    if (patch.biome == Biome::StonyPeaks)
        return spot.detail + 0.3f * spot.tufts > 0.05f ? gravel_ : air;
    if (natural != turf_)
        return natural;
    if (spot.bank < 0.8f + 7 * spot.woods && spot.steepness < 0.4f && patch.biome != Biome::Swamp)
        return spot.warmth - spot.altitude > -0.1f ? sand_ : gravel_;
    return turfOf(patch);
}

Soil::TallPlant Soil::plantOf(const Patch& patch) const
{
    const Block top = patch.top;
    const Spot& spot = *patch.spot;
    const float roll = patch.luck(0);
    if (patch.water > patch.ground) {
        const int depth = patch.water - patch.ground;
        const bool grows = depth > 1 && depth < 9 && !spot.isFalling && top != air && !isFreezing(spot);
        return {grows && roll < spot.tufts + spot.detail - 0.25f ? seagrass_ : air, air};
    }
    if (patch.biome == Biome::Desert || patch.biome == Biome::Badlands)
        return {top != air && roll < 0.012f * (1 - 0.8f * spot.dunes) ? deadBush_ : air, air};
    if (top != turf_ && top != podzol_ && top != moss_)
        return {air, air};

    // Flowers grow in drifts of one or two kinds, and grass in thick swards with gaps between.
    const float flowers = minOf(7 * traitsOf(patch.biome).flowers, 0.4f) *
                          ramp(0.08f, 0.3f, spot.fields + 0.4f * spot.detail) * (1 - patch.shade);
    if (roll < flowers)
        return {flowers_[(static_cast<std::size_t>(14 * (spot.woods + 1)) + (patch.luck(2) < 0.22f ? 1 : 0)) %
                         flowers_.size()],
                air};
    const float lushness = 0.8f * spot.tufts + 0.7f * spot.detail - 0.5f * spot.fields +
                           0.35f * ramp(16, 2, spot.bank) - 0.5f * maxOf(spot.altitude - 0.35f, 0);
    if (roll >= flowers + (0.04f + 0.6f * ramp(-0.15f, 0.35f, lushness)) * (1 - 0.45f * patch.shade))
        return {air, air};
    const bool isFern = patch.luck(2) < 1.2f * patch.shade - 0.25f;
    if (patch.luck(1) < lushness - 0.3f)
        return isFern ? tallFern_ : tallGrass_;
    return {isFern ? fern_ : grass_, air};
}

void Soil::addPlants(Tile& tile, std::span<const Patch> patches) const
{
    // Grass is common enough to be placed all at once.
    Tile::Heights grassBottoms{};
    Tile::Heights grassTops{};
    grassTops.fill(-1);
    for (int at = 0; at < Tile::area; ++at) {
        const Patch& patch = patches[at];
        if (patch.luck(0) > 0.75f || patch.spot->painted.surface != air)
            continue;
        const TallPlant plant = plantOf(patch);
        const int i = at % Tile::side;
        const int j = at / Tile::side;
        const int y = patch.ground + 1;
        if (plant.upper != air) {
            if (y < tile.maxY() && tile.holds(i, j, y, air) && tile.holds(i, j, y + 1, air))
                tile.write(i, j, y, std::array{plant.lower, plant.upper});
        } else if (plant.lower == grass_) {
            grassBottoms[at] = grassTops[at] = y;
        } else if (plant.lower != air) {
            tile.replace(i, j, y, y, plant.lower == seagrass_ ? water_ : air, plant.lower);
        }
    }
    tile.fillColumns(grassBottoms, grassTops, grass_, air);
}

} // namespace terrain
