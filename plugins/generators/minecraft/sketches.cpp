#include "sketches.hpp"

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
    std::vector<Sketch::Run> runs() const
    {
        constexpr int earthSeen = 6;
        constexpr std::size_t maxRuns = 16;
        std::vector<Sketch::Run> runs;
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

void addColumn(Sketch& sketch, std::span<const Sketch::Run> runs, std::uint8_t biome)
{
    sketch.columns.push_back(
        {static_cast<std::uint16_t>(sketch.runs.size()), static_cast<std::uint8_t>(runs.size()), biome});
    sketch.runs.append_range(runs);
}

} // namespace

Sketch Sketch::of(const AnvilChunk& chunk, ChunkReader& reader)
{
    Sketch sketch;
    const SurfaceBiomes biomes = surfaceBiomesOf(chunk, reader);
    for (int z = 0; z < cubeSide; z += sketch.spacing)
        for (int x = 0; x < cubeSide; x += sketch.spacing)
            addColumn(sketch, ColumnScan(chunk, reader, x, z).runs(), biomes[x / 4 + z / 4 * 4]);
    sketch.runs.shrink_to_fit();
    return sketch;
}

Sketch Sketch::thinnedTo(int wider) const
{
    Sketch thinned{wider, {}, {}};
    for (int z = 0; z < cubeSide && !columns.empty(); z += wider)
        for (int x = 0; x < cubeSide; x += wider)
            addColumn(thinned, runsOf(at(x, z)), at(x, z).biome);
    thinned.runs.shrink_to_fit();
    return thinned;
}

std::shared_ptr<const Sketch> Sketches::find(ChunkPlace place, int step) const
{
    const std::scoped_lock lock(mutex_);
    for (const Shelf& shelf : shelves_)
        if (const auto found = shelf.sketches.find({place.x, place.z});
            shelf.spacing <= step && found != shelf.sketches.end())
            return found->second;
    return nullptr;
}

std::shared_ptr<const Sketch> Sketches::keep(ChunkPlace place, Sketch sketch)
{
    const auto coarse = std::make_shared<const Sketch>(sketch.thinnedTo(shelves_.front().spacing));
    auto fine = std::make_shared<const Sketch>(std::move(sketch));
    const std::scoped_lock lock(mutex_);
    for (Shelf& shelf : shelves_) {
        if (shelf.sketches.emplace(std::pair(place.x, place.z), shelf.spacing == fine->spacing ? fine : coarse).second)
            shelf.oldestFirst.emplace_back(place.x, place.z);
        if (shelf.oldestFirst.size() > shelf.room) {
            shelf.sketches.erase(shelf.oldestFirst.front());
            shelf.oldestFirst.pop_front();
        }
    }
    return fine;
}

} // namespace minecraft
