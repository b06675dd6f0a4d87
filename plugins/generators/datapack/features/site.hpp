#pragma once

#include "datapack/biomes/biomes.hpp"
#include "datapack/features/block_traits.hpp"
#include "datapack/features/geometry.hpp"

#include <memory>

namespace terrane::worldgen::features {

/// A column of land before its features.
struct LandColumn {
    /// Holds `count` blocks from the site's lowest layer upward.
    const BlockId* blocks = nullptr;
    unsigned count = 0;
    /// These are the y of the highest solid block, and of the highest that is not air.
    std::int16_t ground = INT16_MIN, top = INT16_MIN;
    /// A column without `blocks` is made of these two, up to its ground and up to its top.
    BlockId earth = air, fluid = air;
};

/// The land that features are placed on. Places lie within the 3 × 3 chunks of the site that asks.
class Ground {
public:
    virtual ~Ground() = default;
    virtual LandColumn column(int x, int z) const = 0;
    virtual BiomeId biome(Pos at) const = 0;
    /// Returns the user's guide for trees, from -1 to 1.
    virtual float trees(int x, int z) const = 0;
};

/// One changed block. x and z count from the corner of the chunk whose feature changed it.
struct Write {
    std::int8_t x, z;
    std::int16_t y;
    /// `seen` is what the feature found there.
    BlockId block, seen;
};

/// The first two are of the land before its features.
enum class Heightmap : std::uint8_t { LandTop, LandGround, Top, Ground, Motion, MotionWithoutLeaves };

class Stamper;

/// Holds a bit for each column of a chunk, in rows along x.
using ChunkMask = std::array<std::uint16_t, 16>;

/// Where one chunk's features are placed: 3 × 3 chunks of land, with what those features have changed so far. Beyond
/// them is air that cannot be changed. One thread at a time may use it.
class Site {
public:
    static constexpr int side = 48;
    /// This many reads of blocks take a good part of a second. A write counts as 16 reads, and a placement as 8.
    static constexpr std::int64_t maxWork = 64'000'000;

    Site(const Traits& allTraits, std::uint64_t worldSeed) : traits(allTraits), seed(worldSeed) {}

    /// Forgets the last chunk. The layers from `minY` to `maxY` can be written.
    void start(const Ground& ground, int chunkX, int chunkZ, int minY, int maxY);
    /// Leaves the layers above this one as they are from now on.
    void writeOnlyUpTo(int y) { writableY_ = std::min(y, maxY_); }

    Pos corner() const { return {firstX_ + 16, minY_, firstZ_ + 16}; }
    int minY() const { return minY_; }
    int maxY() const { return maxY_; }
    bool isInChunk(Pos at) const { return ((at.x - firstX_) >> 4) == 1 && ((at.z - firstZ_) >> 4) == 1; }
    bool contains(Pos at) const { return indexOf(at) >= 0; }

    BlockId get(Pos at)
    {
        ++work_;
        return blockOf(columnAt(at), at.y);
    }
    /// Returns whether the block has any of some traits.
    bool is(Pos at, unsigned bits) { return traits.is(get(at), bits); }
    bool isAir(Pos at) { return is(at, trait::empty); }
    /// Returns whether the block is the same as another, in any state.
    bool holds(Pos at, BlockId block) { return traits[get(at)].family == traits[block].family; }
    /// Is false for waterlogged blocks.
    bool isWater(Pos at) { return holds(at, traits.water); }
    bool isAirOrWater(Pos at)
    {
        const BlockId block = get(at);
        return block == air || block == traits.water || traits.is(block, trait::empty);
    }
    /// Returns the y above the highest block that a heightmap counts.
    int height(Heightmap map, Pos at);
    /// Returns the y of the first block that is neither air nor water, within some steps up or down.
    std::optional<int> findCaveEnd(Pos from, int step, int range);
    /// Returns whether a block would stay at a place.
    bool supports(BlockId block, Pos at);

    void set(Pos at, BlockId block);
    /// Sets those blocks that are `from` in any state, from a place up to a height.
    void replace(Pos low, int highY, BlockId from, BlockId to);
    /// Waterlogs the block if it takes the place of water.
    void setSoaked(Pos at, BlockId block) { set(at, is(at, trait::water) ? traits[block].wet : traits[block].dry); }
    std::span<const Write> writes() const { return writes_; }

    /// Returns whether the biome at a place has the feature that is being placed.
    bool isInBiome(Pos at) const
    {
        return task.biomes.empty() || (task.isInWholeChunk && isInChunk(at)) || isInBiome(at, task.biomes);
    }
    /// Takes a flag for each biome.
    bool isInBiome(Pos at, std::span<const std::uint8_t> biomes) const
    {
        return contains(at) && biomes[ground_->biome(at)] != 0;
    }
    /// Returns whether a crown keeps the present feature from growing a tree in a column.
    bool isShaded(Pos at) const { return task.needsOpenSky && (shade[at.z & 15] >> (at.x & 15) & 1) != 0; }
    float treeGuide(Pos at) const { return contains(at) ? ground_->trees(at.x, at.z) : 0; }

    /// Counts some placements. Throws if the chunk has taken too much work.
    void spend(int placements = 1)
    {
        work_ += 8 * placements;
        if (work_ > maxWork)
            failOverworked();
    }

    /// Returns a byte for a feature's own use, which it must set back to 0. Is null for a place that cannot be written.
    std::uint8_t* mark(Pos at)
    {
        const int index = indexOf(at);
        return index < 0 || at.y < minY_ || at.y > maxY_ ? nullptr : &marks_[index * layers() + at.y - minY_];
    }
    /// Must be called before `mark`.
    void prepareMarks() { marks_.resize(std::max(marks_.size(), static_cast<std::size_t>(side * side * layers()))); }

    /// Describes the biomes' feature that is being placed.
    struct Task {
        std::string_view name;
        /// Has a flag for each biome. It may be empty if the feature is in all of them.
        std::span<const std::uint8_t> biomes;
        bool isInWholeChunk = false;
        /// Whether trees start on top of any leaves, and so cannot grow under another's crown.
        bool needsOpenSky = false;
    };

    const Traits& traits;
    const std::uint64_t seed;
    Task task;
    /// Has the columns under the chunk's crowns. What leaves the chunk comes back in on the other side, where it stands
    /// in for the neighbours' crowns, which a chunk cannot see.
    ChunkMask shade{};
    /// No ground in the site is higher than this.
    int highestLand = 0;
    /// Is set for the far view, which takes only the features that have stamps.
    Stamper* stamper = nullptr;

private:
    struct Column : LandColumn {
        /// Nothing but air is above this y.
        std::int16_t highest = INT16_MIN;
        bool isCopy = false;
        /// The column is loaded if this is the site's.
        std::uint32_t visit = 0;
    };

    int layers() const { return maxY_ - minY_ + 1; }

    int indexOf(Pos at) const
    {
        const auto i = static_cast<unsigned>(at.x - firstX_);
        const auto j = static_cast<unsigned>(at.z - firstZ_);
        return i < side && j < side ? static_cast<int>(i + side * j) : -1;
    }

    Column& columnAt(Pos at)
    {
        const int index = indexOf(at);
        if (index < 0)
            return outside_;
        Column& column = columns_[index];
        if (column.visit != visit_)
            load(column, at);
        return column;
    }

    BlockId blockOf(const Column& column, int y) const
    {
        if (const auto layer = static_cast<unsigned>(y - minY_); layer < column.count)
            return column.blocks[layer];
        if (y > column.top)
            return air;
        return y > column.ground ? column.fluid : column.earth;
    }

    void load(Column& column, Pos at);
    void copy(Column& column);
    [[noreturn]] void failOverworked() const;

    const Ground* ground_ = nullptr;
    int firstX_ = 0, firstZ_ = 0, minY_ = 0, maxY_ = 0, writableY_ = 0;
    std::int64_t work_ = 0;
    std::uint32_t visit_ = 0;
    std::array<Column, static_cast<std::size_t>(side) * side> columns_{};
    Column outside_;
    /// A column is copied here when it is first written. There is room for all of them at their whole height.
    std::unique_ptr<BlockId[]> copies_; // NOLINT(modernize-avoid-c-arrays): A vector would clear it.
    int copiesLayers_ = 0, copyCount_ = 0;
    std::vector<Write> writes_;
    std::vector<std::uint8_t> marks_;
};

} // namespace terrane::worldgen::features
