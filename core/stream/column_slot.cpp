#include "stream/column_slot.hpp"

#include <algorithm>

namespace terrane {

ChunkSet ChunkSet::range(int firstY, int lastY)
{
    ChunkSet chunks;
    for (int chunkY = std::max(firstY, lowest); chunkY <= std::min(lastY, highest); ++chunkY)
        chunks.set(chunkY, true);
    return chunks;
}

bool ColumnSlot::enterView()
{
    if (std::exchange(isInView_, true))
        return false;
    stale_ = ChunkSet::all();
    return true;
}

void ColumnSlot::leaveView()
{
    isInView_ = isUrgent_ = false;
}

void ColumnSlot::reloadEdits(bool urgent)
{
    needsLoad_ = true;
    isUrgent_ = urgent;
}

void ColumnSlot::reloadLand(bool urgent)
{
    cancelLoad();
    hasCurrentLand_ = false;
    reloadEdits(urgent);
}

void ColumnSlot::invalidateMeshes(const ChunkSet& chunks, bool urgent)
{
    if (!isInView_)
        return;
    stale_.add(chunks);
    isUrgent_ = isUrgent_ || urgent;
}

std::stop_token ColumnSlot::beginLoad()
{
    precondition(canLoad());
    needsLoad_ = isUrgent_ = false;
    isLoading_ = true;
    return load_.get_token();
}

void ColumnSlot::finishLoad(ColumnContent& content, bool wasUrgent)
{
    isLoading_ = hasFailed_ = false;
    hasCurrentLand_ = true;
    readError_.reset();
    std::swap(content_, content);
    // Storing a draft changes no voxel on screen, but the draft's own meshes may still be waiting.
    isUrgent_ = isUrgent_ || (wasUrgent && isComplete_ && stale_.any());
}

void ColumnSlot::failLoad(std::optional<Error> readError)
{
    isLoading_ = false;
    hasFailed_ = true;
    readError_ = std::move(readError);
}

ChunkSet ColumnSlot::beginMesh()
{
    precondition(canMesh());
    isMeshing_ = true;
    isUrgent_ = false;
    return std::exchange(stale_, {});
}

bool ColumnSlot::finishMesh()
{
    isMeshing_ = false;
    if (stale_.any())
        return false;
    isOutdated_ = false;
    return isInView_ && !std::exchange(isComplete_, true);
}

bool ColumnSlot::acceptMesh(int chunkY, bool isEmpty, bool wasUrgent)
{
    // A brush drag keeps its chunks stale all along, so an edit's meshes are shown even if newer ones are due.
    if (!isInView_ || (stale_.has(chunkY) && !wasUrgent) || (isEmpty && !shown_.has(chunkY)))
        return false;
    shown_.set(chunkY, !isEmpty);
    return true;
}

bool ColumnSlot::withdraw()
{
    isOutdated_ = false;
    return std::exchange(isComplete_, false);
}

} // namespace terrane
