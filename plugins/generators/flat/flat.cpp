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

    explicit Flat(const Setup& setup)
        : ground_(std::clamp(setup.integer("ground"), setup.minY(), setup.maxY())),
          surface_(setup.block(setup.text("surface"))),
          soil_(setup.block(setup.text("soil"))),
          rock_(setup.block(setup.text("rock")))
    {
    }

    void fill(Tile& tile) const
    {
        tile.fillLayers(tile.minY(), ground_ - 4, rock_);
        tile.fillLayers(ground_ - 3, ground_ - 1, soil_);
        tile.fillLayers(ground_, ground_, surface_);
    }

private:
    int ground_;
    Block surface_, soil_, rock_;
};

class Void {
public:
    static constexpr Description description{"void", "Void", 1, "Nothing at all."};

    explicit Void(const Setup& setup) { setup.biome("minecraft:the_void", 0); }

    void fill(Tile& /*tile*/) const {}
};

} // namespace

TERRANE_EXPORT_GENERATORS(Flat, Void)
