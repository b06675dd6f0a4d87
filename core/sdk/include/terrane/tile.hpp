#pragma once

#include "generator.h"
#include "noise.hpp"
#include "resources.hpp"
#include "voxel_mask.hpp"

#include <array>
#include <ctime>
#include <span>
#include <utility>

namespace terrane::sdk {

using Block = TerraneBlock;
using Column = TerraneColumn;
inline constexpr Block air = 0;

/// Returns the y of the voxel that a height lies in. A cast alone would round negative heights upward.
constexpr int floorToInt(double value)
{
    const int whole = static_cast<int>(value);
    return whole - (value < whole ? 1 : 0);
}

using Guide = TerraneGuide;

/// Returns where the user's landscape layers put ground that was generated at that height.
constexpr double steer(const Guide& guide, double y)
{
    return guide.keep * y + guide.lift;
}

/// Returns the chance of a tree under a guide, given its chance without one.
constexpr float treeChance(const Guide& guide, float usual)
{
    return guide.trees < 0 ? usual * (1 + guide.trees) : usual + (usual < 1 ? 1 - usual : 0) * guide.trees;
}

struct PlaceOptions {
    /// Quarter turns, clockwise from above.
    int turns = 0;
    bool mirrored = false;
    /// Continues the object's lowest blocks down to the ground.
    bool rooted = false;
};

/// 32 x 32 columns to fill. generator.h says what each call does.
class Tile {
public:
    static constexpr int side = TERRANE_TILE_SIDE;
    static constexpr int area = TERRANE_TILE_COLUMNS;
    /// One value for each column, at index(i, j).
    using Field = std::array<float, area>;
    using Heights = std::array<std::int32_t, area>;

    Tile(const TerraneTileRequest& request, TerraneTile& tile)
        : request_(copyTable<TerraneTileRequest>(&request)), tile_(&tile), later_(copyTable<TerraneTile>(&tile))
    {
    }

    static constexpr int index(int i, int j) { return i + side * j; }
    /// Where a column lies in the world.
    int x(int i) const { return request_.x + i * request_.step; }
    int z(int j) const { return request_.z + j * request_.step; }
    int step() const { return request_.step; }
    int minY() const { return request_.min_y; }
    int maxY() const { return request_.max_y; }
    bool surfaceOnly() const { return request_.surface_only; }
    bool cancelled() const { return tile_->cancelled(tile_); }
    void progress() const { tile_->progress(tile_); }

    /// Every column's place, for noise to sample or warp.
    struct Points {
        std::array<double, area> x, z;
    };

    Points points() const
    {
        Points places;
        for (int at = 0; at < area; ++at) {
            places.x[at] = x(at % side);
            places.z[at] = z(at / side);
        }
        return places;
    }

    Field sample(const Noise& noise) const
    {
        const Points places = points();
        Field field{};
        noise.sample(places.x, places.z, field);
        return field;
    }

    // `isGuided`, `guides`, `guide` and `steer` need the generator to have a `guideReach`.
    bool isGuided() const { return tile_->guides(tile_, 0, nullptr, nullptr, nullptr); }
    /// The spans are of equal length.
    void guides(std::span<const double> x, std::span<const double> z, std::span<Guide> out) const
    {
        tile_->guides(tile_, out.size(), x.data(), z.data(), out.data());
    }
    const Guide& guide(int i, int j)
    {
        if (!hasGuides_) {
            const Points places = points();
            guides(places.x, places.z, guides_);
            hasGuides_ = true;
        }
        return guides_[index(i, j)];
    }
    double steer(int i, int j, double y) { return sdk::steer(guide(i, j), y); }

    Column& column(int i, int j) { return tile_->columns[index(i, j)]; }
    void set(int i, int j, int y, Block block) { fill(i, j, y, y, block); }
    void fill(int i, int j, int y0, int y1, Block block) { tile_->fill(tile_, i, j, y0, y1, block); }
    void replace(int i, int j, int y0, int y1, Block from, Block to) { tile_->replace(tile_, i, j, y0, y1, from, to); }
    void fillLayers(int y0, int y1, Block block) { tile_->fill_layers(tile_, y0, y1, block); }
    void write(int i, int j, int y0, std::span<const Block> blocks)
    {
        tile_->write(tile_, i, j, y0, static_cast<std::uint32_t>(blocks.size()), blocks.data());
    }
    void writeCube(int i, int j, int y, std::span<const Block> palette, const std::uint16_t* indices)
    {
        tile_->write_cube(tile_, i, j, y, static_cast<std::uint32_t>(palette.size()), palette.data(), indices);
    }
    void blockEntity(int i, int j, int y, int dataVersion, std::span<const char> nbt)
    {
        tile_->block_entity(tile_, i, j, y, dataVersion, nbt.data(), nbt.size());
    }
    void entity(double x, double y, double z, int dataVersion, std::span<const char> nbt)
    {
        if (later_.entity != nullptr)
            later_.entity(tile_, x, y, z, dataVersion, nbt.data(), nbt.size());
    }
    void warn(const char* message) { tile_->warn(tile_, message); }
    bool holds(int i, int j, int y, Block block) const { return tile_->holds(tile_, i, j, y, block); }
    Block get(int i, int j, int y) const { return laterFunction(tile_, &TerraneTile::get)(tile_, i, j, y); }

    void fillColumns(const Heights& y0, const Heights& y1, Block block, Block from = TERRANE_ANY_BLOCK)
    {
        laterFunction(tile_, &TerraneTile::fill_columns)(tile_, y0.data(), y1.data(), from, block);
    }
    /// The mask has the places of `points`.
    void fill(const VoxelMask& mask, Block block, Block from = TERRANE_ANY_BLOCK)
    {
        requireColumns(mask.places());
        Heights y0{};
        Heights y1{};
        for (std::size_t at = 0; at < y0.size(); ++at) {
            const std::span<const VoxelMask::Run> runs = mask.runs(at);
            y0[at] = runs.empty() ? 1 : runs.front().low;
            y1[at] = runs.empty() ? 0 : runs.front().high;
        }
        fillColumns(y0, y1, block, from);
        for (std::size_t at = 0; at < y0.size(); ++at)
            if (mask.runs(at).size() > 1)
                fillRuns(at, mask.runs(at).subspan(1), block, from);
    }
    /// Each column has a block of its own.
    void fill(const VoxelMask& mask, std::span<const Block> blocks, Block from = TERRANE_ANY_BLOCK)
    {
        requireColumns(mask.places());
        requireColumns(blocks.size());
        for (std::size_t at = 0; at < blocks.size(); ++at)
            fillRuns(at, mask.runs(at), blocks[at], from);
    }

    /// Returns the scattered places within some metres of the columns.
    Scatter::Places placesNear(const Scatter& scatter, int reach) const
    {
        return scatter.within(x(0) - reach, z(0) - reach, x(side - 1) + reach, z(side - 1) + reach);
    }
    void place(const Object& object, int footX, int footY, int footZ, PlaceOptions options = {})
    {
        const int flags = (options.mirrored ? TERRANE_PLACE_MIRRORED : 0) | (options.rooted ? TERRANE_PLACE_ROOTED : 0);
        laterFunction(tile_, &TerraneTile::place)(tile_, object.table(), footX, footY, footZ, options.turns,
                                                  static_cast<std::uint32_t>(flags));
    }
    void fillBiome(int i, int j, int y0, int y1, std::uint32_t biome)
    {
        laterFunction(tile_, &TerraneTile::fill_biome)(tile_, i, j, y0, y1, biome);
    }

    /// Returns whether someone is looking at a field, for values that take work.
    bool wants(std::uint32_t field) const { return later_.field == field && field != 0; }
    void show(std::uint32_t field, std::span<const float> values) const
    {
        requireColumns(values.size());
        if (wants(field))
            std::memcpy(later_.field_values, values.data(), values.size_bytes());
    }
    void show(std::uint32_t field, int i, int j, float value) const
    {
        if (wants(field) && i >= 0 && i < side && j >= 0 && j < side)
            later_.field_values[index(i, j)] = value;
    }

    bool isProfiled() const { return later_.profiling; }
    /// Adds to the time of a named part of the work, for a generator that measures it without zones.
    void spent(const char* name, double seconds) const
    {
        if (isProfiled())
            later_.spent(tile_, name, seconds);
    }

    /// Names the work that is done during its lifetime, for the profile. Zones may nest.
    class Zone {
    public:
        Zone(Tile& tile, const char* name) : tile_(tile)
        {
            if (tile.later_.profiling)
                outer_ = tile.switchZone(name);
        }
        Zone(const Zone&) = delete;
        Zone& operator=(const Zone&) = delete;
        ~Zone()
        {
            if (tile_.later_.profiling)
                tile_.switchZone(outer_);
        }

    private:
        Tile& tile_;
        const char* outer_ = nullptr;
    };
    [[nodiscard]] Zone zone(const char* name) { return {*this, name}; }

private:
    /// Returns the zone that has ended.
    const char* switchZone(const char* name)
    {
        // <chrono> would treble the time that a plugin takes to compile.
        timespec now{};
        (void)timespec_get(&now, TIME_UTC);
        if (zone_ != nullptr)
            later_.spent(tile_, zone_,
                         static_cast<double>(now.tv_sec - zoneStart_.tv_sec) +
                             1e-9 * static_cast<double>(now.tv_nsec - zoneStart_.tv_nsec));
        zoneStart_ = now;
        return std::exchange(zone_, name);
    }

    static void requireColumns(std::size_t count)
    {
        if (count != area)
            throw Failure("a tile needs a mask and lists with one place for each of its 1024 columns");
    }

    void fillRuns(std::size_t at, std::span<const VoxelMask::Run> runs, Block block, Block from)
    {
        const int i = static_cast<int>(at) % side;
        const int j = static_cast<int>(at) / side;
        for (const VoxelMask::Run run : runs)
            if (from == TERRANE_ANY_BLOCK)
                fill(i, j, run.low, run.high, block);
            else
                replace(i, j, run.low, run.high, from, block);
    }

    TerraneTileRequest request_;
    TerraneTile* tile_;
    /// This copy has zeros for the fields that an older host lacks.
    TerraneTile later_;
    const char* zone_ = nullptr;
    timespec zoneStart_{};
    std::array<Guide, area> guides_;
    bool hasGuides_ = false;
};

} // namespace terrane::sdk
