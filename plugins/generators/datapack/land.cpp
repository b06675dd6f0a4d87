#include "datapack/land.hpp"

#include "datapack/far_painter.hpp"
#include "datapack/features/features.hpp"
#include "datapack/noise/places.hpp"
#include "datapack/spawn.hpp"
#include "datapack/terrain/near_maker.hpp"
#include "datapack/tile_writer.hpp"

#include <ranges>

namespace terrane::worldgen {
namespace {

/// Holds one thread's scratch space.
struct Worker {
    Stopwatch* stopwatch = nullptr;
    Evaluator<double> evaluator;
    NearMaker near;
    FarPainter far;

    Worker(const Terrain& terrain, const HostNumbers& numbers)
        : evaluator(terrain.graph, stopwatch), near(terrain, stopwatch), far(terrain, numbers.blocks, stopwatch)
    {
    }
};

void watch(const sdk::Setup& setup, const std::filesystem::path& path)
{
    if (std::error_code error; is_directory(path, error))
        setup.watchTree(path.string().c_str());
    else
        setup.watch(path.string().c_str());
}

} // namespace

class Land::Parts {
public:
    Parts(const sdk::Setup& setup, const LandOptions& options, GameData& data, const Dimension& dimension)
        : terrain_(data, dimension, static_cast<std::uint64_t>(options.seed)), followsGuides_(options.followsGuides)
    {
        if (options.features && dimension.hasFeatures)
            features_.emplace(data, terrain_.blocks, terrain_.biomes, dimension.levels,
                              static_cast<std::uint64_t>(options.seed));
        for (std::size_t block = 0; block < terrain_.blocks.size(); ++block) {
            const std::string state = terrain_.blocks.state(static_cast<BlockId>(block)).text();
            numbers_.blocks.push_back(
                setup.block(convertFlattenedState(state, data.dataVersion(), dataVersions::current).c_str()));
        }
        for (const Biome& biome : terrain_.biomes.all())
            numbers_.biomes.push_back(options.numberBiome ? options.numberBiome(biome.id, biome.tint)
                                                          : setup.biome(biome.id.c_str(), biome.tint));
        for (const Router::Field& field : terrain_.router.fields)
            fields_.emplace_back(setup.field(field.name.c_str()), field.node);
    }

    /// Runs some work with a worker that no other thread has. One whose work throws is not used again.
    void withWorker(const std::function<void(Worker&)>& work)
    {
        std::unique_ptr<Worker> worker;
        if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
            worker = std::move(idle_.back());
            idle_.pop_back();
        }
        if (!worker)
            worker = std::make_unique<Worker>(terrain_, numbers_);
        work(*worker);
        worker->stopwatch = nullptr;
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(worker));
    }

    void fillNear(Worker& worker, sdk::Tile& tile, const std::bitset<sdk::Tile::area>& skipped)
    {
        Features::Neighbours around;
        for (int at = 0; at < 9; ++at) {
            if (features_ || at == 4)
                around[at] = guided(worker, tile, tile.x(0) + (at % 3 - 1) * TerrainTile::side,
                                    tile.z(0) + (at / 3 - 1) * TerrainTile::side);
            if (tile.cancelled())
                return;
            tile.progress();
        }
        std::optional<Stopwatch::Part> part(std::in_place, worker.stopwatch, "features");
        const std::optional<TerrainTile> decorated =
            features_ ? std::optional(features_->decorate(around, terrain_.world.maxY(), tile.surfaceOnly()))
                      : std::nullopt;
        const TerrainTile& made = decorated ? *decorated : *around[4];
        part.emplace(worker.stopwatch, "handing blocks over");
        for (const int j : {0, 16})
            for (const int i : {0, 16})
                if (!skipped[sdk::Tile::index(i, j)]) {
                    writeChunk(made, i, j, numbers_, tile);
                    describeGround(*around[4], made, i, j, terrain_.blocks, tile);
                }
        showField(worker, tile, [&](int at) { return around[4]->grounds[at]; });
    }

    void fillFar(Worker& worker, sdk::Tile& tile, const std::bitset<sdk::Tile::area>& skipped) const
    {
        std::vector<sdk::Guide> guides;
        if (followsGuides_ && tile.isGuided()) {
            const sdk::Tile::Points places = tile.points();
            guides = guidesAt(tile, places.x, places.z);
        }
        worker.far.shape(tile.x(0), tile.z(0), tile.step());
        const FarColumns& columns = worker.far.paint(tile, guides, skipped);
        for (int at = 0; at < sdk::Tile::area; ++at)
            if (!skipped[at])
                tile.column(at % sdk::Tile::side, at / sdk::Tile::side).biome = numbers_.biomes[columns[at].biome];
        if (const Stopwatch::Part part(worker.stopwatch, "features"); features_)
            features_->decorateFar(columns, tile, numbers_.blocks);
        showField(worker, tile, [&](int at) { return columns[at].ground; });
    }

    const Terrain& terrain() const { return terrain_; }

private:
    /// The guides' biomes are the terrain's.
    std::vector<sdk::Guide> guidesAt(const sdk::Tile& tile, std::span<const double> x, std::span<const double> z) const
    {
        std::vector<sdk::Guide> guides(x.size());
        tile.guides(x, z, guides);
        for (sdk::Guide& guide : guides)
            if (guide.biome != TERRANE_NO_BIOME)
                guide.biome = static_cast<std::uint32_t>(std::ranges::find(numbers_.biomes, guide.biome) -
                                                         numbers_.biomes.begin());
        return guides;
    }

    /// Returns the carved tile with this corner, as the user's landscape layers leave it.
    std::shared_ptr<const TerrainTile> guided(Worker& worker, const sdk::Tile& tile, int x, int z)
    {
        const std::uint64_t place = sdk::scramble(keyOfPlace(x, z));
        const auto keyed = [](TerrainTile made, std::uint64_t key) {
            made.key = key;
            return made;
        };
        const auto make = [&] { return keyed(worker.near.make(x, z), place); };
        // Without features, no other tile needs this one.
        auto original = features_ ? tiles_.get(place, make) : std::make_shared<const TerrainTile>(make());
        if (!followsGuides_ || !tile.isGuided())
            return original;

        std::vector<double> xs;
        std::vector<double> zs;
        for (int at = 0; at < TerrainTile::area + BiomeGrid::side * BiomeGrid::side; ++at) {
            const int cell = at - TerrainTile::area;
            xs.push_back(x + (cell < 0 ? at % TerrainTile::side : 4 * (cell % BiomeGrid::side) - 2));
            zs.push_back(z + (cell < 0 ? at / TerrainTile::side : 4 * (cell / BiomeGrid::side) - 2));
        }
        const std::vector<sdk::Guide> guides = guidesAt(tile, xs, zs);
        std::uint64_t key = place;
        for (const auto [index, guide] : guides | std::views::enumerate)
            if (guide.keep != 1 || guide.lift != 0 || guide.trees != 0 || guide.biome != TERRANE_NO_BIOME)
                for (const std::uint32_t bits :
                     {static_cast<std::uint32_t>(index), std::bit_cast<std::uint32_t>(guide.keep),
                      std::bit_cast<std::uint32_t>(guide.lift), std::bit_cast<std::uint32_t>(guide.trees), guide.biome})
                    key = sdk::scramble(key + bits + 1);
        return key == place ? original
                            : tiles_.get(key, [&] { return keyed(worker.near.reshape(*original, guides), key); });
    }

    /// A field that depends on y is shown at the ground, or at sea level where there is none.
    void showField(Worker& worker, const sdk::Tile& tile, const std::function<int(int)>& groundOf) const
    {
        const auto field = std::ranges::find_if(fields_, [&](const auto& entry) { return tile.wants(entry.first); });
        if (field == fields_.end())
            return;
        sdk::Tile::Field shown{};
        for (int first = 0; first < sdk::Tile::area; first += laneCount) {
            std::array<Lanes<int>, 3> places{};
            for (int lane = 0; lane < laneCount; ++lane) {
                const int ground = groundOf(first + lane);
                places[Axis::x][lane] = tile.x(lane % sdk::Tile::side);
                places[Axis::y][lane] = ground < terrain_.world.minY ? terrain_.router.levels.seaLevel : ground;
                places[Axis::z][lane] = tile.z((first + lane) / sdk::Tile::side);
            }
            worker.evaluator.setColumns(places[Axis::x], places[Axis::z], laneCount);
            worker.evaluator.setHeights(places[Axis::y]);
            std::ranges::transform(worker.evaluator.values(field->second), &shown[first],
                                   [](double value) { return static_cast<float>(value); });
        }
        tile.show(field->first, shown);
    }

    static std::size_t bytesOf(const TerrainTile& tile)
    {
        return 2 * TerrainTile::area * tile.column(0, 0).size() + 2 * tile.biomes.cells().size();
    }

    Terrain terrain_;
    std::optional<Features> features_;
    bool followsGuides_;
    HostNumbers numbers_;
    std::vector<std::pair<std::uint32_t, NodeId>> fields_;
    Memo<TerrainTile> tiles_{std::size_t{96} << 20, bytesOf};
    std::mutex mutex_;
    std::vector<std::unique_ptr<Worker>> idle_;
};

Land::Land(const sdk::Setup& setup, const LandOptions& options)
{
    if (options.game.empty())
        throw sdk::Failure("it needs Minecraft: install a release from 1.19.4 on, or give its jar as the setting game");
    watch(setup, options.game);
    for (const std::filesystem::path& pack : options.packs)
        watch(setup, pack);
    GameData data(options.game, options.packs, [&](const std::string& message) { setup.warn(message.c_str()); });
    const Dimension dimension = Dimension::find(data, options.dimension, options.dimensionJson);
    parts_ = std::make_unique<Parts>(setup, options, data, dimension);
    data.reviewUnusedFiles();
    setup.declareGameData(data.digest(), data.dataVersion());
    setup.proposeHeight(dimension.world.minY, dimension.world.maxY());
    setup.farTolerance(2);
}

Land::~Land() = default;

void Land::fill(sdk::Tile& tile, const ChunkFilter& isWanted) const
{
    std::bitset<sdk::Tile::area> skipped;
    for (int at = 0; isWanted && at < sdk::Tile::area; ++at)
        skipped[at] = !isWanted(tile.x(at % sdk::Tile::side) >> 4, tile.z(at / sdk::Tile::side) >> 4);
    if (skipped.all())
        return;
    Stopwatch stopwatch;
    parts_->withWorker([&](Worker& worker) {
        worker.stopwatch = tile.isProfiled() ? &stopwatch : nullptr;
        if (tile.step() == 1)
            parts_->fillNear(worker, tile, skipped);
        else
            parts_->fillFar(worker, tile, skipped);
    });
    for (const auto& [name, seconds] : stopwatch.seconds())
        tile.spent(name, seconds);
}

sdk::Spawn Land::spawn() const
{
    sdk::Spawn found{};
    parts_->withWorker([&](Worker& worker) { found = findSpawn(parts_->terrain(), worker.evaluator, worker.far); });
    return found;
}

} // namespace terrane::worldgen
