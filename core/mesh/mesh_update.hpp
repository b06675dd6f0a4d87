#pragma once

#include "mesh/far_relief.hpp"
#include "mesh/rooms.hpp"

namespace terrane {

inline constexpr int voxelLevel = -1;

enum class Presence : std::uint8_t { Unchanged, Arrives, Leaves };

/// Replaces what is drawn for a chunk or for a quadrant of a far region. An empty mesh removes it.
struct MeshUpdate {
    /// The position is in chunks, or in quadrants with y = 0.
    ChunkPos position;
    ChunkMesh mesh;
    int level = voxelLevel;
    /// Says whether the quadrant, or the chunk's whole column, starts or stops replacing coarser levels.
    Presence presence = Presence::Unchanged;
    /// A quadrant's quads lie between these heights.
    int bottom = 0, top = 0;
    /// Only a chunk with opaque blocks or water has rooms.
    std::shared_ptr<const Rooms> rooms{};
    /// Only a quadrant has a relief.
    std::shared_ptr<const FarRelief> relief{};

    /// Makes an update for a whole column. It uses a height that no chunk has, so that its key is unique.
    static MeshUpdate ofColumn(ColumnPos column, Presence presence)
    {
        return {{column.x, HeightRange::highest, column.z}, {}, voxelLevel, presence};
    }

    std::tuple<int, int, int, int> key() const { return {level, position.x, position.y, position.z}; }
};

} // namespace terrane
