#pragma once

#include "edit/world_voxels.hpp"
#include "world/world.hpp"

namespace terrane {

/// An edit's bounds may touch this many chunks: a box of 8192 x 512 x 8192, or a line 30,000 km long.
inline constexpr std::int64_t maxChunksInEdit = 1 << 20;

/// Returns the file that a name in an operation's arguments stands for, or an empty path if it may not be read.
using PathOfName = std::function<std::filesystem::path(const std::string&)>;

inline std::filesystem::path fileAsNamed(const std::string& name)
{
    return name;
}

struct EditContext {
    World& world;
    /// The generator must have the world's landscape.
    const Generator& generator;
    JobControl job{};
    /// It may be empty.
    Warn warn{};
    PathOfName findFile = fileAsNamed;
    /// A series of edits keeps the land that it has generated here. It may be null.
    Memo<Tile>* tiles = nullptr;
};

/// Describes what an edit does to one chunk.
struct Stamp {
    Patch patch;
    /// If set, the patch's voxels are removed from every visible layer instead.
    bool erases = false;
    /// If set, the stamp changes existing blocks in this layer or piece, and they are not counted.
    std::optional<ChunkOwner> amends{};
    /// As a value of `amends`, this means wherever the edit normally writes.
    static constexpr ChunkOwner defaultOwner{};

    void applyTo(Patch& target) const
    {
        if (erases)
            target.erase(patch.written());
        else
            target.overlay(patch);
    }
};

/// Receives an edit's stamps, for an action or a draft.
struct EditTarget {
    /// Shows the world as it was before the edit.
    WorldVoxels& world;
    JobControl job;
    /// This is called concurrently for different chunks.
    std::function<void(ChunkPos, const Stamp&)> put;

    /// Removes an anchored piece and its pad, so that no later stamp goes into it. No `put` may run meanwhile.
    std::function<void(const Piece&)> removePiece;
    /// The edit writes to this layer.
    LayerId layer;

    EditTarget stage(int index, int count) const { return {world, job.stage(index, count), put, removePiece, layer}; }
};

struct Anchoring {
    /// The ground under the piece is levelled to this y, or to the ground at its centre if that is higher.
    std::optional<int> pad{};
};

/// Describes a change of voxels, as a value that can be previewed, added to a brush drag or stored.
struct Edit {
    std::string label;
    /// The bounds enclose what the edit adds.
    Box bounds;
    std::function<void(const EditTarget&)> draw;
    /// If set, what the edit writes within its bounds becomes an anchored piece.
    std::optional<Anchoring> anchoring{};
    /// If set, the edit tiles its bounds with copies of this size, each already joined internally.
    std::optional<glm::ivec3> copySize{};
    /// This is the placed block's facing, or else the user's, in quarter turns from north.
    int heading = 0;
    /// It builds one thing, which the box of an anchored piece must not tear apart.
    bool staysWhole = false;
    /// The history says what the edit builds with, and where. Without a place, that is the middle of its bounds.
    std::string subject{};
    std::optional<glm::ivec3> place{};

    Edit about(std::string what) &&
    {
        subject = std::move(what);
        return std::move(*this);
    }
    void describeIn(Action& action) const;

    Edit whole(bool isOneThing = true) &&
    {
        staysWhole = isOneThing;
        return std::move(*this);
    }
};

/// Formats a voxel, or the size of a box, for the history.
std::string placeText(glm::ivec3 voxel);
std::string sizeText(const Box& box);

/// Visits the world's chunks that a box touches, concurrently, and in an order that keeps neighbours close.
void forEachChunk(const Box& box, HeightRange height, const JobControl& job,
                  const std::function<void(ChunkPos)>& visit);

Result<> checkSize(const Edit& edit, HeightRange height);

/// Draws an edit within a larger action, without joining blocks. Returns the voxel count; throws on failure.
std::int64_t drawEdit(Action& action, const EditContext& context, const Edit& edit, LayerId layer);

/// Makes one undo step, unless the edit writes nothing. An empty layer name means the top visible layer.
Result<Change> applyEdit(const EditContext& context, const Edit& edit, std::string_view layerName = {});

} // namespace terrane
