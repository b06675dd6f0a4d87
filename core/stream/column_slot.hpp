#pragma once

#include "base/parallel.hpp"
#include "world/compose.hpp"

#include <bitset>

namespace terrane {

/// One bit for each chunk that a column could have.
class ChunkSet {
public:
    static ChunkSet range(int firstY, int lastY);
    static ChunkSet all() { return range(lowest, highest); }

    void set(int chunkY, bool value) { bits_[chunkY - lowest] = value; }
    bool has(int chunkY) const { return bits_[chunkY - lowest]; }
    bool any() const { return bits_.any(); }
    void add(const ChunkSet& other) { bits_ |= other.bits_; }

    void forEach(const auto& visit) const
    {
        for (int chunkY = lowest; chunkY <= highest; ++chunkY)
            if (has(chunkY))
                visit(chunkY);
    }

private:
    static constexpr int lowest = chunkOf(HeightRange::lowest);
    static constexpr int highest = chunkOf(HeightRange::highest);

    std::bitset<HeightRange::maxChunks> bits_;
};

struct ColumnContent {
    /// The land with the stored edits. Tools aim at this.
    ComposedColumn stored;
    /// The same with the draft. This is meshed.
    ComposedColumn drafted;
};

/// The state of one column near the camera: it is loaded, then meshed, and then complete on screen.
class ColumnSlot {
public:
    explicit ColumnSlot(ColumnPos at) : position(at) {}

    const ColumnPos position;

    /// It is empty until the first load. Afterwards the old content stays until its replacement is ready.
    const ColumnContent& content() const { return content_; }
    /// Whether the content's land is the present generator's, so that a load need only read edits.
    bool hasCurrentLand() const { return hasCurrentLand_; }
    /// Whether the user is waiting for an edit to show here.
    bool isUrgent() const { return isUrgent_; }
    /// The ring of columns outside the view is loaded only to light and mesh those inside.
    bool isInView() const { return isInView_; }
    /// Whether an earlier generator's meshes are on screen.
    bool isOutdated() const { return isOutdated_; }
    bool isLoaded() const { return !needsLoad_ && !isLoading_ && !hasFailed_; }
    bool canLoad() const { return needsLoad_ && !isLoading_; }
    /// The column's neighbours must be loaded too.
    bool canMesh() const { return isInView_ && !isMeshing_ && isLoaded() && stale_.any(); }
    bool hasWorkToCome() const { return needsLoad_ || isLoading_ || isMeshing_ || (isInView_ && stale_.any()); }
    const std::optional<Error>& readError() const { return readError_; }

    /// Returns false if it was in view already.
    bool enterView();
    void leaveView();
    void reloadEdits(bool urgent);
    /// Asks for a load, and leaves its urgency as it is.
    void requestLoad() { needsLoad_ = true; }
    /// Cancels a running load, and asks for one that generates the land again.
    void reloadLand(bool urgent);
    void cancelLoad() { supersede(load_); }
    void invalidateMeshes(const ChunkSet& chunks, bool urgent);
    void markOutdated() { isOutdated_ = isOutdated_ || isComplete_; }

    /// Clears the urgent flag, which the job inherits, and returns the token that says when the load is no longer
    /// wanted.
    std::stop_token beginLoad();
    /// Swaps in the new content, so that the caller can free the old outside its lock.
    void finishLoad(ColumnContent& content, bool wasUrgent);
    void failLoad(std::optional<Error> readError);
    void abandonLoad() { isLoading_ = false; }

    /// Clears the urgent flag, which the job inherits, and returns the chunks to mesh.
    ChunkSet beginMesh();
    /// Returns true if that has completed the column, which now takes over from the far view.
    bool finishMesh();
    /// Decides whether a finished mesh goes to the screen, and records what is there.
    bool acceptMesh(int chunkY, bool isEmpty, bool wasUrgent);
    /// Hands the column's place back to the far view. Returns false if the far view had it already.
    bool withdraw();
    /// Returns the chunks that have meshes on screen, which the caller removes.
    ChunkSet takeShownChunks() { return std::exchange(shown_, {}); }

private:
    ColumnContent content_;
    std::stop_source load_;
    std::optional<Error> readError_;
    ChunkSet stale_, shown_;
    bool needsLoad_ = true, isLoading_ = false, hasFailed_ = false, hasCurrentLand_ = false;
    bool isMeshing_ = false, isComplete_ = false, isOutdated_ = false;
    bool isInView_ = false, isUrgent_ = false;
};

} // namespace terrane
