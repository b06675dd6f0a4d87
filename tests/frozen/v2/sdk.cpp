// A generator that uses all that the C++ wrapper gained after v1. It is only built against today's headers.
#include <terrane/climate.hpp>
#include <terrane/density.hpp>
#include <terrane/generator.hpp>

namespace {

using namespace terrane::sdk;

class Stacks {
public:
    static constexpr Description description{"frozen_stacks", "Stacks", 1, "Rock with overhangs, and huts."};
    static constexpr std::array settings{advanced(fileSetting("picture", "Picture", "*.png", "")),
                                         fileSetting("hut", "Hut", "*.nbt", "")};

    explicit Stacks(const Setup& setup)
        : noise_(setup.noise("rock", {.wavelength = 50, .octaves = 2})),
          picture_(setup.image(setup.text("picture"))),
          rocks_{setup.block("stone"), setup.block(setup.read(setup.text("hut")).size() % 2 == 0 ? "tuff" : "basalt")},
          moss_(setup.block("moss_block")),
          hut_(setup.object(setup.text("hut"))),
          post_(setup.object({{0, 0, 0, 1, 4, 0, moss_}, {1, 1, 0, 1, 2, 0, air}})),
          places_(setup.scatter("huts", 30)),
          field_(setup.field("rock", -1, 1)),
          upper_(setup.biome("minecraft:plains")),
          lower_(setup.biome("minecraft:deep_dark"))
    {
        setup.proposeHeight(0, 191);
        setup.farTolerance(2);
        setup.progress(1);
        setup.warn(setup.worldSeed() == 5 ? "the seed is 5" : "the seed is another");
    }

    void fill(Tile& tile) const
    {
        const Tile::Zone zone = tile.zone("all");
        const Tile::Points points = tile.points();
        const Tile::Field rock = tile.sample(noise_);
        std::array<std::uint32_t, Tile::area> zones{};
        climate_.choose({rock}, zones);
        std::vector<double> low(Tile::area);
        std::vector<Block> blocks(Tile::area);
        const Tile::Heights floors{};
        Tile::Heights ceilings{};
        for (int at = 0; at < Tile::area; ++at) {
            low[at] = 40 + 20 * picture_.at(points.x[at] / 3, points.z[at] / 3) + picture_.pixel(1, 2);
            blocks[at] = rocks_[zones[at]];
            ceilings[at] = floorToInt(9 + 8 * steeper_(rock[at]));
        }
        Density density(points.x, points.z, low, std::vector<double>(Tile::area, 100));
        density.warp(noise_, 5);
        density.add(noise_, 1.5f);
        density.map(steeper_);
        tile.fill(density.ground(), blocks);
        tile.fill(density.above(0.5), moss_, rocks_[0]);
        tile.fillColumns(floors, ceilings, moss_, rocks_[1]);
        for (int at = 0; at < Tile::area; ++at) {
            const int i = at % Tile::side;
            const int j = at / Tile::side;
            tile.column(i, j).biome = upper_;
            if (tile.get(i, j, 2) == moss_)
                tile.fillBiome(i, j, 0, 9, lower_);
        }
        const Scatter::Places near = tile.placesNear(places_, hut_.reach());
        for (std::size_t at = 0; at < near.x.size(); ++at) {
            tile.place(hut_, floorToInt(near.x[at]), 110, floorToInt(near.z[at]), {.turns = 1, .mirrored = true});
            tile.place(post_, floorToInt(near.x[at]), 110 - post_.height(), floorToInt(near.z[at]), {.rooted = true});
        }
        if (tile.wants(field_))
            tile.show(field_, rock);
    }

private:
    Noise noise_;
    Image picture_;
    std::array<Block, 2> rocks_;
    Block moss_;
    Object hut_, post_;
    Scatter places_;
    std::uint32_t field_, upper_, lower_;
    Spline steeper_{{-0.5, -1}, {0.1, -0.6}, {0.3, 1}};
    Climate climate_{{0, {{-1, 0}}}, {1, {{0, 1}}}};
};

} // namespace

TERRANE_EXPORT_GENERATORS(Stacks)
