#pragma once

#include "base/parallel.hpp"
#include "world/compose.hpp"

namespace terrane {

/// A finished column of the world: its land with every layer and edit. Commands, exports and games all read these.
struct Slice {
    ColumnPos position;
    int firstChunk = 0;
    std::vector<Patch> patches;
    /// Surfaces are as generated, without the edits.
    std::vector<Surface> surfaces;
    /// What the generator had to leave out.
    std::vector<std::string> warnings{};
    BiomeCells biomeCells{};

    static Slice of(ColumnPos position, Tile tile, const ColumnEdits& edits);
    /// `reader` is null for a recipe without a world. Throws on failure, and after a stop request.
    static Slice read(const Generator& generator, WorldReader* reader, ColumnPos position,
                      const std::stop_token& stop = {});

    ChunkPos placeOf(std::size_t patch) const { return {position.x, firstChunk + static_cast<int>(patch), position.z}; }
    /// Returns null above and below the world.
    const Patch* at(int chunkY) const;
    /// These take a voxel in the world's coordinates.
    std::uint32_t biomeAt(glm::ivec3 voxel) const;
    Colour tintAt(glm::ivec3 voxel) const;
    /// Replaces everything outside the box with air.
    void clipTo(const Box& box);
    /// Calls `visit(voxel, attachment)` with the voxel's place in the world.
    void forEachAttachment(const std::function<void(glm::ivec3, const Attachment&)>& visit) const;
    /// Returns the voxel for a player's feet that is horizontally nearest to `wanted`, on ground that lies in `within`.
    /// It is clear of trees, furniture and lava.
    std::optional<glm::ivec3> findPlaceToStand(glm::ivec3 wanted, const Box& within, const BlockLooks& looks) const;
    Tile toTile() const;
    /// Returns about how much memory it holds.
    std::size_t bytes() const;
};

/// Runs `work(number, position)` in parallel for each column that a box touches, and throws the first error. The
/// numbers run along x, and then z.
void forEachColumnIn(const Box& box, const JobControl& job, const std::function<void(std::size_t, ColumnPos)>& work);

} // namespace terrane
