#include "common/curves.hpp"
#include "common/woods.hpp"
#include "land.hpp"

#include <terrane/generator.hpp>

#include <algorithm>

namespace eroded {
namespace {

using namespace common;
using namespace terrane::sdk;

class Eroded {
public:
    static constexpr Description description{
        "eroded", "Eroded", 1, "Highlands carved by simulated rain, with rivers and lakes. Slow at first."};
    static constexpr std::array settings{
        integerSetting("mountains", "Mountain height", "230", 20, 1200,
                       "Metres from the sea to the high peaks, as far as the world's height allows."),
        numberSetting("sea", "Sea", "0.25", 0, 1, "From narrow channels between the highlands to open water."),
        numberSetting("rain", "Rain", "1", 0.1, 4, "How near their springs the streams begin to show."),
        numberSetting("lakes", "Lakes", "1", 0, 4, "How many basins the valleys have."),
        numberSetting("trees", "Trees", "1", 0, 2, "How densely trees grow."),
        integerSetting("sea_level", "Sea level", "62", -2016, 2015,
                       "The y of the top layer of the sea. The land moves with it."),
    };

    static constexpr int guideReach = guideReachWithTrees;

    explicit Eroded(const Setup& setup)
        : seaLevel_(std::clamp(setup.integer("sea_level"), setup.minY(), setup.maxY())),
          minY_(setup.minY()),
          maxY_(setup.maxY()),
          land_(setup, seaLevel_),
          woods_(setup),
          columnSeed_(setup.seed("luck")),
          density_(static_cast<float>(setup.number("trees"))),
          stone_(setup.block("stone")),
          water_(setup.block("water")),
          tuft_(setup.block("short_grass")),
          flower_(setup.block("dandelion"))
    {
        for (std::size_t at = 0; at < covers.size(); ++at) {
            setup.biome(covers[at].biome, 0);
            tops_[at] = setup.block(covers[at].top);
            soils_[at] = setup.block(covers[at].soil);
        }
    }

    void fill(Tile& tile) const { draw(tile, false); }

    void draw(Tile& tile, bool sketches) const
    {
        const std::vector<Woods::Candidate> candidates = woods_.candidatesNear(tile);
        Places places(tile, candidates);
        const std::vector<SlopedGuide> guides = guidesAt(tile, places, seaLevel_);
        std::vector<Spot> spots = land_.survey(std::move(places.x), std::move(places.z), &tile, sketches);
        for (std::size_t at = 0; at < guides.size(); ++at)
            land_.steer(spots[at], guides[at]);
        const int shared = yOf(std::ranges::min(std::span(spots).first(Tile::area), {}, &Spot::height).height);
        tile.fillLayers(tile.minY(), shared, stone_);
        for (int at = 0; at < Tile::area; ++at)
            fillColumn(tile, at % Tile::side, at / Tile::side, spots[at], shared);
        for (std::size_t at = 0; at < candidates.size(); ++at) {
            const Spot& spot = spots[Tile::area + at];
            if (Random random = woods_.randomFor(candidates[at]); random.chance(treeChance(spot))) {
                const Tree tree = treeAt(spot, random.unit() - 0.5f);
                woods_.grow(tile, tree, candidates[at], yOf(spot.height), random);
            }
        }
    }

    Spawn spawn() const { return land_.viewpoint(); }
    float height() const { return land_.height(); }

private:
    enum Cover : std::uint8_t { Sea, River, Beach, Lowland, Meadow, Rock, Snow };

    struct CoverTraits {
        const char *biome, *top, *soil;
    };

    static constexpr std::array<CoverTraits, 7> covers{{{"minecraft:ocean", "sand", "sand"},
                                                        {"minecraft:river", "gravel", "gravel"},
                                                        {"minecraft:beach", "sand", "sand"},
                                                        {"minecraft:forest", "grass_block", "dirt"},
                                                        {"minecraft:meadow", "grass_block", "dirt"},
                                                        {"minecraft:stony_peaks", "stone", "stone"},
                                                        {"minecraft:snowy_slopes", "snow_block", "snow_block"}}};

    int yOf(float metres) const { return std::clamp(seaLevel_ + floorToInt(metres), minY_, maxY_); }

    Cover coverOf(const Spot& spot) const
    {
        if (yOf(spot.height) < yOf(spot.water))
            return spot.water < 1 ? Sea : River;
        if (spot.painted.biome != TERRANE_NO_BIOME && spot.painted.biome > River)
            return static_cast<Cover>(spot.painted.biome);
        if (spot.inland < 200 && spot.height < 0.6f - 4 * spot.woods)
            return Beach;
        // Snow lies lower in gullies, and rock shows first on crests.
        const float altitude = spot.altitude + 0.12f * spot.woods + 0.04f * spot.detail;
        if (altitude + 0.25f * spot.wetness > 0.8f && spot.steepness < 1.3f)
            return Snow;
        if (spot.steepness + 0.2f * spot.detail > mix(1.5f, 0.55f, ease(0.42f, 0.8f, altitude)))
            return Rock;
        return altitude > 0.42f ? Meadow : Lowland;
    }

    float treeChance(const Spot& spot) const
    {
        const Cover cover = coverOf(spot);
        if (cover == Sea || cover == River || cover == Rock)
            return 0;
        const bool paintedForest = spot.painted.biome == Lowland;
        const float wooded = ease(0.55f, 0.36f, spot.altitude) *
                             (0.012f + 0.7f * ease(0.02f, 0.2f, spot.woods + 0.2f * minOf(spot.steepness, 0.6f)));
        const bool bare = (cover != Lowland && cover != Meadow) || spot.painted.surface != air;
        return terrane::sdk::treeChance(spot.painted, bare ? 0 : density_ * (paintedForest ? 0.7f : wooded));
    }

    static Tree treeAt(const Spot& spot, float dither)
    {
        const float altitude = spot.altitude + 0.16f * dither;
        if (altitude > 0.15f)
            return Tree::Spruce;
        return altitude > 0.11f ? Tree::Birch : Tree::Oak;
    }

    void fillColumn(Tile& tile, int i, int j, const Spot& spot, int shared) const
    {
        const Cover cover = coverOf(spot);
        const int ground = yOf(spot.height);
        const int water = yOf(spot.water);
        tile.fill(i, j, shared + 1, ground, stone_);
        tile.fill(i, j, ground - (spot.steepness > 0.6f ? 1 : 3), ground - 1, soils_[cover]);
        tile.set(i, j, ground, tops_[cover]);
        tile.fill(i, j, ground + 1, water, water_);
        if (tile.step() == 1 && (cover == Lowland || cover == Meadow))
            if (const float roll = Random(columnSeed_, tile.x(i), tile.z(j)).unit(); roll < 0.08f)
                tile.set(i, j, ground + 1, roll < 0.03f * spot.detail ? flower_ : tuft_);

        Column& column = tile.column(i, j);
        column.ground = ground;
        column.water = water > ground ? water : TERRANE_NO_LEVEL;
        column.biome = cover;
        column.tint = mixColours(mixColours(0x78a84c, 0x98a45c, ease(0.1f, 0.6f, spot.altitude)), 0x549440,
                                 0.8f * ease(0.15f, 0.9f, spot.wetness));
        woods_.describeCanopy(column, treeAt(spot, 0), treeChance(spot));
    }

    int seaLevel_, minY_, maxY_;
    Land land_;
    Woods woods_;
    std::uint64_t columnSeed_;
    float density_;
    Block stone_, water_, tuft_, flower_;
    std::array<Block, covers.size()> tops_{}, soils_{};
};

/// It makes the same land as version 1, and only sketches what is far away.
class SketchingEroded {
public:
    static constexpr Description description{"eroded", "Eroded", 2, Eroded::description.text};
    static constexpr int guideReach = Eroded::guideReach;
    static constexpr auto settings = Eroded::settings;

    explicit SketchingEroded(const Setup& setup) : eroded_(setup)
    {
        setup.farTolerance(std::min(floorToInt(4 + eroded_.height() / 6), 64));
    }

    /// A sketch's error grows with the mountains, and must stay below a cell's width.
    void fill(Tile& tile) const
    {
        eroded_.draw(tile, static_cast<float>(tile.step()) >= maxOf(64, eroded_.height() / 6));
    }
    Spawn spawn() const { return eroded_.spawn(); }

private:
    Eroded eroded_;
};

} // namespace
} // namespace eroded

TERRANE_EXPORT_GENERATORS(eroded::Eroded, eroded::SketchingEroded)
