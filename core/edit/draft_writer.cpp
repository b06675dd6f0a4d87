#include "edit/draft_writer.hpp"

#include "edit/anchors.hpp"
#include "edit/layers.hpp"
#include "edit/stamp_router.hpp"

#include <set>

namespace terrane {

Result<std::vector<ColumnPos>> DraftWriter::add(const Edit& edit, std::string_view layerName, const JobControl& job)
{
    return attempt([&] {
        valueOrThrow(checkSize(edit, voxels_.height()));
        const Layers& layers = world_.state().layers;
        const LayerId chosen = valueOrThrow(layerToWrite(layers, layerName));
        std::mutex mutex;
        std::set<ColumnPos> columns;
        const auto put = [&](ChunkOwner owner, ChunkPos at, const Stamp& stamp) {
            const Draft::Place place{{at.x, at.z}, at.y, owner};
            std::unique_lock lock(mutex);
            const auto drafted = draft_.chunks.find(place);
            const auto earlier = drafted == draft_.chunks.end() ? nullptr : drafted->second.patch;
            lock.unlock();
            Patch patch = earlier ? *earlier : valueOrThrow(world_.reader().patch(owner, at));
            if (stamp.erases && patch.empty())
                return;
            stamp.applyTo(patch);
            lock.lock();
            if (draft_.chunks.size() >= maxChunks)
                throwError(ErrorCode::TooLarge, "one stroke may touch {} chunks of 32 x 32 x 32; do it in parts",
                           maxChunks);
            draft_.chunks[place] = {world_.newDraftBlobId(), std::make_shared<const Patch>(std::move(patch))};
            columns.insert(place.column);
        };
        StampRouter router(*generator_, layers, chosen, put);
        edits_.push_back(edit);
        layer_ = chosen;
        voxels_.setLayer(chosen);
        joiner_->draw(edit, {voxels_, job, std::bind_front(&StampRouter::route, &router),
                             std::bind_front(&StampRouter::removePiece, &router), chosen});
        return std::vector(std::from_range, columns);
    });
}

std::vector<ColumnPos> DraftWriter::clear()
{
    std::vector<ColumnPos> columns;
    for (const Draft::Place& place : draft_.chunks | std::views::keys)
        if (columns.empty() || columns.back() != place.column)
            columns.push_back(place.column);
    draft_.chunks.clear();
    edits_.clear();
    joiner_ = std::make_unique<Joiner>();
    return columns;
}

std::optional<Edit> DraftWriter::asOneEdit() const
{
    if (edits_.empty() || !std::ranges::all_of(edits_, &Edit::staysWhole))
        return std::nullopt;
    Box bounds = edits_.front().bounds;
    for (const Edit& edit : edits_)
        bounds = bounds.joinedWith(edit.bounds);
    // A drag that only goes around a piece is not torn by it.
    const auto touches = [&](const Edit& edit) { return !piecesTouching(*generator_, edit.bounds, layer_).empty(); };
    if (std::ranges::none_of(edits_, touches))
        return std::nullopt;
    const auto draw = [this](const EditTarget& target) {
        Joiner joiner;
        for (const auto [index, edit] : edits_ | std::views::enumerate)
            joiner.draw(edit, target.stage(static_cast<int>(index), static_cast<int>(edits_.size())));
    };
    Edit whole = Edit{{}, bounds, draw}.whole();
    return checkSize(whole, voxels_.height()) ? std::optional(std::move(whole)) : std::nullopt;
}

Result<Change> DraftWriter::commit(const JobControl& job) const
{
    return world_.perform(edits_.empty() ? "" : edits_.back().label, [&](Action& action) {
        if (!edits_.empty())
            edits_.front().describeIn(action);
        if (const std::optional<Edit> whole = asOneEdit()) {
            drawEdit(action, {world_, *generator_, job}, *whole, layer_);
            return;
        }
        double done = 0;
        for (const auto& [place, content] : draft_.chunks) {
            if (const auto blob = action.save(*content.patch); blob != action.chunkBlob(place.owner, place.chunk()))
                action.setChunkBlob(place.owner, place.chunk(), blob);
            job.report(++done / static_cast<double>(draft_.chunks.size()));
        }
    });
}

} // namespace terrane
