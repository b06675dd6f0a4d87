#include "dressing.hpp"

#include "common/curves.hpp"

#include <algorithm>

namespace heightmap::v1 {

using namespace common;
using namespace terrane::sdk;

Dressing::Dressing(const Setup& setup, float summit)
    : seaLevel_(setup.integer("sea_level")),
      minY_(setup.minY()),
      maxY_(setup.maxY()),
      // Low hills have no snow.
      rise_(maxOf(summit - static_cast<float>(seaLevel_), 150)),
      snowLine_(static_cast<float>(setup.number("snow_line"))),
      density_(static_cast<float>(setup.number("trees"))),
      woods_(setup),
      woodsNoise_(setup.noise("woods", {.wavelength = 900, .octaves = 6, .gain = 0.6f})),
      detailNoise_(setup.noise("patches", {.wavelength = 18, .octaves = 2})),
      stone_(setup.block("stone")),
      water_(setup.block("water"))
{
    constexpr std::array<std::array<const char*, 3>, CoverCount> covers{{
        {"minecraft:ocean", "sand", "sand"},
        {"minecraft:beach", "sand", "sandstone"},
        {"minecraft:forest", "grass_block", "dirt"},
        {"minecraft:meadow", "grass_block", "dirt"},
        {"minecraft:stony_peaks", "stone", "stone"},
        {"minecraft:snowy_slopes", "snow_block", "snow_block"},
    }};
    for (const auto& [biome, top, soil] : covers) {
        const std::uint32_t cover = setup.biome(biome, 0);
        tops_[cover] = setup.block(top);
        soils_[cover] = setup.block(soil);
    }
}

int Dressing::groundOf(const Spot& spot) const
{
    return floorToInt(std::clamp<double>(spot.height, minY_, maxY_));
}

float Dressing::altitudeOf(const Spot& spot) const
{
    return (spot.height - static_cast<float>(seaLevel_)) / rise_ + 0.06f * spot.woods + 0.03f * spot.detail;
}

Dressing::Cover Dressing::coverOf(const Spot& spot) const
{
    if (groundOf(spot) < seaLevel_)
        return Sea;
    if (spot.painted.biome != TERRANE_NO_BIOME && spot.painted.biome != Sea)
        return static_cast<Cover>(spot.painted.biome);
    const float belowSnow = snowLine_ - altitudeOf(spot);
    if (belowSnow < 0 && spot.steepness < 1.6f)
        return Snow;
    if (spot.steepness + 0.2f * spot.detail > mix(0.45f, 1.3f, ease(0, 0.3f, belowSnow)))
        return Rock;
    if (spot.height + spot.detail < static_cast<float>(seaLevel_) + 1.6f)
        return Beach;
    return belowSnow < 0.25f ? Meadow : Lowland;
}

float Dressing::treeChanceAt(const Spot& spot, Cover cover) const
{
    if (!spot.exists || cover == Sea || cover == Rock)
        return 0;
    // As in farmed country, woods keep to the slopes and leave the level ground open.
    const float wild = spot.woods + 1.3f * minOf(spot.steepness, 0.3f) - 0.2f;
    const float wooded = ease(0.15f, 0.35f, snowLine_ - altitudeOf(spot)) * (0.01f + 0.65f * ease(-0.04f, 0.1f, wild));
    const bool grows = (cover == Lowland || cover == Meadow) && spot.painted.surface == air;
    const float natural = spot.painted.biome == Lowland ? 0.7f : density_ * wooded;
    return treeChance(spot.painted, grows ? natural : 0);
}

Tree Dressing::treeAt(const Spot& spot) const
{
    return altitudeOf(spot) + 0.1f * spot.detail > 0.25f * snowLine_ ? Tree::Spruce : Tree::Oak;
}

void Dressing::fillColumn(Tile& tile, int i, int j, const Spot& spot, int filledTo) const
{
    Column& column = tile.column(i, j);
    column.ground = TERRANE_NO_LEVEL;
    if (!spot.exists)
        return;
    const Cover cover = coverOf(spot);
    const int ground = column.ground = groundOf(spot);
    tile.fill(i, j, filledTo + 1, ground, stone_);
    tile.fill(i, j, ground - (spot.steepness > 0.6f ? 1 : 3), ground - 1, soils_[cover]);
    tile.set(i, j, ground, tops_[cover]);
    if (cover == Sea) {
        column.water = seaLevel_;
        tile.fill(i, j, ground + 1, seaLevel_, water_);
    }
    column.biome = cover;
    column.tint = mixColours(0x6ca448, 0x9aa45c, ease(0, 0.7f, altitudeOf(spot) - 0.4f * spot.woods));
    woods_.describeCanopy(column, treeAt(spot), treeChanceAt(spot, cover));
}

void Dressing::fill(Tile& tile, const Places& places, std::span<const Woods::Candidate> candidates,
                    std::span<Spot> spots) const
{
    std::vector<float> woods(spots.size());
    std::vector<float> details(spots.size());
    woodsNoise_.sample(places.x, places.z, woods);
    detailNoise_.sample(places.x, places.z, details);
    int shared = maxY_;
    for (std::size_t at = 0; at < spots.size(); ++at) {
        spots[at].woods = woods[at];
        spots[at].detail = details[at];
        shared = std::min(shared, spots[at].exists ? groundOf(spots[at]) : minY_ - 1);
    }
    tile.fillLayers(minY_, shared, stone_);
    for (int at = 0; at < Tile::area; ++at)
        fillColumn(tile, at % Tile::side, at / Tile::side, spots[at], shared);
    for (std::size_t at = 0; at < candidates.size(); ++at) {
        const Spot& spot = spots[Tile::area + at];
        if (Random random = woods_.randomFor(candidates[at]); random.chance(treeChanceAt(spot, coverOf(spot))))
            woods_.grow(tile, treeAt(spot), candidates[at], groundOf(spot), random);
    }
}

} // namespace heightmap::v1
