// A generator that uses the C++ wrapper throughout. Unlike abi.cpp, it is only built against today's headers.
#include <terrane/generator.hpp>
#include <terrane/multiversion.hpp>
#include <terrane/regions.hpp>

namespace {

using namespace terrane::sdk;

class Downs {
public:
    static constexpr Description description{"frozen_downs", "Downs", 1, "Hills with posts."};
    static constexpr int guideReach = 8;
    static constexpr std::array settings{integerSetting("base", "Base", "64", 0, 100, ""),
                                         numberSetting("height", "Height", "25", 0, 50, ""),
                                         choiceSetting("rock", "Rock", "tuff", "tuff|basalt", ""),
                                         toggleSetting("posts", "Posts", true, ""),
                                         textSetting("motto", "Motto", "", ""),
                                         blockSetting("top", "Top", "moss_block", ""),
                                         fileSetting("file", "File", "*.png", "")};

    explicit Downs(const Setup& setup)
        : noise_(setup.noise("hills", {.wavelength = 70, .octaves = 2, .gain = 0.4f, .lacunarity = 2.5f})),
          seed_(setup.seed("posts")),
          base_(std::clamp(setup.integer("base"), setup.minY(), setup.maxY())),
          height_(setup.number("height")),
          posts_(setup.toggle("posts")),
          rock_(setup.block(setup.text("rock"))),
          top_(setup.block(setup.text("top"))),
          post_(setup.block("frozen:post", {0, 0x553311, TERRANE_FORM_OPAQUE, TERRANE_PATTERN_BARK, 0, 0})),
          biome_(setup.biome("frozen:downs", 0x88aa55))
    {
        setup.bounds(-1024, -1024, 1023, 1023);
        setup.watch("no such file");
    }

    static Spawn spawn() { return {-3, 12, 180}; }
    static std::uint64_t fingerprint(int x0, int /*z0*/, int /*x1*/, int /*z1*/) noexcept { return scramble(x0); }

    void fill(Tile& tile) const
    {
        const Tile::Field shape = relief(tile);
        const auto postHeight = regions_.get(0, 0, &tile, [&](const auto& progress) {
            progress();
            return Random(seed_, 0, 0, 1).between(2, 9);
        });
        tile.fillLayers(tile.minY(), std::min(0, tile.maxY()), rock_);
        for (int j = 0; j < Tile::side && !tile.cancelled(); ++j)
            for (int i = 0; i < Tile::side; ++i) {
                const int ground = floorToInt(tile.steer(i, j, base_ + height_ * shape[Tile::index(i, j)]));
                tile.fill(i, j, 1, ground, rock_);
                tile.replace(i, j, ground, ground + 1, rock_, top_);
                Random random(seed_, tile.x(i), tile.z(j));
                if (posts_ && random.chance(treeChance(tile.guide(i, j), 0.01f)) && tile.holds(i, j, ground + 1, air)) {
                    tile.write(i, j, ground + 1, std::array{post_, post_});
                    tile.set(i, j, ground + *postHeight + static_cast<int>(random.bits() % 2), post_);
                }
                Column& column = tile.column(i, j);
                column.biome = biome_;
            }
        if (tile.step() > 1 || tile.surfaceOnly())
            return;
        tile.writeCube(0, 0, 0, std::array{post_}, nullptr);
        tile.blockEntity(0, 0, 0, 3953,
                         std::string_view("\x08\0\x02id\0\x0b"
                                          "frozen:post\0",
                                          19));
        if (tile.isGuided())
            tile.warn("these downs are guided");
    }

private:
    TERRANE_MULTIVERSION Tile::Field relief(const Tile& tile) const
    {
        tile.progress();
        Tile::Points places = tile.points();
        std::array<double, Tile::area> y{};
        Tile::Field depth = tile.sample(noise_);
        Tile::Field height{};
        Tile::Field slopeX{};
        Tile::Field slopeZ{};
        noise_.warp(9, places.x, places.z);
        noise_.warp(5, places.x, y, places.z);
        noise_.sampleWithSlope(places.x, places.z, height, slopeX, slopeZ);
        noise_.erode(places.x, places.z, depth, height, slopeX, slopeZ);
        noise_.sample(places.x, y, places.z, slopeX);
        noise_.sampleLevels(places.x, places.z, std::array{3.0}, slopeZ);
        noise_.sample(places.x, places.z, depth);
        for (int at = 0; at < Tile::area; ++at)
            height[at] += (depth[at] + slopeX[at] - slopeZ[at]) / 2;
        return height;
    }

    Noise noise_;
    std::uint64_t seed_;
    int base_;
    double height_;
    bool posts_;
    Block rock_, top_, post_;
    std::uint32_t biome_;
    Regions<int> regions_{4};
};

} // namespace

TERRANE_EXPORT_GENERATORS(Downs)
