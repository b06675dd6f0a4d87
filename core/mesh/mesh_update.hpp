#pragma once

#include "mesh/rooms.hpp"

namespace terrane {

inline constexpr int voxelLevel = -1;

enum class Presence : std::uint8_t { Unchanged, Arrives, Leaves };

/// Replaces what is drawn for a chunk, or for a patch: a quarter of a far region. An empty mesh removes it.
struct MeshUpdate {
    /// In chunks, or in patches with y = 0.
    ChunkPos position;
    ChunkMesh mesh;
    int level = voxelLevel;
    /// Whether the patch, or the chunk's whole column, starts or stops standing in for coarser levels.
    Presence presence = Presence::Unchanged;
    /// The heights that a patch's quads lie between.
    int bottom = 0, top = 0;
    /// Of a chunk that has opaque blocks or water.
    std::shared_ptr<const Rooms> rooms{};

    /// It has no chunk of its own, so it takes a height that no chunk has.
    static MeshUpdate ofColumn(ColumnPos column, Presence presence)
    {
        return {{column.x, HeightRange::highest, column.z}, {}, voxelLevel, presence};
    }

    std::tuple<int, int, int, int> key() const { return {level, position.x, position.y, position.z}; }
};

} // namespace terrane
