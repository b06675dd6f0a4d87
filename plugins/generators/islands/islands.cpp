#include "archipelago.hpp"
#include "common/curves.hpp"
#include "common/following.hpp"

#include <terrane/generator.hpp>

#include <algorithm>
#include <ranges>

namespace islands {
namespace {

using namespace common;
using namespace terrane::sdk;

class Islands {
public:
    static constexpr Description description{"islands", "Islands", 1, "Wooded islands that float above a sea."};
    static constexpr std::array settings{
        numberSetting("size", "Size", "1", 0.4, 3, "How wide the islands are."),
        numberSetting("density", "Density", "0.6", 0.05, 1, "From a lonely few to a crowded sky."),
        numberSetting("trees", "Trees", "1", 0, 2, "How densely trees grow."),
        toggleSetting("sea", "Sea", true, "Water below, instead of nothing."),
    };

    explicit Islands(const Setup& setup)
        : archipelago_(setup),
          woods_(setup),
          crags_(setup.noise("crags", {.wavelength = 46, .octaves = 3})),
          columnSeed_(setup.seed("luck")),
          density_(static_cast<float>(setup.number("trees"))),
          hasSea_(setup.toggle("sea")),
          grass_(setup.block("grass_block")),
          dirt_(setup.block("dirt")),
          sand_(setup.block("sand")),
          water_(setup.block("water")),
          tuft_(setup.block("short_grass")),
          flower_(setup.block("oxeye_daisy")),
          rocks_{setup.block("stone"),   setup.block("calcite"), setup.block("stone"),    setup.block("granite"),
                 setup.block("diorite"), setup.block("stone"),   setup.block("andesite"), setup.block("sandstone")}
    {
        setup.biome("minecraft:ocean", 0);
        for (const Flora& flora : floras)
            setup.biome(flora.biome, flora.tint);
    }

    void fill(Tile& tile) const { draw(tile, false); }

    /// With `follows`, the land is where the tile's guides say.
    void draw(Tile& tile, bool follows) const
    {
        const std::vector<Woods::Candidate> candidates = woods_.candidatesNear(tile);
        const Places places(tile, candidates);
        Tiers tiers;
        for (int tier = 0; tier < Archipelago::tierCount; ++tier)
            tiers[tier] = archipelago_.survey(tier, places.x, places.z);
        std::vector<Guide> guides(follows ? places.x.size() : 0);
        if (follows) {
            tile.guides(places.x, places.z, guides);
            shapeSeaBed(tile, steerIslands(tiers, guides), guides, candidates);
        } else if (hasSea_) {
            tile.fillLayers(tile.minY(), tile.minY() + 1, sand_);
            tile.fillLayers(tile.minY() + 2, archipelago_.seaLevel(), water_);
        }
        // Go from the lowest tier up, so that the highest island describes the column.
        for (int tier = 0; tier < Archipelago::tierCount; ++tier) {
            const std::vector<Slice>& slices = tiers[tier];
            const auto columns =
                std::ranges::partition_point(slices, [](const Slice& s) { return s.place < Tile::area; });
            fillRock(tile, {slices.begin(), columns});
            for (const Slice& slice : slices)
                if (const float chance = follows ? terrane::sdk::treeChance(guides[slice.place], ownTreeChance(slice))
                                                 : ownTreeChance(slice);
                    slice.place < Tile::area)
                    cover(tile, slice, tier, chance);
                else
                    plant(tile, slice, candidates[slice.place - Tile::area], tier, slice.pond ? 0 : chance);
        }
    }

    Spawn spawn() const { return archipelago_.viewpoint(); }

private:
    struct Flora {
        const char* biome;
        std::uint32_t tint;
        Tree common, rare;
    };

    static constexpr std::array<Flora, 5> floras{{{"minecraft:forest", 0x6fae48, Tree::Oak, Tree::GreatOak},
                                                  {"minecraft:birch_forest", 0x8cb852, Tree::Birch, Tree::Oak},
                                                  {"minecraft:cherry_grove", 0x86bc5a, Tree::Cherry, Tree::Birch},
                                                  {"minecraft:taiga", 0x6a9f5c, Tree::Spruce, Tree::Spruce},
                                                  {"minecraft:jungle", 0x55b03c, Tree::Jungle, Tree::Oak}}};
    using Tiers = std::array<std::vector<Slice>, Archipelago::tierCount>;
    /// The crags' noise is sampled this many metres apart.
    static constexpr int cragStep = 4;

    static std::size_t floraOf(const Slice& slice) { return slice.randomBits % floras.size(); }
    float ownTreeChance(const Slice& slice) const
    {
        const bool open = !slice.pond && !slice.bare;
        return open ? density_ * ease(0.97f, 0.85f, slice.outward) * (0.03f + 0.6f * ease(-0.08f, 0.2f, slice.woods))
                    : 0;
    }

    /// The highest island at a place is its ground. It grows upward, or sinks with all that is under it. Returns
    /// whether
    /// each place has an island.
    static std::vector<bool> steerIslands(Tiers& tiers, std::span<const Guide> guides)
    {
        std::vector<const Slice*> tops(guides.size());
        for (const Slice& slice : tiers | std::views::join)
            if (tops[slice.place] == nullptr || slice.ground > tops[slice.place]->ground)
                tops[slice.place] = &slice;
        std::vector<int> rises(guides.size());
        std::vector<bool> hasIsland(guides.size());
        for (std::size_t at = 0; at < guides.size(); ++at) {
            hasIsland[at] = tops[at] != nullptr;
            rises[at] = hasIsland[at] ? floorToInt(steer(guides[at], tops[at]->ground + 0.5)) - tops[at]->ground : 0;
        }
        for (Slice& slice : tiers | std::views::join) {
            const int rise = rises[slice.place];
            slice.ground += rise < 0 || tops[slice.place] == &slice ? rise : 0;
            slice.level += std::min(rise, 0);
            slice.pond = slice.pond && rise >= 0 && (rise == 0 || slice.ground < slice.level + Slice::pondAbove);
        }
        return hasIsland;
    }

    /// Between the islands the sea's bed is the ground, and may be raised to dry land.
    void shapeSeaBed(Tile& tile, const std::vector<bool>& hasIsland, std::span<const Guide> guides,
                     std::span<const Woods::Candidate> candidates) const
    {
        if (!hasSea_)
            return;
        const int sea = archipelago_.seaLevel();
        const auto bedAt = [&](std::size_t at) {
            return std::clamp(hasIsland[at] ? tile.minY() + 1 : floorToInt(steer(guides[at], tile.minY() + 1.5)),
                              tile.minY(), tile.maxY());
        };
        const auto chanceAt = [&](std::size_t at) {
            return bedAt(at) > sea + 1 ? terrane::sdk::treeChance(guides[at], 0.05f * density_) : 0;
        };
        for (int at = 0; at < Tile::area; ++at) {
            const int i = at % Tile::side;
            const int j = at / Tile::side;
            const int bed = bedAt(at);
            const bool isGreen = bed > sea + 1;
            tile.fill(i, j, tile.minY(), bed - 3, rocks_.front());
            tile.fill(i, j, bed - 2, bed, isGreen ? dirt_ : sand_);
            tile.fill(i, j, bed + 1, sea, water_);
            if (!isGreen)
                continue;
            tile.set(i, j, bed, grass_);
            tile.column(i, j).biome = 1;
            woods_.describeCanopy(tile.column(i, j), Tree::Oak, chanceAt(at));
        }
        for (std::size_t at = 0; at < candidates.size(); ++at)
            if (Random random = woods_.randomFor(candidates[at], Archipelago::tierCount);
                random.chance(chanceAt(Tile::area + at)))
                woods_.grow(tile, Tree::Oak, candidates[at], bedAt(Tile::area + at), random);
    }

    /// An island's body is a cone displaced by 3D noise, so it has ledges and hollows.
    void fillRock(Tile& tile, std::span<const Slice> slices) const
    {
        std::vector<double> x;
        std::vector<double> y;
        std::vector<double> z;
        for (const Slice& slice : slices)
            for (int below = 0; below <= slice.deepest + cragStep; below += cragStep) {
                x.push_back(tile.x(slice.place % Tile::side));
                y.push_back(0.6 * (slice.level - below));
                z.push_back(tile.z(slice.place / Tile::side));
            }
        std::vector<float> noise(x.size());
        crags_.sample(x, y, z, noise);

        const float* samples = noise.data();
        for (const Slice& slice : slices) {
            const int i = slice.place % Tile::side;
            const int j = slice.place / Tile::side;
            int runTop = slice.ground;
            Block run = rockAt(slice, 0);
            for (int below = 0; below <= slice.deepest + 1; ++below) {
                const float crag = mix(samples[below / cragStep], samples[(below + cragStep - 1) / cragStep],
                                       static_cast<float>(below % cragStep) / cragStep);
                const Block block = below <= slice.deepest && slice.hasRock(below, crag) ? rockAt(slice, below) : air;
                if (block == run)
                    continue;
                if (run != air)
                    tile.fill(i, j, slice.level - below + 1, runTop, run);
                run = block;
                runTop = slice.level - below;
            }
            samples += slice.deepest / cragStep + 2;
        }
    }

    Block rockAt(const Slice& slice, int below) const
    {
        const auto band = static_cast<std::size_t>(static_cast<float>(below) / 7 + 2 * slice.woods + 2);
        return rocks_[(band + slice.randomBits) % rocks_.size()];
    }

    void cover(Tile& tile, const Slice& slice, int tier, float treeChance) const
    {
        const int i = slice.place % Tile::side;
        const int j = slice.place / Tile::side;
        Column& column = tile.column(i, j);
        column.biome = static_cast<std::uint32_t>(1 + floraOf(slice));
        column.tint = mixColours(floras[floraOf(slice)].tint, 0xa9b85a, 0.6f * ease(0.1f, -0.4f, slice.woods));
        woods_.describeCanopy(column, floras[floraOf(slice)].common, treeChance);
        if (slice.bare)
            return;
        tile.fill(i, j, slice.ground - 2, slice.ground - 1, dirt_);
        tile.set(i, j, slice.ground, slice.pond ? sand_ : grass_);
        if (slice.pond)
            tile.fill(i, j, slice.ground + 1, slice.level + Slice::pondAbove, water_);
        else if (const float roll = Random(columnSeed_, tile.x(i), tile.z(j), tier).unit();
                 tile.step() == 1 && roll < 0.1f)
            tile.set(i, j, slice.ground + 1, roll < 0.012f ? flower_ : tuft_);
    }

    void plant(Tile& tile, const Slice& slice, Woods::Candidate candidate, int tier, float chance) const
    {
        Random random = woods_.randomFor(candidate, tier);
        if (!random.chance(chance))
            return;
        const Flora& flora = floras[floraOf(slice)];
        const Tree tree = random.chance(0.15f) ? flora.rare : flora.common;
        woods_.grow(tile, tree, candidate, slice.ground, random);
    }

    Archipelago archipelago_;
    Woods woods_;
    Noise crags_;
    std::uint64_t columnSeed_;
    float density_;
    bool hasSea_;
    Block grass_, dirt_, sand_, water_, tuft_, flower_;
    std::array<Block, 8> rocks_;
};

/// It makes the same land as version 1, and follows guides.
class GuidedIslands {
public:
    static constexpr Description description{"islands", "Islands", 2, Islands::description.text};
    static constexpr int guideReach = guideReachWithTrees;

    static constexpr auto settings = Islands::settings;

    explicit GuidedIslands(const Setup& setup) : islands_(setup) {}

    void fill(Tile& tile) const { islands_.draw(tile, tile.isGuided()); }
    Spawn spawn() const { return islands_.spawn(); }

private:
    Islands islands_;
};

} // namespace
} // namespace islands

TERRANE_EXPORT_GENERATORS(islands::Islands, islands::GuidedIslands)
