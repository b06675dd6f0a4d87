// Save this file, and Terrane shows the new world.
#include <terrane/generator.hpp>

using namespace terrane::sdk;

namespace {

struct Hills {
    static constexpr Description description{"my_hills", "My hills", 1, "Rolling hills beside a sea."};
    static constexpr std::array settings{numberSetting("height", "Height", "140", 0, 400, "Of the hills, in metres.")};
    static constexpr int guideReach = 0; // with `steer`, it follows the landscape brushes
    static constexpr int sea = 62;

    explicit Hills(const Setup& setup)
        : hills(setup.noise("hills", {.wavelength = 800, .octaves = 7})),
          height(setup.number("height")),
          stone(setup.block("stone")),
          grass(setup.block("grass_block")),
          sand(setup.block("sand")),
          water(setup.block("water"))
    {
    }

    // Fills 32 x 32 columns. They are a metre apart nearby, and further apart toward the horizon.
    void fill(Tile& tile) const
    {
        const Tile::Field shape = tile.sample(hills);
        for (int j = 0; j < Tile::side; ++j)
            for (int i = 0; i < Tile::side; ++i) {
                const int ground = floorToInt(tile.steer(i, j, sea + 8 + height * shape[Tile::index(i, j)]));
                tile.fill(i, j, tile.minY(), ground - 1, stone);
                tile.set(i, j, ground, ground > sea + 1 ? grass : sand);
                tile.fill(i, j, ground + 1, sea, water);
            }
    }

    Noise hills;
    double height;
    Block stone, grass, sand, water;
};

} // namespace

TERRANE_EXPORT_GENERATORS(Hills)
