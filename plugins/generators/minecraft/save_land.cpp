#include "save_land.hpp"

#include "formats/vanilla_biomes.hpp"

#include <ranges>

namespace minecraft {

using namespace terrane;
using namespace terrane::sdk;

namespace {

void warnOfDamage(Tile& tile, ChunkPlace place, std::string_view what, const Result<>& read)
{
    if (!read)
        tile.warn(std::format("{} at {},{} in {} is skipped: {}", what, cubeSide * place.x, cubeSide * place.z,
                              place.region().fileName(), read.error().message)
                      .c_str());
}

/// Calls `use(chunk)` if the chunk exists, and warns of any damage found in opening or using it.
void visitChunk(Tile& tile, ChunkPlace place, ChunkReader& reader, const auto& use)
{
    warnOfDamage(tile, place, "the chunk", attempt([&] {
                     if (const std::optional<AnvilChunk> chunk = reader.open(place))
                         use(*chunk);
                 }));
}

/// Copies one chunk into the quarter of a tile that starts at the column i, j.
class ChunkCopier {
public:
    /// `earthworks` may be null.
    ChunkCopier(Tile& tile, int i, int j, ChunkReader& reader, const Earthworks* earthworks)
        : tile_(tile), i_(i), j_(j), place_{tile.x(i) >> 4, tile.z(j) >> 4}, reader_(reader)
    {
        for (int column = 0; earthworks != nullptr && column < cubeSide * cubeSide; ++column)
            shifts_.push_back(earthworks->shiftAt(i + column % cubeSide, j + column / cubeSide));
    }

    void copy(const AnvilChunk& chunk, bool followsGuides)
    {
        // Decode every section first, so that nothing of a damaged chunk is written.
        bool needsJoining = false;
        for (std::size_t section = 0; section < chunk.sections.size(); ++section) {
            const Cube& cube = reader_.cube(chunk, section);
            needsJoining = needsJoining || (chunk.isLegacy() && std::ranges::any_of(cube.palette, [this](Block block) {
                                                return reader_.factsOf(block).kind != ResolvedState::JoinKind::None;
                                            }));
            warnIfOutside(cubeSide * chunk.sections[section].y, cube);
        }
        const SurfaceBiomes biomes = surfaceBiomesOf(chunk, reader_);
        for (int at = 0; at < cubeSide * cubeSide; ++at)
            tile_.column(i_ + at % cubeSide, j_ + at / cubeSide).biome = biomes[at % cubeSide / 4 + at / 64 * 4];
        copyAttachments(chunk);

        const bool isGuided = followsGuides && tile_.isGuided();
        if (!needsJoining && !isGuided) {
            for (std::size_t section = 0; section < chunk.sections.size(); ++section)
                if (const Cube& cube = reader_.cube(chunk, section); cube.palette != std::vector{air})
                    tile_.writeCube(i_, j_, cubeSide * chunk.sections[section].y, cube.palette,
                                    cube.palette.size() == 1 ? nullptr : cube.indices.data());
            return;
        }
        DenseChunk dense(chunk, reader_);
        if (needsJoining)
            dense.join(place_, reader_);
        for (int column = 0; column < cubeSide * cubeSide; ++column)
            copyPillar(dense, column, isGuided);
    }

private:
    void warnIfOutside(int y, const Cube& cube)
    {
        if ((y < tile_.minY() || y + cubeSide - 1 > tile_.maxY()) && cube.palette != std::vector{air})
            tile_.warn(std::format("the save has blocks outside this world's height of {} to {}, which do not show",
                                   tile_.minY(), tile_.maxY())
                           .c_str());
    }

    void copyPillar(const DenseChunk& dense, int column, bool isGuided)
    {
        const int i = i_ + column % cubeSide;
        const int j = j_ + column / cubeSide;
        const std::span<const Block> pillar = dense.pillar(column % cubeSide, column / cubeSide);
        const Shift shift = shifts_.empty() ? Shift() : shifts_[column];
        if (!shift.changesAnything())
            tile_.write(i, j, dense.bottom(), pillar);
        else
            tile_.write(i, j, tile_.minY(), shift.moved(pillar, dense.bottom(), tile_.minY(), tile_.maxY(), reader_));
        // The host paints the top of the ground, and would mistake a roof for it.
        if (isGuided && tile_.guide(i, j).surface != air)
            if (const Site site = Site::of(pillar, dense.bottom(), reader_); site.isBuilt())
                tile_.column(i, j).ground = site.ground == Site::none ? TERRANE_NO_LEVEL : site.ground + shift.rise;
    }

    /// Returns null if nothing moves.
    const Shift* shiftAt(const std::array<double, 3>& place) const
    {
        const Shift* shift =
            shifts_.empty() ? nullptr : &shifts_[(floorToInt(place[0]) & 15) + cubeSide * (floorToInt(place[2]) & 15)];
        return shift != nullptr && shift->changesAnything() ? shift : nullptr;
    }

    void copyAttachments(const AnvilChunk& chunk)
    {
        chunk.blockEntities.forEachItem([&](nbt::Tag entry) {
            const auto place = entry.triple();
            if (!place)
                return;
            const Shift* shift = shiftAt(*place);
            if (const std::optional<int> y =
                    shift ? shift->landingOf(floorToInt((*place)[1])) : floorToInt((*place)[1]))
                tile_.blockEntity(i_ + (floorToInt((*place)[0]) & 15), j_ + (floorToInt((*place)[2]) & 15), *y,
                                  chunk.effectiveVersion(), withoutPosition(entry));
        });
        copyEntities(chunk.entities, chunk.effectiveVersion());
        warnOfDamage(tile_, place_, "the list of entities", attempt([&] {
                         const nbt::Tag root = reader_.entitiesOf(place_);
                         copyEntities(root["Entities"], root["DataVersion"].smallInteger(chunk.effectiveVersion()));
                     }));
    }

    void copyEntities(nbt::Tag list, int dataVersion)
    {
        list.forEachItem([&](nbt::Tag entity) {
            const auto place = entity["Pos"].triple();
            if (!place)
                return;
            auto [x, y, z] = *place;
            // Skip an entity that has strayed from its chunk: a saved copy keeps it, but could not find it if it moved.
            if (ChunkPlace{floorToInt(x) >> 4, floorToInt(z) >> 4} != place_)
                return;
            if (const Shift* shift = shiftAt(*place))
                y += shift->landingOf(floorToInt(y)).value_or(shift->site.ground + shift->rise + 1) - floorToInt(y);
            tile_.entity(x - tile_.x(0), y, z - tile_.z(0), dataVersion, withoutPosition(entity));
        });
    }

    Tile& tile_;
    int i_, j_;
    ChunkPlace place_;
    ChunkReader& reader_;
    /// Holds a shift for each column, or none.
    std::vector<Shift> shifts_;
};

/// In the far view, everything that stands on the ground simply moves with it.
void fillFarColumn(Tile& tile, int i, int j, std::span<const FarChunk::Run> runs, const Guide& guide)
{
    const auto ground = std::ranges::find_if(runs, [](const FarChunk::Run& run) { return isGround(run.role); });
    const bool moves = ground != runs.end() && ground->role != BlockRole::Bedrock;
    const int rise = moves
                         ? std::clamp(riseUnder(guide, ground->top), std::min(runs.back().bottom + 1 - ground->top, 0),
                                      std::max(tile.maxY() - ground->top, 0))
                         : 0;
    const bool isWet = moves && ground != runs.begin() && std::prev(ground)->role == BlockRole::Fluid;
    const bool isCleared = clearsTreeAt(guide, tile.x(i), tile.z(j));
    for (auto run = runs.begin(); run != runs.end(); ++run) {
        if (isCleared && run < ground && (run->role == BlockRole::Log || run->role == BlockRole::Crown))
            continue;
        const int shift = isWet && run < ground ? 0 : rise;
        const int sunk = isWet && std::next(run) == ground ? rise : shift;
        tile.fill(i, j, std::next(run) == runs.end() ? run->bottom : run->bottom + sunk, run->top + shift, run->block);
    }
}

} // namespace

SaveLand::SaveLand(const Setup& setup, bool followsGuides)
    : setup_(setup), dimension_(setup), followsGuides_(followsGuides)
{
    for (const VanillaBiome& biome : vanillaBiomes())
        setup.biome(std::string("minecraft:").append(biome.name).c_str(), biome.tint);
    if (setup.toggle("unexplored") && !std::string_view(setup.text("path")).empty())
        unexplored_.emplace(setup, followsGuides, packBiomes_);
}

void SaveLand::fill(Tile& tile) const
{
    std::unique_ptr<ChunkReader> reader = borrowReader();
    const std::set<ChunkPlace> explored = tile.step() > 1 ? fillFar(tile, *reader) : fillNear(tile, *reader);
    if (unexplored_ && !tile.cancelled())
        unexplored_->fill(tile, [&](int x, int z) { return !explored.contains({x, z}); });
    // The host leaves a column alone if it already has its painted biome, so painting changes no block of a save.
    for (int at = 0; at < Tile::area && followsGuides_; ++at)
        if (const std::uint32_t biome = tile.guide(at % Tile::side, at / Tile::side).biome; biome != TERRANE_NO_BIOME)
            tile.column(at % Tile::side, at / Tile::side).biome = biome;
    reader->closeFiles();
    const std::scoped_lock lock(mutex_);
    idleReaders_.push_back(std::move(reader));
}

std::unique_ptr<ChunkReader> SaveLand::borrowReader() const
{
    const std::scoped_lock lock(mutex_);
    if (idleReaders_.empty())
        return std::make_unique<ChunkReader>(setup_, dimension_, packBiomes_);
    std::unique_ptr<ChunkReader> reader = std::move(idleReaders_.back());
    idleReaders_.pop_back();
    return reader;
}

std::set<ChunkPlace> SaveLand::fillNear(Tile& tile, ChunkReader& reader) const
{
    std::set<ChunkPlace> filled;
    const std::optional<Earthworks> earthworks =
        followsGuides_ ? Earthworks::plan(tile, siteCache_, reader) : std::nullopt;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int i = quarter % 2 * cubeSide;
        const int j = quarter / 2 * cubeSide;
        const ChunkPlace place{tile.x(i) >> 4, tile.z(j) >> 4};
        visitChunk(tile, place, reader, [&](const AnvilChunk& chunk) {
            ChunkCopier(tile, i, j, reader, earthworks ? &*earthworks : nullptr).copy(chunk, followsGuides_);
            filled.insert(place);
        });
    }
    return filled;
}

std::set<ChunkPlace> SaveLand::fillFar(Tile& tile, ChunkReader& reader) const
{
    std::set<ChunkPlace> filled;
    constexpr Guide untouched{1, 0, 0, TERRANE_NO_BIOME, air};
    for (int j = 0; j < Tile::side && !tile.cancelled(); ++j) {
        for (int i = 0; i < Tile::side; ++i) {
            const ChunkPlace place{tile.x(i) >> 4, tile.z(j) >> 4};
            const std::shared_ptr<const FarChunk> farChunk = farChunkAt(tile, place, reader);
            if (!farChunk || farChunk->columns.empty())
                continue;
            if (unexplored_)
                filled.insert(place);
            const FarChunk::Column& column = farChunk->at(tile.x(i) & 15, tile.z(j) & 15);
            tile.column(i, j).biome = column.biome;
            fillFarColumn(tile, i, j, farChunk->runsOf(column), followsGuides_ ? tile.guide(i, j) : untouched);
        }
        tile.progress();
    }
    return filled;
}

std::shared_ptr<const FarChunk> SaveLand::farChunkAt(Tile& tile, ChunkPlace place, ChunkReader& reader) const
{
    if (dimension_.fileOf(place.region()) == nullptr)
        return nullptr;
    if (std::shared_ptr<const FarChunk> kept = farChunks_.find(place, tile.step()))
        return kept;
    FarChunk farChunk;
    visitChunk(tile, place, reader, [&](const AnvilChunk& chunk) { farChunk = FarChunk::of(chunk, reader); });
    return farChunks_.insert(place, std::move(farChunk));
}

} // namespace minecraft
