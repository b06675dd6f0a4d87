#include "edit/draft_writer.hpp"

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
        label_ = edit.label;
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
    joiner_ = std::make_unique<Joiner>();
    return columns;
}

Result<Change> DraftWriter::commit(const JobControl& job) const
{
    return world_.perform(label_, [&](Action& action) {
        double done = 0;
        for (const auto& [place, content] : draft_.chunks) {
            if (const auto blob = action.save(*content.patch); blob != action.chunkBlob(place.owner, place.chunk()))
                action.setChunkBlob(place.owner, place.chunk(), blob);
            job.report(++done / static_cast<double>(draft_.chunks.size()));
        }
    });
}

} // namespace terrane
