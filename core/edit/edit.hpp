#pragma once

#include "edit/world_voxels.hpp"
#include "world/world.hpp"

namespace terrane {

/// An edit's bounds may touch this many chunks: a box of 8192 x 512 x 8192, or a line 30,000 km long.
inline constexpr std::int64_t maxChunksInEdit = 1 << 20;

/// What an operation works with.
struct EditContext {
    World& world;
    /// Under the world's landscape.
    const Generator& generator;
    JobControl job{};
};

/// What an edit does to one chunk.
struct Stamp {
    Patch patch;
    /// The voxels of the patch are instead removed from every visible layer.
    bool erases = false;
    /// It changes blocks that are there already, in the layer or the piece that keeps them, and they are not counted.
    std::optional<LayerId> amends{};
    /// For `amends`, this stands for wherever the edit writes.
    static constexpr LayerId usualPlace = 0;

    void applyTo(Patch& target) const
    {
        if (erases)
            target.erase(patch.written());
        else
            target.overlay(patch);
    }
};

/// Where an edit draws: into an action, or into a draft.
struct Pen {
    /// As it was before the edit began.
    WorldVoxels& world;
    JobControl job;
    /// Called concurrently, for different chunks.
    std::function<void(ChunkPos, const Stamp&)> put;

    /// Removes an anchored piece with its pad, so that nothing is put into it afterwards. Not during a `put`.
    std::function<void(const Piece&)> removePiece;
    /// The layer that it writes in.
    LayerId layer;

    Pen stage(int index, int count) const { return {world, job.stage(index, count), put, removePiece, layer}; }
};

struct Anchoring {
    /// The y of level ground to make under it. Where the ground at its centre is higher, that counts instead.
    std::optional<int> pad{};
};

/// A change of voxels, as a value that can be previewed, added to a stroke or stored.
struct Edit {
    std::string label;
    /// Of what it adds to the world.
    Box bounds;
    std::function<void(const Pen&)> draw;
    /// What it writes within its bounds becomes an anchored piece.
    std::optional<Anchoring> anchoring{};
    /// It pastes copies of this size from the corner of its bounds on, and their blocks are joined within each.
    std::optional<glm::ivec3> copySize{};
    /// Which way the user looks, in quarter turns from the north.
    int heading = 0;
};

/// Visits the chunks that a box touches within the world, concurrently, and neighbours close together in time.
void forEachChunk(const Box& box, HeightRange height, const JobControl& job,
                  const std::function<void(ChunkPos)>& visit);

/// Refuses an edit that is too large.
Result<> checkSize(const Edit& edit, HeightRange height);

/// A part of a larger action, in which nothing is joined. Gives how many voxels it wrote, and aborts if it fails.
std::int64_t drawEdit(Action& action, const EditContext& context, const Edit& edit, LayerId layer);

/// One undo step, or none if it writes nothing. An empty layer name means the top visible layer.
Result<Change> applyEdit(const EditContext& context, const Edit& edit, std::string_view layerName = {});

} // namespace terrane
