#include "caves.hpp"
#include "forest.hpp"
#include "ores.hpp"
#include "viewpoint.hpp"

#include <terrane/generator.hpp>

namespace terrain {
namespace {

using namespace terrane::sdk;

class Terrain {
public:
    static constexpr Description description{"terrain", "Terrain", 1,
                                             "Continents with mountain ranges, rivers, forests and caves."};
    static constexpr std::array settings{
        numberSetting("scale", "Scale", "1", 0.25, 8, "The size of continents, ranges and climates."),
        numberSetting("land", "Land", "0.65", 0.1, 1, "Roughly the share of the world that is dry."),
        integerSetting("mountains", "Mountain height", "230", 0, 2000,
                       "Metres from the sea to the high peaks, as far as the world's height allows."),
        integerSetting("sea_level", "Sea level", "62", -2016, 2015,
                       "The y of the top layer of water. The land moves with it."),
        numberSetting("warmth", "Warmth", "0", -1, 1, "From an ice age to the tropics."),
        numberSetting("trees", "Trees", "1", 0, 2, "How densely trees grow."),
        toggleSetting("caves", "Caves", true, "Tunnels and caverns."),
    };

    static constexpr int guideReach = guideReachWithTrees;

    explicit Terrain(const Setup& setup)
        : landform_(setup),
          ground_(setup, landform_.seaLevel()),
          forest_(setup),
          caves_(setup, landform_.seaLevel()),
          ores_(setup, landform_.seaLevel()),
          luckSeed_(setup.seed("luck")),
          hasCaves_(setup.toggle("caves"))
    {
        for (const BiomeTraits& biome : biomeTraits)
            setup.biome(biome.id, 0);
    }

    void fill(Tile& tile) const
    {
        const std::vector<Woods::Seedling> seedlings = forest_.woods().seedlingsNear(tile);
        Places places(tile, seedlings);
        const std::vector<SlopedGuide> guides = guidesAt(tile, places, landform_.seaLevel());
        std::vector<Site> sites = landform_.survey(std::move(places.x), std::move(places.z));
        for (std::size_t at = 0; at < guides.size(); ++at)
            landform_.steer(sites[at], guides[at]);
        const std::vector<Plot> plots = describe(tile, sites);

        ground_.lay(tile, plots);
        if (tile.step() == 1 && !tile.surfaceOnly()) {
            ores_.scatter(tile, plots);
            if (hasCaves_)
                caves_.carve(tile, plots);
        }
        for (std::size_t at = 0; at < seedlings.size(); ++at) {
            const Site& site = sites[Tile::area + at];
            forest_.grow(tile, seedlings[at], site, landform_.groundAt(site));
        }
        if (tile.step() == 1)
            ground_.sow(tile, plots);
    }

    Spawn spawn() const { return findViewpoint(landform_); }

private:
    std::vector<Plot> describe(Tile& tile, std::span<const Site> sites) const
    {
        std::vector<Plot> plots;
        plots.reserve(Tile::area);
        for (int at = 0; at < Tile::area; ++at) {
            const int i = at % Tile::side;
            const int j = at / Tile::side;
            const Site& site = sites[at];
            const std::uint64_t luck = Random(luckSeed_, tile.x(i), tile.z(j)).bits();
            const float dither = static_cast<float>(luck >> 56) / 256 - 0.5f;
            const Plot& plot = plots.emplace_back(site, biomeAt(site, dither), landform_.groundAt(site),
                                                  static_cast<std::uint32_t>(luck));

            Column& column = tile.column(i, j);
            column.ground = plot.ground;
            column.water = plot.ground < landform_.seaLevel() ? landform_.seaLevel() : TERRANE_NO_LEVEL;
            column.biome = static_cast<std::uint32_t>(plot.biome);
            column.tint = tintAt(site);
            forest_.describeCanopy(column, site, plot.biome);
        }
        return plots;
    }

    Landform landform_;
    Ground ground_;
    Forest forest_;
    Caves caves_;
    Ores ores_;
    std::uint64_t luckSeed_;
    bool hasCaves_;
};

} // namespace
} // namespace terrain

TERRANE_EXPORT_GENERATORS(terrain::Terrain)
