#pragma once

#include "edit/joiner.hpp"

namespace terrane {

/// Writes edits into a draft. Each sees the stored world, so a brush drag never builds on its own output. The writer is
/// valid until the world changes.
class DraftWriter {
public:
    /// This allows a drag of about 30 km with the largest brush.
    static constexpr std::size_t maxChunks = 100'000;

    DraftWriter(World& world, std::shared_ptr<const Generator> generator)
        : world_(world), generator_(std::move(generator)), voxels_(*generator_, world.reader())
    {
    }

    const Draft& draft() const { return draft_; }
    /// `add` and `clear` return the columns that changed. A failed edit may be partly drawn.
    Result<std::vector<ColumnPos>> add(const Edit& edit, std::string_view layerName, const JobControl& job);
    std::vector<ColumnPos> clear();
    /// Stores the draft as one step, under the last edit's label. If the edits build one thing, no piece's box tears
    /// it.
    Result<Change> commit(const JobControl& job) const;

private:
    /// Returns the edits as one, if they are to stay whole and a piece's box may have torn them in the draft.
    std::optional<Edit> asOneEdit() const;
    World& world_;
    std::shared_ptr<const Generator> generator_;
    WorldVoxels voxels_;
    Draft draft_;
    std::unique_ptr<Joiner> joiner_ = std::make_unique<Joiner>();
    std::vector<Edit> edits_;
    LayerId layer_ = 0;
};

} // namespace terrane
