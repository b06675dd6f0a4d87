#pragma once

#include "landscape/area.hpp"
#include "voxel/attachment.hpp"
#include "voxel/block_look.hpp"
#include "voxel/chunk.hpp"

#include <terrane/generator.h>

#include <optional>

namespace terrane {

struct TileRequest {
    /// In tiles of this step.
    ColumnPos position;
    int step = 1;
    bool surfaceOnly = false;

    /// The x and z of its first column.
    glm::ivec2 corner() const { return glm::ivec2(position.x, position.z) * chunkSide * step; }
    /// From its first column to its last.
    Area area() const { return {corner(), corner() + (chunkSide - 1) * step}; }
    /// For messages.
    std::string name() const;
};

struct Biome {
    std::string id;
    Colour tint;
    /// For one that the generator lacks, the block that painting it lays on the ground, if any.
    std::string_view top{};
};

/// What a generator says about one of its columns, beside the voxels.
struct Surface {
    std::optional<int> ground, water;
    std::uint32_t biome = 0;
    Colour tint = defaultTint;
    Block canopy;
    std::uint16_t canopyHeight = 0, canopyCover = 0;

    bool operator==(const Surface&) const = default;
};

/// A generator's output for 32 x 32 columns, checked, and in the host's terms.
struct Tile {
    int firstChunk = 0;
    std::vector<Chunk> chunks;
    /// By pillar.
    std::vector<Surface> surfaces;
    /// Their y is the world's.
    std::vector<Attachment> attachments{};
    /// What the generator had to leave out.
    std::vector<std::string> warnings{};

    /// `local` has x and z within the tile, and y within the world's height.
    Block at(glm::ivec3 local) const
    {
        return chunks[chunkOf(local.y) - firstChunk].at({local.x, withinChunk(local.y), local.z});
    }
};

/// Gives a tile its surfaces. Aborts if a column's number is not one of these blocks' or biomes'.
void readSurfaces(std::span<const TerraneColumn> columns, std::span<const Block> blocks, HeightRange height,
                  std::span<const Biome> biomes, Tile& tile);

} // namespace terrane
