#include "common/following.hpp"

#include <terrane/generator.hpp>

#include <algorithm>

namespace {

using namespace terrane::sdk;

class Flat {
public:
    static constexpr Description description{"flat", "Flat", 1, "A level plain to build on."};
    static constexpr std::array settings{
        integerSetting("ground", "Ground level", "63", -2016, 2015, "The y of the top layer."),
        blockSetting("surface", "Surface", "grass_block", "The top layer."),
        blockSetting("soil", "Soil", "dirt", "The three layers under the surface."),
        blockSetting("rock", "Rock", "stone", "Everything further down."),
    };

    static constexpr int guideReach = common::guideReachWithTrees;

    explicit Flat(const Setup& setup)
        : ground_(std::clamp(setup.integer("ground"), setup.minY(), setup.maxY())),
          surface_(setup.block(setup.text("surface"))),
          soil_(setup.block(setup.text("soil"))),
          rock_(setup.block(setup.text("rock"))),
          woods_(setup)
    {
        setup.biome("minecraft:plains", 0);
        forest_ = setup.biome("minecraft:forest", 0);
    }

    void fill(Tile& tile) const
    {
        if (tile.isGuided()) {
            follow(tile);
            return;
        }
        tile.fillLayers(tile.minY(), ground_ - 4, rock_);
        tile.fillLayers(ground_ - 3, ground_ - 1, soil_);
        tile.fillLayers(ground_, ground_, surface_);
    }

private:
    /// Oaks grow only where the user paints trees or a forest.
    void follow(Tile& tile) const
    {
        const std::vector<common::Woods::Candidate> candidates = woods_.candidatesNear(tile);
        const common::Places places(tile, candidates);
        std::vector<Guide> guides(places.x.size());
        tile.guides(places.x, places.z, guides);
        const auto groundAt = [&](const Guide& guide) {
            return std::clamp(floorToInt(steer(guide, ground_ + 0.5)), tile.minY(), tile.maxY());
        };
        const auto chanceAt = [&](const Guide& guide) {
            return treeChance(guide, guide.biome == forest_ && guide.surface == air ? 0.7f : 0);
        };
        for (int at = 0; at < Tile::area; ++at) {
            const int i = at % Tile::side;
            const int j = at / Tile::side;
            const int ground = groundAt(guides[at]);
            tile.fill(i, j, tile.minY(), ground - 4, rock_);
            tile.fill(i, j, ground - 3, ground - 1, soil_);
            tile.set(i, j, ground, surface_);
            if (const float chance = chanceAt(guides[at]); chance > 0) {
                tile.column(i, j).ground = ground;
                woods_.describeCanopy(tile.column(i, j), common::Tree::Oak, chance);
            }
        }
        for (std::size_t at = 0; at < candidates.size(); ++at)
            if (Random random = woods_.randomFor(candidates[at]); random.chance(chanceAt(guides[Tile::area + at])))
                woods_.grow(tile, common::Tree::Oak, candidates[at], groundAt(guides[Tile::area + at]), random);
    }

    int ground_;
    Block surface_, soil_, rock_;
    common::Woods woods_;
    std::uint32_t forest_ = 0;
};

class Void {
public:
    static constexpr Description description{"void", "Void", 1, "Nothing at all."};

    explicit Void(const Setup& setup) { setup.biome("minecraft:the_void", 0); }

    void fill(Tile& /*tile*/) const {}
};

} // namespace

TERRANE_EXPORT_GENERATORS(Flat, Void)
