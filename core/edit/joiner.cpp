#include "edit/joiner.hpp"

#include "edit/join_table.hpp"
#include "voxel/chunk_builder.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

bool hasJoinable(const Chunk& chunk)
{
    return std::ranges::any_of(chunk.palette(), JoinTable::joins);
}

/// Reduces a mix of plain cubes to one block. They all join alike, and a large fill of a mix would take much memory.
Patch simplifiedForJoining(const Patch& patch, const BlockLooks& looks)
{
    std::vector blocks(std::from_range, patch.blocks.palette());
    std::erase(blocks, Block::unwritten());
    const auto isPlain = [&](Block block) {
        thread_local boost::unordered_flat_map<Block, bool> known;
        const auto [entry, isNew] = known.try_emplace(block);
        if (isNew) {
            const ResolvedState facts(block.state(), true);
            entry->second = facts.conducts && facts.sturdySides != 0 && !facts.takesWire;
        }
        return entry->second && looks.of(block).form == Form::Opaque;
    };
    if (blocks.size() > 1 && std::ranges::all_of(blocks, isPlain))
        return Patch::of(patch.written(), blocks.front());
    return {patch.blocks};
}

} // namespace

/// Joins the blocks of one column.
class Joiner::Pass {
public:
    Pass(Joiner& joiner, const Edit& edit, const EditTarget& target)
        : joiner_(joiner), edit_(edit), target_(target), table_(target.world.generator().looks())
    {
        around_.at = [this](glm::ivec3 offset) -> const ResolvedState& {
            return table_.factsOf(blockAt(voxel_ + offset));
        };
        around_.isNew = [this](glm::ivec3 offset) { return has(&View::written, voxel_ + offset); };
        around_.rejoins = [this](glm::ivec3 offset) { return rejoins(voxel_ + offset); };
        around_.heading = edit.heading;
    }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;

    /// Works downward, since a wall depends on the joined state of the block above it.
    void run(ColumnPos position, std::set<int> heights)
    {
        while (!heights.empty()) {
            const ChunkPos at(position.x, heights.extract(std::prev(heights.end())).value(), position.z);
            if (mayHoldJoinable(at) && joinChunk(at) && at.y > target_.world.height().firstChunk())
                heights.insert(at.y - 1);
        }
    }

private:
    /// Holds a chunk as the edits leave it, before joining.
    struct View {
        Chunk blocks;
        VoxelBits written{}, changed{};
        /// Lists the stored patches that still show, from the lowest up.
        std::vector<WorldVoxels::Contribution> stored;
    };

    const Drawn* drawnAt(ChunkPos at) const
    {
        if (const auto filled = joiner_.filled_.find({at.x, at.y, at.z}); filled != joiner_.filled_.end())
            return filled->second;
        const auto found = joiner_.drawn_.find({at.x, at.y, at.z});
        return found == joiner_.drawn_.end() ? nullptr : &found->second;
    }

    bool mayHoldJoinable(ChunkPos at)
    {
        if (const Drawn* drawn = drawnAt(at); drawn != nullptr && (drawn->hasJoinable || drawn->written.covers()))
            return drawn->hasJoinable;
        // Only a save's land states its joins. Other generated fences follow their neighbours by themselves.
        const Generator& generator = target_.world.generator();
        return std::ranges::any_of(target_.world.contributions(at),
                                   [](const auto& stored) { return hasJoinable(stored.patch->blocks); }) ||
               (generator.hasLand() && generator.baseSave() && hasJoinable(target_.world.generated(at)));
    }

    const View& viewOf(ChunkPos at)
    {
        if (recent_ != nullptr && recentPlace_ == at)
            return *recent_;
        const auto [entry, isNew] = views_.try_emplace({at.x, at.y, at.z});
        View& view = entry->second;
        if (isNew && target_.world.height().bounds().chunks().contains(at))
            compose(view, at);
        recentPlace_ = at;
        recent_ = &view;
        return view;
    }

    void compose(View& view, ChunkPos at) const
    {
        const Drawn* drawn = drawnAt(at);
        if (drawn != nullptr) {
            view.changed = view.written = drawn->written.written();
            addAll(view.changed, drawn->erased.written());
        }
        const bool showsLand = target_.world.generator().hasLand() && (drawn == nullptr || !drawn->written.covers());
        ChunkBuilder builder(showsLand ? target_.world.generated(at) : Chunk());
        for (WorldVoxels::Contribution stored : target_.world.contributions(at)) {
            if (joiner_.removedPieces_.contains(stored.owner)) {
                addAll(view.changed, stored.patch->written());
                continue;
            }
            if (drawn != nullptr && !drawn->erased.empty()) {
                Patch rest = *stored.patch;
                rest.erase(drawn->erased.written());
                stored.patch = std::make_shared<const Patch>(std::move(rest));
            }
            builder.overlay(view.stored.emplace_back(stored).patch->blocks);
        }
        if (drawn != nullptr)
            builder.overlay(drawn->written.blocks);
        view.blocks = std::move(builder).finish();
    }

    bool has(VoxelBits View::* bits, glm::ivec3 voxel)
    {
        return hasVoxel(viewOf(voxel >> 5).*bits, voxel & (chunkSide - 1));
    }

    /// Returns the new state of the voxel right above the one that is being joined, if it has one.
    std::optional<Block> amendmentAt(glm::ivec3 voxel) const
    {
        const auto& [y, block] = lowestAmended_[pillarOf(voxel)];
        return voxel == voxel_ + glm::ivec3(0, 1, 0) && y == voxel.y ? std::optional(block) : std::nullopt;
    }

    Block blockAt(glm::ivec3 voxel)
    {
        const std::optional<Block> amended = amendmentAt(voxel);
        return amended ? *amended : viewOf(voxel >> 5).blocks.at(voxel & (chunkSide - 1));
    }

    bool rejoins(glm::ivec3 other)
    {
        if (!has(&View::written, voxel_))
            return has(&View::changed, other) || amendmentAt(other);
        if (!edit_.copySize)
            return false;
        // A pasted block keeps its joins, and gains joins with its new neighbours.
        const auto copyAt = [&](glm::ivec3 voxel) { return (voxel - edit_.bounds.min) / *edit_.copySize; };
        return (!has(&View::written, other) || copyAt(other) != copyAt(voxel_)) && JoinTable::joins(blockAt(other));
    }

    /// Returns whether it changed a voxel at the chunk's bottom.
    bool joinChunk(ChunkPos at)
    {
        const View& view = viewOf(at);
        const VoxelBits joinable = view.blocks.where(JoinTable::joins);
        std::unique_lock lock(joiner_.mutex_);
        VoxelBits& amended = joiner_.amended_[{at.x, at.y, at.z}];
        lock.unlock();

        ChunkBuilder builder{Chunk(Block::unwritten())};
        bool changesBottom = false;
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            for (std::uint32_t left = joinable[pillar]; left != 0; left ^= std::bit_floor(left)) {
                const glm::ivec3 local(pillar % chunkSide, std::bit_width(left) - 1, pillar / chunkSide);
                voxel_ = at * chunkSide + local;
                const Block old = view.blocks.at(local);
                const Block block = table_.joined(old, around_);
                if (block == old && !hasVoxel(amended, local))
                    continue;
                builder.fill(pillar, 1U << local.y, block);
                amended[pillar] |= 1U << local.y;
                lowestAmended_[pillar] = {voxel_.y, block};
                changesBottom = changesBottom || local.y == 0;
            }
        if (Patch patch{std::move(builder).finish()}; !patch.empty())
            putAmendments(at, view, std::move(patch));
        return changesBottom;
    }

    /// Changes each block in the layer or piece that stores it, and keeps its attachments.
    void putAmendments(ChunkPos at, const View& view, Patch rest) const
    {
        const auto put = [&](const Patch& source, ChunkOwner owner) {
            Patch part = rest.only(source.written());
            if (part.empty())
                return;
            part.attachments = source.only(part.written()).attachments;
            rest.erase(part.written());
            target_.put(at, {.patch = std::move(part), .amends = owner});
        };
        if (const Drawn* drawn = drawnAt(at))
            put(drawn->written, Stamp::defaultOwner);
        for (const auto& [owner, patch] : view.stored | std::views::reverse)
            put(*patch, owner);
        if (!rest.empty())
            put(target_.world.patch(at), Stamp::defaultOwner);
    }

    Joiner& joiner_;
    const Edit& edit_;
    const EditTarget& target_;
    JoinTable table_;
    JoinSurroundings around_;
    boost::unordered_node_map<Key, View> views_;
    const View* recent_ = nullptr;
    ChunkPos recentPlace_{};
    glm::ivec3 voxel_{};
    /// Holds each pillar's lowest amended block, with its y.
    std::vector<std::pair<int, Block>> lowestAmended_{chunkArea, {HeightRange::lowest - 1, Block()}};
};

void Joiner::draw(const Edit& edit, const EditTarget& target)
{
    const BlockLooks& looks = target.world.generator().looks();
    EditTarget recording = target;
    recording.put = [&](ChunkPos at, const Stamp& stamp) {
        target.put(at, stamp);
        if (!stamp.amends)
            record(at, stamp, looks);
    };
    recording.removePiece = [&](const Piece& piece) {
        target.removePiece(piece);
        recordRemoval(piece, target.world);
    };
    edit.draw(recording);
    touchAroundFilled();
    dropPlainColumns(target.world);

    std::vector<std::pair<ColumnPos, std::set<int>>> columns(std::from_range, std::exchange(touched_, {}));
    const Box world = target.world.height().bounds().chunks();
    valueOrThrow(parallelFor(
        columns.size(), target.job.executor,
        [&](std::size_t number) {
            const ColumnPos position = columns[number].first;
            std::set<int>& heights = columns[number].second;
            std::erase_if(heights, [&](int y) { return !world.contains(ChunkPos(position.x, y, position.z)); });
            Pass(*this, edit, target).run(position, std::move(heights));
        },
        [&](double) { target.job.report(1); }));
}

void Joiner::record(ChunkPos at, const Stamp& stamp, const BlockLooks& looks)
{
    const bool isJoinable = !stamp.erases && hasJoinable(stamp.patch.blocks);
    const Patch kept = isJoinable ? stamp.patch : simplifiedForJoining(stamp.patch, looks);
    const Key key(at.x, at.y, at.z);
    if (!isJoinable && !stamp.erases && kept.covers()) {
        const auto digest = kept.blocks.digest();
        const std::scoped_lock lock(mutex_);
        if (!drawn_.contains(key)) {
            filled_[key] = &fillings_.try_emplace(digest, kept).first->second;
            newlyFilled_.push_back(at);
            return;
        }
    }
    const VoxelBits voxels = stamp.patch.written();
    const std::scoped_lock lock(mutex_);
    Drawn& drawn = drawn_[key];
    if (const auto filled = filled_.find(key); filled != filled_.end()) {
        drawn = *filled->second;
        filled_.erase(filled);
    }
    if (stamp.erases)
        drawn.written.erase(voxels);
    (stamp.erases ? drawn.erased : drawn.written).overlay(kept);
    drawn.hasJoinable = drawn.hasJoinable || isJoinable;
    if (isJoinable)
        joinableColumns_.insert({at.x, at.z});
    touch(at, voxels);
}

void Joiner::recordRemoval(const Piece& piece, WorldVoxels& world)
{
    removedPieces_.insert(piece.id);
    forEachIn(piece.box.movedBy({0, world.generator().riseOf(piece), 0}).grownBy(1).chunks(),
              [this](ChunkPos at) { touched_[{at.x, at.z}].insert(at.y); });
}

void Joiner::dropPlainColumns(WorldVoxels& world)
{
    if (world.generator().baseSave())
        return;
    const auto follows = [](ColumnPos one, ColumnPos next) { return next.x == one.x && next.z == one.z + 1; };
    std::set<ColumnPos> edited;
    for (const auto run : touched_ | std::views::keys | std::views::chunk_by(follows))
        edited.merge(valueOrThrow(world.reader().editedColumns(run.front(), run.back())));
    std::erase_if(touched_, [&](const auto& entry) {
        return !edited.contains(entry.first) && !joinableColumns_.contains(entry.first);
    });
}

void Joiner::touchAroundFilled()
{
    for (const ChunkPos at : std::exchange(newlyFilled_, {}))
        forEachIn(Box{at, at}.grownBy(1), [this](ChunkPos other) {
            if (!filled_.contains({other.x, other.y, other.z}))
                touched_[{other.x, other.z}].insert(other.y);
        });
}

void Joiner::touch(ChunkPos at, const VoxelBits& voxels)
{
    if (const std::optional<Box> box = boundsOf(voxels)) {
        const Box chunks = box->movedBy(at * chunkSide).grownBy(1).chunks();
        for (int z = chunks.min.z; z <= chunks.max.z; ++z)
            for (int x = chunks.min.x; x <= chunks.max.x; ++x)
                touched_[{x, z}].insert_range(std::views::iota(chunks.min.y, chunks.max.y + 1));
    }
}

} // namespace terrane
