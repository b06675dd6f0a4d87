#pragma once

#include "edit/draft_writer.hpp"
#include "landscape/highlight.hpp"
#include "session/generator_controller.hpp"
#include "stream/streamer.hpp"

#include <variant>

namespace terrane {

/// What is on screen but not stored: a pending edit or drag, another landscape, and another generator. It
/// is used on the write queue. A preview that fails shows nothing, since the user hears why on applying it.
class PreviewState {
public:
    PreviewState(World& world, const GeneratorController& generators, Streamer& streamer, Executor executor)
        : world_(world), generators_(generators), streamer_(streamer), executor_(std::move(executor))
    {
    }

    /// Shows an edit, unless a drag is under way or the edit is too large to show quickly. Returns true if its pad has
    /// changed the generator to show.
    bool showEdit(Edit edit, std::string layer);
    /// Ends an edit's preview, but leaves it on screen until `redraw`, so that the real edit replaces it with no gap.
    void endEditPreview();
    /// Adds to the drag. After a failure, the rest of the drag is ignored.
    Result<> extendDrag(const Edit& edit, std::string_view layer, const std::stop_token& stop);
    /// Ends the drag, and returns whether it has left something for `storeDraft`. That stays on screen until `redraw`.
    bool endDrag();
    Result<Change> storeDraft(const JobControl& job) { return draftWriter().commit(job); }
    /// Null means the world's own landscape.
    void showLandscape(std::shared_ptr<const Landscape> landscape) { otherLandscape_ = std::move(landscape); }
    /// Colours the ground where a mask holds, until nothing is given. A mask with a mistake colours none.
    void showHighlight(std::optional<Highlight> highlight);
    void discardPending() { pending_ = {}; }
    /// Draws the previewed edit anew on the world as it is now, or clears the draft. A drag is left alone.
    void redraw();

    /// Null means the world's own generator.
    void showGenerator(std::shared_ptr<const Generator> generator) { otherGenerator_ = std::move(generator); }
    /// Returns the generator to show, under the landscape to show.
    std::shared_ptr<const Generator> shownGenerator();

private:
    struct EditPreview {
        Edit edit;
        std::string layer;
        /// This is the piece that the edit would become, if that has a pad.
        std::optional<Piece> padded;
    };
    struct Drag {
        bool hasFailed = false;
    };
    DraftWriter& draftWriter();
    void drawDraft(bool worldHasChanged);
    std::optional<Piece> paddedPiece() const;

    World& world_;
    const GeneratorController& generators_;
    Streamer& streamer_;
    const Executor executor_;
    std::variant<std::monostate, EditPreview, Drag> pending_;
    std::optional<DraftWriter> draftWriter_;
    std::shared_ptr<const Landscape> otherLandscape_;
    std::shared_ptr<const Generator> otherGenerator_;
    std::optional<Highlight> highlight_;
    /// These are the last landscape that was highlighted, and the result.
    std::shared_ptr<const Landscape> plain_, highlighted_;
    /// It is kept so that the same state gives the same generator.
    std::shared_ptr<const Generator> shown_;
};

} // namespace terrane
