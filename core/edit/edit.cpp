#include "edit/edit.hpp"

#include "edit/anchors.hpp"
#include "edit/joiner.hpp"
#include "edit/layers.hpp"
#include "edit/stamp_router.hpp"
#include "world/chunk_codec.hpp"

#include <algorithm>
#include <atomic>
#include <glm/gtc/type_precision.hpp>

namespace terrane {
namespace {

/// Applies stamps to an action's chunks. It is thread-safe.
class StampWriter {
public:
    explicit StampWriter(Action& action) : action_(action) {}

    void put(ChunkOwner owner, ChunkPos at, const Stamp& stamp)
    {
        constexpr std::size_t maxCached = 4096;
        // An erasing stamp mostly meets nothing, so it is hashed only once it has.
        Digest digest = stamp.erases ? Digest() : stamp.patch.blocks.digest();
        std::unique_lock lock(mutex_);
        const std::optional<BlobId> before =
            !stamp.erases && stamp.patch.covers() ? std::nullopt : action_.chunkBlob(owner, at);
        if (stamp.erases && !before)
            return;
        if (stamp.erases)
            digest = stamp.patch.blocks.digest();
        const Key key{before, stamp.erases, digest, stamp.patch.dataVersion};
        std::optional<BlobId> after;
        if (const auto known = results_.find(key); known != results_.end() && stamp.patch.attachments.empty()) {
            after = known->second;
        } else {
            Patch patch = action_.load(before);
            lock.unlock();
            stamp.applyTo(patch);
            const std::vector<std::byte> encoded = patch.empty() ? std::vector<std::byte>() : encodePatch(patch);
            lock.lock();
            if (!encoded.empty())
                after = action_.saveEncoded(encoded);
            if (results_.size() >= maxCached)
                results_.clear();
            if (stamp.patch.attachments.empty())
                results_.emplace(key, after);
        }
        if (!stamp.erases || after != before)
            action_.setChunkBlob(owner, at, after);
    }

private:
    using Digest = std::pair<std::uint64_t, std::uint64_t>;
    using Key = std::tuple<std::optional<BlobId>, bool, Digest, int>;

    Action& action_;

    std::mutex mutex_;
    /// Most chunks of a large box start and end the same, so each distinct result is computed once.
    std::map<Key, std::optional<BlobId>> results_;
};

} // namespace

void forEachChunk(const Box& box, HeightRange height, const JobControl& job, const std::function<void(ChunkPos)>& visit)
{
    constexpr std::int64_t stripWidth = 64;
    const Box inside = box.clippedTo(height.bounds());
    if (inside.empty())
        return;
    const Box chunks = inside.chunks();
    const glm::i64vec3 size(chunks.size());
    const auto visitColumn = [&](std::size_t number) {
        const std::lldiv_t strip = std::lldiv(static_cast<std::int64_t>(number), stripWidth * size.x);
        const std::lldiv_t place =
            std::lldiv(strip.rem, std::min<std::int64_t>(stripWidth, size.z - strip.quot * stripWidth));
        for (int y = chunks.min.y; y <= chunks.max.y; ++y)
            visit({chunks.min.x + place.quot, y, chunks.min.z + strip.quot * stripWidth + place.rem});
    };
    valueOrThrow(parallelFor(static_cast<std::size_t>(size.x * size.z), job.executor, visitColumn,
                             [&](double done) { job.report(done); }));
}

std::string placeText(glm::ivec3 voxel)
{
    return std::format("{}, {}, {}", voxel.x, voxel.y, voxel.z);
}

std::string sizeText(const Box& box)
{
    return std::format("{} × {} × {}", box.size().x, box.size().y, box.size().z);
}

void Edit::describeIn(Action& action) const
{
    action.describe(subject, placeText(place.value_or(bounds.min + (bounds.max - bounds.min) / 2)));
}

Result<> checkSize(const Edit& edit, HeightRange height)
{
    const Box inside = edit.bounds.clippedTo(height.bounds());
    if (const std::int64_t chunks = inside.empty() ? 0 : inside.chunks().volume(); chunks > maxChunksInEdit)
        return failure(ErrorCode::TooLarge,
                       "this reaches across {} chunks of 32 x 32 x 32, and one edit may touch {}; do it in parts",
                       chunks, maxChunksInEdit);
    return {};
}

std::int64_t drawEdit(Action& action, const EditContext& context, const Edit& edit, LayerId layer)
{
    valueOrThrow(checkSize(edit, action.recipe().height));
    std::optional<Piece> newPiece;
    if (edit.anchoring)
        newPiece = pieceFor(edit.bounds, *edit.anchoring, context.generator, action.newPieceId(), layer);
    StampWriter writer(action);
    StampRouter router(context.generator, action.layers(), layer, std::bind_front(&StampWriter::put, &writer),
                       newPiece);
    if (const auto receiver =
            edit.staysWhole && !newPiece ? keepWhole(action, context.generator, edit.bounds, layer) : std::nullopt)
        router.sendAllTo(*receiver);
    WorldVoxels world(context.generator, context.world.reader(), context.job.stop, context.tiles);
    world.setLayer(layer);
    std::atomic<std::int64_t> voxels = 0;
    edit.draw({world, context.job,
               [&](ChunkPos at, const Stamp& stamp) {
                   router.route(at, stamp);
                   if (!stamp.amends)
                       voxels += countVoxels(stamp.patch.written());
               },
               std::bind_front(&StampRouter::removePiece, &router), layer});
    if (newPiece && voxels > 0)
        anchorToGround(action, context.generator, {*newPiece});
    return voxels;
}

Result<Change> applyEdit(const EditContext& context, const Edit& edit, std::string_view layerName)
{
    std::int64_t voxels = 0;
    const auto write = [&](Action& action) {
        edit.describeIn(action);
        Edit joined = edit;
        joined.draw = [&edit](const EditTarget& target) { Joiner().draw(edit, target); };
        voxels = drawEdit(action, context, joined, valueOrThrow(layerToWrite(action.layers(), layerName)));
    };
    return context.world.perform(edit.label, write).transform([&](Change&& change) {
        change.voxels = voxels;
        return std::move(change);
    });
}

} // namespace terrane
