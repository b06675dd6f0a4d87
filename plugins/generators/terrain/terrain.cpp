#include "v1/terrain.hpp"
#include "common/dressing/caves.hpp"
#include "common/dressing/ores.hpp"
#include "soil.hpp"
#include "viewpoint.hpp"

#include <terrane/multiversion.hpp>

namespace terrain {
namespace {

using namespace terrane::sdk;

/// Returns the colour of grass and leaves, which follows the climate, and is drier in some fields than in others.
TERRANE_MULTIVERSION std::array<std::uint32_t, Tile::area> tintsOf(std::span<const Spot> spots)
{
    // Spots are too far apart in memory for the second loop to be vectorised over them.
    Tile::Field warmth;
    Tile::Field moisture;
    Tile::Field banks;
    Tile::Field marshes;
    for (int at = 0; at < Tile::area; ++at) {
        const Spot& spot = spots[at];
        warmth[at] = spot.warmth - 0.9f * spot.altitude;
        moisture[at] = spot.moisture + 0.7f * spot.woods - 0.75f * spot.fields;
        banks[at] = spot.bank;
        marshes[at] = spot.marsh;
    }
    std::array<std::uint32_t, Tile::area> tints;
    for (int at = 0; at < Tile::area; ++at) {
        const float warm = ramp(-0.7f, 0.7f, warmth[at]);
        const float wet = ramp(-0.75f, 0.65f, moisture[at] + 0.5f * ramp(50, 0, banks[at]));
        const auto channel = [&](float coldDry, float coldWet, float warmDry, float warmWet, float marsh) {
            const float level =
                mix(mix(mix(coldDry, coldWet, wet), mix(warmDry, warmWet, wet), warm), marsh, marshes[at]);
            return static_cast<std::uint32_t>(static_cast<int>(level)) & ~3U; // Fewer shades let more faces merge.
        };
        tints[at] =
            channel(136, 76, 184, 84, 92) << 16 | channel(148, 128, 166, 144, 116) << 8 | channel(88, 76, 80, 50, 56);
    }
    return tints;
}

class Terrain {
public:
    static constexpr Description description{"terrain", "Terrain", 2,
                                             "Mountains, cliffs, lakes, rivers and waterfalls, forests and caves."};
    static constexpr std::array settings =
        std::apply([](const auto&... shared) { return std::array{shared..., Island::setting}; }, sharedSettings);
    /// Slopes need guides a few metres beyond the furthest tree.
    static constexpr int guideReach = Landform::margin + 4;

    explicit Terrain(const Setup& setup)
        : landform_(setup),
          seaLevel_(landform_.seaLevel()),
          minY_(setup.minY()),
          maxY_(setup.maxY()),
          soil_(setup, seaLevel_),
          woodland_(setup),
          caves_(setup, seaLevel_),
          ores_(setup, seaLevel_),
          hasCaves_(setup.toggle("caves")),
          columnSeed_(setup.seed("luck"))
    {
        for (const BiomeTraits& biome : biomeTraits)
            setup.biome(biome.id, 0);
        fields_ = {{setup.field("warmth", -1, 1), &Spot::warmth}, {setup.field("moisture", -1, 1), &Spot::moisture},
                   {setup.field("inland"), &Spot::inland},        {setup.field("steepness", 0, 2), &Spot::steepness},
                   {setup.field("bank", 0, 240), &Spot::bank},    {setup.field("scree", 0, 1), &Spot::scree}};
    }

    void fill(Tile& tile) const
    {
        const Woodland::Candidates candidates = woodland_.candidatesNear(tile);
        const std::vector<Spot> spots = survey(tile, Places(tile, candidates.places));
        const Tile::Zone surface = tile.zone("biomes, ground and plants");
        const std::vector<Patch> patches = describe(tile, spots);
        soil_.fill(tile, patches);
        if (tile.step() == 1 && !tile.surfaceOnly())
            digUnderground(tile, patches);
        {
            const Tile::Zone trees = tile.zone("trees");
            woodland_.grow(tile, candidates, std::span(spots).subspan(Tile::area), seaLevel_);
        }
        if (tile.step() == 1)
            soil_.addPlants(tile, patches);
    }

    Spawn spawn() const { return findViewpoint(landform_, woodland_); }

private:
    std::vector<Spot> survey(Tile& tile, const Places& places) const
    {
        const Tile::Zone zone = tile.zone("landform");
        const std::vector<SlopedGuide> guides = guidesAt(tile, places, seaLevel_);
        std::vector<Spot> spots = landform_.survey(tile, places);
        for (std::size_t at = 0; at < guides.size(); ++at)
            landform_.steer(spots[at], guides[at]);
        for (const auto& [field, value] : fields_)
            for (int at = 0; at < Tile::area && tile.wants(field); ++at)
                tile.show(field, at % Tile::side, at / Tile::side, spots[at].*value);
        return spots;
    }

    std::vector<Patch> describe(Tile& tile, std::span<const Spot> spots) const
    {
        const auto yOf = [this](float height) { return std::clamp(seaLevel_ + floorToInt(height), minY_, maxY_); };
        std::vector<Patch> patches(Tile::area);
        for (int at = 0; at < Tile::area; ++at) {
            const Spot& spot = spots[at];
            Column& column = tile.column(at % Tile::side, at / Tile::side);
            Patch& patch = patches[at];
            patch.randomBits = Random(columnSeed_, tile.x(at % Tile::side), tile.z(at / Tile::side)).bits();
            patch.spot = &spot;
            patch.biome = spot.biome(0.6f * (patch.luck(3) - 0.5f) + 0.8f * spot.tufts);
            patch.ground = yOf(spot.height);
            patch.water = yOf(spot.water);

            column.ground = patch.ground;
            column.water = patch.water > patch.ground ? patch.water : TERRANE_NO_LEVEL;
            column.biome = static_cast<std::uint32_t>(patch.biome);
        }
        const auto tints = terrane::sdk::dispatch<tintsOf>(spots);
        for (int at = 0; at < Tile::area; ++at)
            tile.column(at % Tile::side, at / Tile::side).tint = tints[at];
        // In short loops, the processor overlaps the work for several columns.
        Tile::Field chances;
        for (int at = 0; at < Tile::area; ++at)
            chances[at] = woodland_.chanceAt(spots[at], patches[at].biome);
        for (int at = 0; at < Tile::area; ++at)
            if (chances[at] != 0)
                patches[at].shade = woodland_.describeCanopy(tile.column(at % Tile::side, at / Tile::side), spots[at],
                                                             patches[at].biome, chances[at]);
        for (Patch& patch : patches)
            patch.top = soil_.topOf(patch);
        return patches;
    }

    void digUnderground(Tile& tile, std::span<const Patch> patches) const
    {
        Tile::Heights heights{};
        const Tile::Zone ores = tile.zone("ores");
        std::ranges::transform(patches, heights.begin(), &Patch::ground);
        ores_.scatter(tile, heights);
        if (!hasCaves_)
            return;
        const Tile::Zone caves = tile.zone("caves");
        std::ranges::transform(patches, heights.begin(), [this](const Patch& patch) {
            const Spot& spot = *patch.spot;
            const bool isNearWater = spot.inland < 0.012f || spot.bank < 12 || spot.height < 3;
            return isNearWater ? std::min(patch.ground, seaLevel_) - 12 : patch.ground - 1;
        });
        caves_.carve(tile, heights);
    }

    Landform landform_;
    int seaLevel_, minY_, maxY_;
    Soil soil_;
    Woodland woodland_;
    Caves caves_;
    Ores ores_;
    bool hasCaves_;
    std::uint64_t columnSeed_;
    std::vector<std::pair<std::uint32_t, float Spot::*>> fields_;
};

} // namespace
} // namespace terrain

TERRANE_EXPORT_GENERATORS(terrain::Terrain, terrain::v1::Terrain)
