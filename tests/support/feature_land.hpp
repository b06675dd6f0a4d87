// Puts the features of a small pack of our own on land that is made by a function.
#pragma once

#include "base/text.hpp"
#include "datapack/features/features.hpp"
#include "support/packs.hpp"

namespace terrane::testing {

/// These write a pack's JSON.
namespace featureJson {

inline std::string simple(std::string_view state)
{
    return std::format(R"({{"type": "simple_state_provider", "state": "{}"}})", state);
}

inline std::string feature(std::string_view type, std::string_view keys = "")
{
    return std::format(R"({{"type": "{}", "config": {{{}}}}})", type, keys);
}

inline std::string placed(std::string_view what, std::string_view modifiers)
{
    return std::format(R"({{"feature": {}, "placement": [{}]}})", what, modifiers);
}

inline std::string scattered(int count)
{
    return std::format(R"({{"type": "count", "count": {}}}, {{"type": "in_square"}})", count);
}

inline std::string onTop(int count, std::string_view heightmap = "OCEAN_FLOOR")
{
    return std::format(R"({}, {{"type": "heightmap", "heightmap": "{}"}}, {{"type": "biome"}})", scattered(count),
                       heightmap);
}

inline std::string atHeights(int count, int low, int high)
{
    return std::format(R"({}, {{"type": "height_range", "height": {{"type": "uniform",
        "min_inclusive": {{"absolute": {}}}, "max_inclusive": {{"absolute": {}}}}}}})",
                       scattered(count), low, high);
}

inline std::string onSoil(int count)
{
    return onTop(count) + R"(, {"type": "surface_water_depth_filter", "max_water_depth": 0},
        {"type": "block_predicate_filter", "predicate": {"type": "would_survive", "state": "oak_sapling"}})";
}

/// Each placer is given as its type's first words, a quote, and its own keys.
inline std::string tree(std::string_view trunk = R"(straight_trunk_placer")",
                        std::string_view crown = R"(blob_foliage_placer", "height": 3)", std::string_view more = "")
{
    return feature("tree", std::format(R"("trunk_provider": {}, "foliage_provider": {}, "dirt_provider": {},
        "trunk_placer": {{"base_height": 6, "height_rand_a": 3, "height_rand_b": 1, "type": "{}}},
        "foliage_placer": {{"radius": 2, "offset": 0, "type": "{}}},
        "minimum_size": {{"type": "two_layers_feature_size"}}{})",
                                       simple("oak_log"), simple("oak_leaves"), simple("dirt"), trunk, crown, more));
}

inline std::string ore(std::string_view block, int size, double loss = 0)
{
    return feature("ore", std::format(R"("size": {}, "discard_chance_on_air_exposure": {},
        "targets": [{{"state": "{}", "target": {{"predicate_type": "block_match", "block": "stone"}}}}])",
                                      size, loss, block));
}

inline std::string patch(std::string_view plant)
{
    const std::string one =
        placed(feature("simple_block", R"("to_place": )" + simple(plant)),
               R"({"type": "block_predicate_filter", "predicate": {"type": "matching_blocks", "blocks": "air"}})");
    return feature("random_patch", R"("tries": 64, "feature": )" + one);
}

} // namespace featureJson

/// The land has hills of grass, a sea to the west of x = -64, and a cave from y = 11 to 22. Its biome is the first one,
/// apart from the second one to the south of z = 1024.
class FeatureLand {
public:
    static constexpr int seaLevel = 63, topY = 159, secondBiomeFrom = 1024;

    struct Options {
        /// These are more files, by their paths in the namespace `minecraft`.
        FileSet files{};
        double temperature = 0.8;
        std::uint64_t seed = 1;
        bool isFlat = false;
    };

    explicit FeatureLand(const std::vector<std::string>& placed) : FeatureLand(placed, Options()) {}
    FeatureLand(const std::vector<std::string>& placed, const Options& options)
        : isFlat_(options.isFlat),
          data_(saveGame(placed, options), {}, [this](const auto& message) { warnings.emplace_back(message); }),
          blocks_(data_),
          biomes_(data_, seaLevel),
          layers_{blocks_.add("stone"), blocks_.add("dirt"), blocks_.add("grass_block"), blocks_.add("water")}
    {
        biomes_.add("minecraft:first");
        biomes_.add("minecraft:second");
        features_ = std::make_unique<worldgen::Features>(data_, blocks_, biomes_,
                                                         worldgen::Levels{0, topY + 1, seaLevel}, options.seed);
    }

    int groundAt(int x, int z) const
    {
        const auto ridge = [](int along) { return std::abs((along & 63) - 32) / 5; };
        return (x < -64 ? 42 : 66) + (isFlat_ ? 0 : ridge(x) + ridge(z + 9));
    }

    /// x and z count tiles.
    worldgen::TerrainTile decorated(int x, int z, bool surfaceOnly = false) const
    {
        worldgen::Features::Neighbours tiles;
        for (int at = 0; at < 9; ++at)
            tiles[at] = carved(x + at % 3 - 1, z + at / 3 - 1);
        return features_->decorate(tiles, topY, surfaceOnly);
    }

    /// Tiles are kept until the guide changes.
    const StateText& at(glm::ivec3 place)
    {
        const std::pair tile(place.x >> 5, place.z >> 5);
        if (!kept_.contains(tile))
            kept_.emplace(tile, decorated(tile.first, tile.second));
        return blocks_.state(kept_.at(tile).at(place.x & 31, place.z & 31, place.y));
    }
    std::string_view nameAt(glm::ivec3 place) { return vanillaName(at(place).name); }

    /// Lists the places of a block in 64 × 64 columns from a corner.
    std::vector<glm::ivec3> find(std::string_view name, int x = 0, int z = 0)
    {
        std::vector<glm::ivec3> places;
        for (int part = 0; part < 4; ++part) {
            const worldgen::TerrainTile tile = decorated((x >> 5) + part % 2, (z >> 5) + part / 2);
            std::vector<char> matches(blocks_.size());
            for (std::size_t block = 0; block < matches.size(); ++block)
                matches[block] = vanillaName(blocks_.state(static_cast<worldgen::BlockId>(block)).name) == name ? 1 : 0;
            for (int index = 0; index < 1024; ++index)
                for (int y = 0; const worldgen::BlockId block : tile.column(index % 32, index / 32)) {
                    if (matches[block] != 0)
                        places.emplace_back(tile.x() + index % 32, y, tile.z() + index / 32);
                    ++y;
                }
        }
        return places;
    }

    void setGuide(std::function<float(int x, int z)> guide)
    {
        guide_ = std::move(guide);
        ++guideNumber_;
        kept_.clear();
    }

    worldgen::FarColumn farColumn(int x, int z) const
    {
        const int ground = groundAt(x, z);
        const bool isWet = ground < seaLevel - 1;
        return {ground,
                isWet ? seaLevel - 1 : worldgen::FarColumn::none,
                layers_[isWet ? 1 : 2],
                isWet ? layers_[3] : worldgen::air,
                static_cast<worldgen::BiomeId>(z >= secondBiomeFrom ? 1 : 0),
                guide_ ? guide_(x, z) : 0};
    }

    const worldgen::Features& features() const { return *features_; }
    const worldgen::Blocks& blocks() const { return blocks_; }

    std::vector<std::string> warnings;

private:
    std::filesystem::path saveGame(const std::vector<std::string>& placed, const Options& options) const
    {
        FileSet files = options.files;
        std::string ids;
        for (std::size_t at = 0; at < placed.size(); ++at) {
            files[std::format("worldgen/placed_feature/p{}.json", at)] = placed[at];
            ids += std::format(R"({}"p{}")", at == 0 ? "" : ", ", at);
        }
        files["worldgen/biome/first.json"] =
            std::format(R"({{"temperature": {}, "features": [[{}]]}})", options.temperature, ids);
        files["worldgen/biome/second.json"] = R"({"temperature": 0.8, "features": []})";
        files["tags/block/replaceable_by_trees.json"] = R"({"values": ["short_grass", "tall_grass", "vine"]})";
        save(scratch_.root / "version.json", R"({"id": "1.21.8", "world_version": 4440})");
        saveFolder(scratch_.root / "data/minecraft", files);
        return scratch_.root;
    }

    std::shared_ptr<const worldgen::TerrainTile> carved(int x, int z) const
    {
        const auto tile = std::make_shared<worldgen::TerrainTile>(32 * x, 32 * z, 0, 80);
        tile->key = static_cast<std::uint64_t>(x + 1000 * z) + (guideNumber_ << 40);
        worldgen::BiomeGrid& grid = tile->biomes = worldgen::BiomeGrid(32 * x, 32 * z, 0, topY + 1, 0);
        for (int cell = 0; cell < 100; ++cell)
            std::ranges::fill(grid.column(grid.firstX() + cell % 10, grid.firstZ() + cell / 10),
                              4 * (grid.firstZ() + cell / 10) >= secondBiomeFrom ? 1 : 0);
        for (int index = 0; index < 1024; ++index) {
            const worldgen::FarColumn far = farColumn(32 * x + index % 32, 32 * z + index / 32);
            const std::span<worldgen::BlockId> column = tile->column(index % 32, index / 32);
            std::ranges::fill(column.first(seaLevel), layers_[3]);
            std::ranges::fill(column.first(far.ground), layers_[1]);
            std::ranges::fill(column.first(far.ground - 3), layers_[0]);
            std::ranges::fill(column.subspan(11, 12), worldgen::air);
            column[far.ground] = far.top;
            tile->measure(index % 32, index / 32, tile->maxY(), blocks_);
            if (guide_)
                tile->trees.push_back(far.trees);
        }
        return tile;
    }

    Scratch scratch_;
    bool isFlat_;
    worldgen::GameData data_;
    worldgen::Blocks blocks_;
    worldgen::Biomes biomes_;
    std::array<worldgen::BlockId, 4> layers_;
    std::unique_ptr<worldgen::Features> features_;
    std::function<float(int x, int z)> guide_;
    std::uint64_t guideNumber_ = 0;
    std::map<std::pair<int, int>, worldgen::TerrainTile> kept_;
};

inline constexpr std::array<glm::ivec3, 6> sixWays{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

} // namespace terrane::testing
