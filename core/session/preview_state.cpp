#include "session/preview_state.hpp"

#include "edit/anchors.hpp"

namespace terrane {
namespace {

std::optional<Piece> paddedPieceOf(const Edit& edit, const Generator& generator)
{
    const Anchoring anchoring = edit.anchoring.value_or(Anchoring());
    if (!anchoring.pad)
        return std::nullopt;
    constexpr PieceId unusedId{std::numeric_limits<std::int32_t>::max()};
    return attempt([&, level = *anchoring.pad] {
               Piece piece = pieceFor(edit.bounds, anchoring, generator, unusedId, 0);
               piece.ground = generator.groundUnder(piece).value_or(level);
               return std::optional(piece);
           })
        .value_or(std::nullopt);
}

} // namespace

bool PreviewState::showEdit(Edit edit, std::string layer)
{
    if (std::holds_alternative<Drag>(pending_))
        return false;
    const std::optional<Piece> before = paddedPiece();
    const std::optional<Piece> padded = paddedPieceOf(edit, *generators_.status().generator);
    pending_ = EditPreview{std::move(edit), std::move(layer), padded};
    drawDraft(false);
    return padded != before;
}

std::optional<Piece> PreviewState::paddedPiece() const
{
    const EditPreview* preview = std::get_if<EditPreview>(&pending_);
    return preview ? preview->padded : std::nullopt;
}

void PreviewState::endEditPreview()
{
    if (std::holds_alternative<EditPreview>(pending_))
        discardPending();
}

Result<> PreviewState::extendDrag(const Edit& edit, std::string_view layer, const std::stop_token& stop)
{
    if (!std::holds_alternative<Drag>(pending_)) {
        pending_ = Drag();
        drawDraft(true);
    }
    bool& hasFailed = std::get<Drag>(pending_).hasFailed;
    if (hasFailed)
        return {};
    const auto columns = draftWriter().add(edit, layer, {executor_, {}, stop});
    if (!columns) {
        hasFailed = true;
        drawDraft(true);
        return std::unexpected(columns.error());
    }
    streamer_.setDraft(draftWriter().draft(), *columns);
    return {};
}

bool PreviewState::endDrag()
{
    const Drag* drag = std::get_if<Drag>(&pending_);
    const bool hasDraft = drag != nullptr && !drag->hasFailed;
    if (drag)
        discardPending();
    return hasDraft;
}

void PreviewState::redraw()
{
    if (!std::holds_alternative<Drag>(pending_))
        drawDraft(true);
}

void PreviewState::showHighlight(std::optional<Highlight> highlight)
{
    highlight_ = std::move(highlight);
    plain_ = highlighted_ = nullptr;
}

std::shared_ptr<const Generator> PreviewState::shownGenerator()
{
    const std::shared_ptr<const Generator>& own = generators_.status().generator;
    std::shared_ptr<const Landscape> landscape = otherLandscape_ ? otherLandscape_ : generators_.landscape();
    if (const std::optional<Piece> piece = paddedPiece()) {
        std::vector pieces(std::from_range, landscape->pieces()->all());
        pieces.push_back(*piece);
        landscape = landscape->withPieces(std::move(pieces));
    }
    if (const std::optional<Highlight> highlight = highlight_) {
        if (std::exchange(plain_, landscape) != landscape)
            highlighted_ = attempt([&] { return withHighlight(*landscape, *highlight); }).value_or(landscape);
        landscape = highlighted_;
    }
    const Generator& wanted = !otherGenerator_ || otherGenerator_->sharesInstanceWith(*own) ? *own : *otherGenerator_;
    const bool isCurrent = shown_ && shown_->sharesInstanceWith(wanted) && &wanted.landscape() != landscape.get();
    return shown_ = (isCurrent ? *shown_ : wanted).withLandscape(landscape);
}

DraftWriter& PreviewState::draftWriter()
{
    return draftWriter_ ? *draftWriter_ : draftWriter_.emplace(world_, generators_.forWork());
}

void PreviewState::drawDraft(bool worldHasChanged)
{
    constexpr std::int64_t maxChunks = 4096;
    std::vector<ColumnPos> columns = draftWriter_ ? draftWriter_->clear() : std::vector<ColumnPos>();
    if (worldHasChanged)
        draftWriter_.reset();
    if (const EditPreview* preview = std::get_if<EditPreview>(&pending_);
        preview != nullptr &&
        preview->edit.bounds.clippedTo(world_.state().recipe.height.bounds()).chunks().volume() <= maxChunks) {
        if (const auto added = draftWriter().add(preview->edit, preview->layer, {executor_}))
            columns.append_range(*added);
        else
            draftWriter().clear();
    }
    if (!columns.empty())
        streamer_.setDraft(draftWriter_ ? draftWriter_->draft() : Draft(), columns);
}

} // namespace terrane
