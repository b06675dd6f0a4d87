#include "session/preview_state.hpp"

namespace terrane {

void PreviewState::showEdit(Edit edit, std::string layer)
{
    if (std::holds_alternative<Drag>(pending_))
        return;
    pending_ = EditPreview{std::move(edit), std::move(layer)};
    drawDraft(false);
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

std::shared_ptr<const Generator> PreviewState::shownGenerator()
{
    const std::shared_ptr<const Generator>& own = generators_.status().generator;
    const auto& landscape = otherLandscape_ ? otherLandscape_ : generators_.landscape();
    if (!otherGenerator_ || otherGenerator_->sharesInstanceWith(*own))
        return own->withLandscape(landscape);
    return otherGenerator_ = otherGenerator_->withLandscape(landscape);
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
