#include "formats/vanilla_biomes.hpp"
#include "sketches.hpp"

#include <algorithm>

namespace minecraft {
namespace {

using namespace terrane;
using namespace terrane::sdk;

class Minecraft {
public:
    static constexpr Description description{"minecraft", "Minecraft save", 1,
                                             "A Java Edition save from 1.12 on. It is only ever read."};
    static constexpr std::array settings{
        fileSetting("path", "Save", "level.dat", "The save's folder, or its level.dat."),
        textSetting("dimension", "Dimension", "overworld", "overworld, nether, end, or the id of another."),
        toggleSetting("unfinished", "Unfinished chunks", false,
                      "Shows the bare land that the game has begun around what was explored."),
    };

    explicit Minecraft(const Setup& setup) : setup_(setup), dimension_(setup)
    {
        for (const VanillaBiome& biome : vanillaBiomes())
            setup.biome(std::string("minecraft:").append(biome.name).c_str(), biome.tint);
    }

    void fill(Tile& tile) const
    {
        std::unique_ptr<ChunkReader> reader = borrowReader();
        if (tile.step() > 1)
            sketch(tile, *reader);
        for (int quarter = 0; quarter < 4 && tile.step() == 1; ++quarter)
            copyChunk(tile, quarter % 2 * cubeSide, quarter / 2 * cubeSide, *reader);
        const std::scoped_lock lock(mutex_);
        idleReaders_.push_back(std::move(reader));
    }

    Spawn spawn() const { return dimension_.spawn(); }
    std::uint64_t fingerprint(int x0, int z0, int x1, int z1) const noexcept
    {
        return dimension_.fingerprint(x0, z0, x1, z1);
    }

private:
    std::unique_ptr<ChunkReader> borrowReader() const
    {
        const std::scoped_lock lock(mutex_);
        if (idleReaders_.empty())
            return std::make_unique<ChunkReader>(setup_, dimension_);
        std::unique_ptr<ChunkReader> reader = std::move(idleReaders_.back());
        idleReaders_.pop_back();
        return reader;
    }

    /// Calls `use(chunk)` if there is one, and reports any damage that either meets.
    static void visitChunk(Tile& tile, ChunkPlace place, ChunkReader& reader, const auto& use)
    {
        const Result<> used = attempt([&] {
            if (const std::optional<AnvilChunk> chunk = reader.open(place))
                use(*chunk);
        });
        if (!used)
            tile.warn(std::format("the chunk at {},{} in {} is skipped: {}", cubeSide * place.x, cubeSide * place.z,
                                  place.region().fileName(), used.error().message)
                          .c_str());
    }

    static void copyChunk(Tile& tile, int i, int j, ChunkReader& reader)
    {
        visitChunk(tile, {tile.x(i) >> 4, tile.z(j) >> 4}, reader, [&](const AnvilChunk& chunk) {
            // First, so that nothing of a damaged chunk is written.
            for (std::size_t section = 0; section < chunk.sections.size(); ++section)
                reader.cube(chunk, section);
            const SurfaceBiomes biomes = surfaceBiomesOf(chunk, reader);
            for (int at = 0; at < cubeSide * cubeSide; ++at)
                tile.column(i + at % cubeSide, j + at / cubeSide).biome = biomes[at % cubeSide / 4 + at / 64 * 4];
            for (std::size_t section = 0; section < chunk.sections.size(); ++section)
                copyCube(tile, i, j, cubeSide * chunk.sections[section].y, reader.cube(chunk, section));
            chunk.blockEntities.forEachItem([&](nbt::Tag entry) {
                if (const auto place = entry.triple())
                    tile.blockEntity(
                        i + (floorToInt((*place)[0]) & 15), j + (floorToInt((*place)[2]) & 15), floorToInt((*place)[1]),
                        chunk.dataVersion > 0 ? chunk.dataVersion : dataVersions::java112, withoutPlace(entry));
            });
        });
    }

    static void copyCube(Tile& tile, int i, int j, int y, const Cube& cube)
    {
        if (cube.palette.size() == 1 && cube.palette.front() == air)
            return;
        if (y < tile.minY() || y + cubeSide - 1 > tile.maxY())
            tile.warn(std::format("the save has blocks outside this world's height of {} to {}, which do not show",
                                  tile.minY(), tile.maxY())
                          .c_str());
        tile.writeCube(i, j, y, cube.palette, cube.palette.size() == 1 ? nullptr : cube.indices.data());
    }

    void sketch(Tile& tile, ChunkReader& reader) const
    {
        for (int j = 0; j < Tile::side && !tile.cancelled(); ++j) {
            for (int i = 0; i < Tile::side; ++i) {
                const std::shared_ptr<const Sketch> sketch = sketchAt(tile, {tile.x(i) >> 4, tile.z(j) >> 4}, reader);
                if (!sketch || sketch->columns.empty())
                    continue;
                const Sketch::Column& column = sketch->at(tile.x(i) & 15, tile.z(j) & 15);
                tile.column(i, j).biome = column.biome;
                for (const auto& [top, bottom, block] : sketch->runsOf(column))
                    tile.fill(i, j, bottom, top, block);
            }
            tile.progress();
        }
    }

    std::shared_ptr<const Sketch> sketchAt(Tile& tile, ChunkPlace place, ChunkReader& reader) const
    {
        if (dimension_.fileOf(place.region()) == nullptr)
            return nullptr;
        if (std::shared_ptr<const Sketch> kept = sketches_.find(place, tile.step()))
            return kept;
        Sketch sketch;
        visitChunk(tile, place, reader, [&](const AnvilChunk& chunk) { sketch = Sketch::of(chunk, reader); });
        return sketches_.keep(place, std::move(sketch));
    }

    Setup setup_;
    Dimension dimension_;
    mutable Sketches sketches_;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<ChunkReader>> idleReaders_;
};

} // namespace
} // namespace minecraft

TERRANE_EXPORT_GENERATORS(minecraft::Minecraft)
