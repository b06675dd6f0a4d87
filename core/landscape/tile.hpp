#pragma once

#include "landscape/lattice.hpp"
#include "voxel/attachment.hpp"
#include "voxel/block_look.hpp"
#include "voxel/cells.hpp"
#include "voxel/chunk.hpp"

#include <terrane/generator.h>

#include <optional>

namespace terrane {

struct TileRequest {
    /// The position counts tiles of this step.
    ColumnPos position;
    int step = 1;
    bool surfaceOnly = false;
    bool isProfiled = false;
    /// The number of a field whose values are wanted too, or 0.
    std::uint32_t field = 0;

    /// Returns the x and z of the tile's first column.
    glm::ivec2 corner() const { return glm::ivec2(position.x, position.z) * chunkSide * step; }
    /// Returns the area from the tile's first column to its last.
    Area area() const { return {corner(), corner() + (chunkSide - 1) * step}; }
    /// Returns the tile's columns, whose indices are their pillars.
    Lattice lattice() const { return {Area::ofColumn(position), step}; }
    /// Names the tile in messages.
    std::string name() const;
};

struct Biome {
    std::string id;
    Colour tint;
    /// For a biome that the generator lacks, this is the block that painting it lays on the ground, if any.
    std::string_view top{};
};

/// Lowers the case of a biome's name as a user typed it, and joins its words.
std::string typedBiomeName(std::string_view typed);
/// `name` comes from `typedBiomeName`, and may lack `minecraft:`.
bool isBiomeNamed(const Biome& biome, std::string_view name);
/// Returns the biome that a user means. Throws with the nearest spelling if there is none.
const Biome& biomeNamed(std::span<const Biome> biomes, std::string_view typed);

/// What a generator says about one of its columns, beside the voxels.
struct Surface {
    std::optional<int> ground, water;
    std::uint32_t biome = 0;
    Colour tint = defaultTint;
    Block canopy;
    std::uint16_t canopyHeight = 0, canopyCover = 0;

    bool operator==(const Surface&) const = default;
};

/// The biomes that vary with height. A cell without one has the biome of its columns.
struct BiomeCells {
    static constexpr std::uint32_t maxBiome = 65'534;

    /// Each holds a biome's number plus 1.
    Cells<std::uint16_t> numbers{};
    /// Holds the tint of each biome, by its number.
    std::vector<Colour> tints{};

    bool empty() const { return numbers.empty(); }
    std::optional<std::uint32_t> at(glm::ivec3 local) const
    {
        const std::uint32_t number = numbers.at(local);
        return number == 0 ? std::nullopt : std::optional(number - 1);
    }
    /// Takes the tints from the generator's biomes. Throws if a cell's number is past their end.
    void resolve(std::span<const Biome> biomes);
};

/// A generator's output for 32 x 32 columns, checked, and in the host's terms.
struct Tile {
    int firstChunk = 0;
    std::vector<Chunk> chunks;
    /// The surfaces are indexed by pillar.
    std::vector<Surface> surfaces;
    /// An attachment's y is in the world's coordinates.
    std::vector<Attachment> attachments{};
    /// What the generator had to leave out.
    std::vector<std::string> warnings{};
    BiomeCells biomeCells{};
    /// These are indexed by pillar, if a field was asked for. NaN is no value.
    std::vector<float> fieldValues{};
    /// Holds the seconds of each named part of a profiled generator's work. The one without a name is the whole.
    std::vector<std::pair<std::string, double>> times{};

    /// `local` has x and z within the tile, and y within the world's height.
    Block at(glm::ivec3 local) const
    {
        return chunks[chunkOf(local.y) - firstChunk].at({local.x, withinChunk(local.y), local.z});
    }
};

/// Converts a tile's surfaces to the ABI's columns, and returns the blocks that the columns' numbers stand for.
std::vector<Block> writeSurfaces(const Tile& tile, std::span<TerraneColumn> columns);
/// Gives a tile its surfaces. Throws if a column has a number past the end of `blocks` or `biomes`.
void readSurfaces(std::span<const TerraneColumn> columns, std::span<const Block> blocks, HeightRange height,
                  std::span<const Biome> biomes, Tile& tile);

} // namespace terrane
