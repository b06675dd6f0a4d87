#include "far_chunk.hpp"

namespace minecraft {

using namespace terrane;

namespace {

/// Scans one column of a chunk, and decodes only the sections that it reads.
class ColumnScan {
public:
    ColumnScan(const AnvilChunk& chunk, ChunkReader& reader, int x, int z)
        : chunk_(chunk), reader_(reader), cell_(x + cubeSide * z)
    {
    }

    /// Returns the runs from the top down. The last run extends to the column's bottom.
    std::vector<FarChunk::Run> runs() const
    {
        constexpr int earthSeen = 6;
        constexpr std::size_t maxRuns = 16;
        std::vector<FarChunk::Run> runs;
        int earth = 0;
        for (std::size_t section = chunk_.sections.size(); section-- > 0;) {
            const Cube& cube = reader_.cube(chunk_, section);
            for (int y = cubeSide - 1; y >= 0 && !isEmpty(cube); --y) {
                const sdk::Block block = blockAt(cube, y);
                const std::int16_t level = levelOf(section, y);
                earth = reader_.isEarth(block) ? earth + 1 : 0;
                if (!runs.empty() && runs.back().block == block && runs.back().bottom == level + 1)
                    runs.back().bottom = level;
                else if (!reader_.isAir(block))
                    runs.push_back({level, level, block, reader_.roleOf(block)});
                if (earth == earthSeen || (runs.size() >= maxRuns && earth > 0) || runs.size() == 4 * maxRuns) {
                    runs.back().bottom = bottom();
                    return runs;
                }
            }
        }
        return runs;
    }

private:
    bool isEmpty(const Cube& cube) const { return cube.palette.size() == 1 && reader_.isAir(cube.palette.front()); }
    sdk::Block blockAt(const Cube& cube, int y) const
    {
        return cube.palette[cube.indexAt(cell_ + cubeSide * cubeSide * y)];
    }
    std::int16_t levelOf(std::size_t section, int y) const
    {
        return static_cast<std::int16_t>(cubeSide * chunk_.sections[section].y + y);
    }

    std::int16_t bottom() const
    {
        for (std::size_t section = 0; section < chunk_.sections.size(); ++section)
            for (int y = 0; y < cubeSide; ++y)
                if (!reader_.isAir(blockAt(reader_.cube(chunk_, section), y)))
                    return levelOf(section, y);
        return 0;
    }

    const AnvilChunk& chunk_;
    ChunkReader& reader_;
    int cell_;
};

void addColumn(FarChunk& farChunk, std::span<const FarChunk::Run> runs, std::uint8_t biome)
{
    farChunk.columns.push_back(
        {static_cast<std::uint16_t>(farChunk.runs.size()), static_cast<std::uint8_t>(runs.size()), biome});
    farChunk.runs.append_range(runs);
}

} // namespace

FarChunk FarChunk::of(const AnvilChunk& chunk, ChunkReader& reader)
{
    FarChunk farChunk;
    const SurfaceBiomes biomes = surfaceBiomesOf(chunk, reader);
    for (int z = 0; z < cubeSide; z += farChunk.spacing)
        for (int x = 0; x < cubeSide; x += farChunk.spacing)
            addColumn(farChunk, ColumnScan(chunk, reader, x, z).runs(), biomes[x / 4 + z / 4 * 4]);
    farChunk.runs.shrink_to_fit();
    return farChunk;
}

FarChunk FarChunk::thinnedTo(int wider) const
{
    FarChunk thinned{wider, {}, {}};
    for (int z = 0; z < cubeSide && !columns.empty(); z += wider)
        for (int x = 0; x < cubeSide; x += wider)
            addColumn(thinned, runsOf(at(x, z)), at(x, z).biome);
    thinned.runs.shrink_to_fit();
    return thinned;
}

std::shared_ptr<const FarChunk> FarChunkCache::find(ChunkPlace place, int step) const
{
    const std::scoped_lock lock(mutex_);
    for (const Level& level : levels_)
        if (const auto found = level.chunks.find({place.x, place.z});
            level.spacing <= step && found != level.chunks.end())
            return found->second;
    return nullptr;
}

std::shared_ptr<const FarChunk> FarChunkCache::insert(ChunkPlace place, FarChunk farChunk)
{
    const auto coarse = std::make_shared<const FarChunk>(farChunk.thinnedTo(levels_.front().spacing));
    auto fine = std::make_shared<const FarChunk>(std::move(farChunk));
    const std::scoped_lock lock(mutex_);
    for (Level& level : levels_) {
        if (level.chunks.emplace(std::pair(place.x, place.z), level.spacing == fine->spacing ? fine : coarse).second)
            level.oldestFirst.emplace_back(place.x, place.z);
        if (level.oldestFirst.size() > level.capacity) {
            level.chunks.erase(level.oldestFirst.front());
            level.oldestFirst.pop_front();
        }
    }
    return fine;
}

} // namespace minecraft
