#include "v1/heightmap.hpp"
#include "climate.hpp"
#include "common/dressing/dressing.hpp"

#include <terrane/generator.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace heightmap {
namespace {

using namespace common;
using namespace terrane::sdk;
using terrane::ElevationOptions;

/// Lists the columns next to a tile's four sides, as pairs of i and j.
constexpr auto tileRim = [] {
    std::array<std::array<int, 2>, std::size_t{4} * Tile::side> rim{};
    for (int along = 0; along < Tile::side; ++along) {
        rim[4 * along] = {along, -1};
        rim[4 * along + 1] = {along, Tile::side};
        rim[4 * along + 2] = {-1, along};
        rim[4 * along + 3] = {Tile::side, along};
    }
    return rim;
}();

class Heightmap {
public:
    static constexpr Description description{
        "heightmap", "Heightmap", 2, "Land from a picture or an elevation file, in a sea. Its first pixel is at 0, 0."};
    static constexpr std::array settings{
        fileSetting("file", "File", terrane::Elevation::patterns, "A PNG, a GeoTIFF, an ASCII grid or raw samples."),
        integerSetting("min_y", "Lowest ground", "58", -2016, 2015, "The y that the bottom of the range goes to."),
        integerSetting("max_y", "Highest ground", "250", -2016, 2015, "The y that the top of the range goes to."),
        choiceSetting("range", "Range", "data", "data|full|metres",
                      "From the file's lowest to its highest sample, or from black to white. With metres, a sample is "
                      "the height above the sea."),
        numberSetting("scale", "Scale", "1", 0.05, 1000, "Metres from one pixel to the next, along its shorter side."),
        integerSetting("sea_level", "Sea level", "62", -2016, 2015,
                       "The y of the top layer of water. At the bottom of the world, there is no sea."),
        numberSetting("snow_line", "Snow line", "0.72", 0, 2, "From 0 at the sea to 1 at the summit."),
        numberSetting("warmth", "Warmth", "0", -1, 1, "From an ice age to the tropics."),
        numberSetting("moisture", "Moisture", "0", -1, 1, "From open, dry country to forest and marsh."),
        numberSetting("trees", "Trees", "1", 0, 2, "How densely trees grow."),
        toggleSetting("caves", "Caves", true, "Tunnels and caverns."),
        advanced(choiceSetting("encoding", "Encoding", "auto", ElevationOptions::encodingNames,
                               "How a colour picture holds heights, or how a raw file does.")),
        advanced(integerSetting("width", "Raw width", "0", 0, 1000000,
                                "Samples in a row of a raw file; 0 for a square one, or one with a header.")),
        advanced(choiceSetting("rows", "Rows", "auto", ElevationOptions::rowNames,
                               "Which edge the file's first row lies on.")),
        advanced(numberSetting("aspect", "Pixel aspect", "0", 0, ElevationOptions::maxAspect,
                               "A pixel's width divided by its length; 0 takes the file's.")),
        advanced(
            textSetting("nodata", "No-data value", "auto", "The stored value that marks a void, or auto, or none.")),
        advanced(choiceSetting("voids", "Voids", "fill", "fill|lowest",
                               "Gaps in the data are filled in from around them, or lie as low as the lowest sample.")),
        advanced(choiceSetting(
            "outliers", "Outliers", "drop", "drop|keep",
            "With the range data, a few samples far from all others count as voids, or stretch the range.")),
    };
    static constexpr int guideReach = guideReachWithTrees;

    explicit Heightmap(const Setup& setup)
        : seaLevel_(std::clamp(setup.integer("sea_level"), setup.minY(), setup.maxY())),
          hasSea_(seaLevel_ > setup.minY()),
          climate_(setup),
          dressing_(setup, seaLevel_)
    {
        if (std::string_view(setup.text("file")).empty()) {
            setup.warn("there is no land until the heightmap's File setting names a picture or an elevation file");
            return;
        }
        const Topography& land = land_.emplace(setup, seaLevel_);
        setup.bounds(0, 0, land.lastX(), land.lastZ());
    }

    void fill(Tile& tile) const
    {
        if (!land_)
            return;
        const std::vector<Woods::Candidate> candidates = dressing_.woods().candidatesNear(tile);
        Places places(tile, candidates);
        const bool needsRim = tile.step() == 1 && !tile.surfaceOnly();
        for (const auto& [i, j] : std::span(tileRim).first(needsRim ? tileRim.size() : 0)) {
            places.x.push_back(tile.x(i));
            places.z.push_back(tile.z(j));
        }
        std::vector<Site> sites = climate_.survey(*land_, places.x, places.z, guidesAt(tile, places, seaLevel_));
        if (needsRim)
            keepCavesDry(sites);
        dressing_.fill(tile, candidates, sites);
        if (!hasSea_)
            clearSurroundings(*land_, tile, sites);
    }

    /// Picks dry, open and gentle ground south of the middle, looking north at it.
    Spawn spawn() const
    {
        if (!land_)
            return {};
        constexpr int side = 65;
        std::vector<double> x;
        std::vector<double> z;
        for (int at = 0; at < side * side; ++at) {
            const int row = at / side;
            x.push_back(std::floor(land_->lastX() / (side - 1.0) * (at % side)));
            z.push_back(std::floor(land_->lastZ() / (side - 1.0) * row));
        }
        const std::vector<Site> sites = climate_.survey(*land_, x, z, {});
        const auto costOf = [&](int at) {
            const Site& site = sites[at];
            return std::abs(at % side - side / 2) + std::abs(at / side - side * 3 / 4) + (site.height < 0 ? 1000 : 0) +
                   (site.steepness > 0.6f ? 16 : 0) + (treeChance(site, biomeAt(site, 0)) > 0.05f ? 16 : 0);
        };
        const int best = std::ranges::min(std::views::iota(0, side * side), {}, costOf);
        return {static_cast<int>(x[best]), static_cast<int>(z[best]), 0};
    }

    std::uint64_t fingerprint(int x0, int z0, int x1, int z1) const noexcept
    {
        return land_ ? land_->digest(x0 - guideReach, z0 - guideReach, x1 + guideReach, z1 + guideReach) : 0;
    }

private:
    /// Keeps caves from opening into underwater cliffs, which a file can have anywhere. `sites` must end with the
    /// rim's.
    void keepCavesDry(std::span<Site> sites) const
    {
        const auto sealFrom = [&](const Site& site, int i, int j) {
            if (const int bed = dressing_.groundAt(site);
                bed < seaLevel_ && std::min(i, j) >= 0 && std::max(i, j) < Tile::side) {
                int& highest = sites[Tile::index(i, j)].highestCave;
                highest = std::min(highest, bed - 1);
            }
        };
        const auto sealAround = [&](const Site& site, int i, int j) {
            for (const auto& [di, dj] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}})
                sealFrom(site, i + di, j + dj);
        };
        for (int at = 0; at < Tile::area; ++at)
            sealAround(sites[at], at % Tile::side, at / Tile::side);
        for (std::size_t at = 0; at < tileRim.size(); ++at)
            sealAround(sites.last(tileRim.size())[at], tileRim[at][0], tileRim[at][1]);
    }

    /// Without a sea there is no sea bed, so only what a stroke has raised lies past the image.
    static void clearSurroundings(const Topography& land, Tile& tile, std::span<const Site> sites)
    {
        for (int j = 0; j < Tile::side; ++j)
            for (int i = 0; i < Tile::side; ++i)
                if (!land.covers(tile.x(i), tile.z(j)) && sites[Tile::index(i, j)].height < 0) {
                    tile.fill(i, j, tile.minY(), tile.maxY(), air);
                    tile.column(i, j).ground = TERRANE_NO_LEVEL;
                }
    }

    int seaLevel_;
    bool hasSea_;
    std::optional<Topography> land_;
    Climate climate_;
    Dressing dressing_;
};

} // namespace
} // namespace heightmap

TERRANE_EXPORT_GENERATORS(heightmap::Heightmap, heightmap::v1::Heightmap)
