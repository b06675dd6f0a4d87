// The session's edits, and those that it shows before they are stored.

#include "stream/session.hpp"

namespace terrane {

void Session::apply(Edit edit, std::string layer)
{
    ++sketches_;
    post([this] { sketch_.reset(); }); // it stays on screen until the edit takes its place
    std::string label = edit.label;
    submit([edit = std::move(edit),
            layer = std::move(layer)](const EditContext& context) { return applyEdit(context, edit, layer); },
           std::move(label));
}

void Session::sketch(Edit edit, std::string layer)
{
    post([this, sketched = std::pair(std::move(edit), std::move(layer)), number = ++sketches_] {
        if (number != sketches_ || stroke_ != Stroke::None)
            return;
        sketch_ = sketched;
        showSketch(false);
    });
}

void Session::extendStroke(Edit edit, std::string layer)
{
    post([this, edit = std::move(edit), layer = std::move(layer), stop = strokeDiscard_.get_token()] {
        if (stroke_ == Stroke::Failed || stop.stop_requested())
            return;
        if (stroke_ == Stroke::None) {
            sketch_.reset();
            showSketch();
            stroke_ = Stroke::UnderWay;
        }
        const auto columns = draftWriter().add(edit, layer, {threads_, {}, stop});
        if (columns) {
            streamer_->setDraft(draftWriter().draft(), *columns);
            return;
        }
        if (!stop.stop_requested())
            listener_.failed(columns.error());
        stroke_ = Stroke::Failed;
        showSketch();
    });
}

void Session::endStroke()
{
    strokeDiscard_ = {};
    submit([](const EditContext& context) { return context.world.unchanged(); });
}

void Session::discardDraft()
{
    std::exchange(strokeDiscard_, {}).request_stop();
    ++sketches_;
    post([this] {
        stroke_ = Stroke::None;
        sketch_.reset();
        dropLandSketch();
        showSketch();
    });
}

void Session::sketchLand(Reshaping reshaping)
{
    post([this, reshaping = std::move(reshaping), number = ++sketches_] {
        if (number != sketches_)
            return;
        // If it fails, the user hears so on applying it.
        landSketch_ = attempt([&] { return reshaping({world_, *workingGenerator(), {threads_}}); }).value_or(nullptr);
        publish(snapshot());
    });
}

void Session::dropLandSketch()
{
    if (std::exchange(landSketch_, nullptr))
        publish(snapshot());
}

DraftWriter& Session::draftWriter()
{
    return draftWriter_ ? *draftWriter_ : draftWriter_.emplace(world_, workingGenerator());
}

void Session::storeStroke()
{
    if (std::exchange(stroke_, Stroke::None) == Stroke::UnderWay)
        run([this](const EditContext& context) { return draftWriter().commit(context.job); }, "Stroke");
}

void Session::showSketch(bool worldChanged)
{
    constexpr std::int64_t maxChunks = 4096;
    std::vector<ColumnPos> columns = draftWriter_ ? draftWriter_->clear() : std::vector<ColumnPos>();
    if (worldChanged)
        draftWriter_.reset();
    if (sketch_ &&
        sketch_->first.bounds.clippedTo(snapshot_.state.recipe.height.bounds()).chunks().volume() <= maxChunks) {
        const auto& [edit, layer] = *sketch_;
        // If it fails, the user hears so on applying it.
        if (const auto added = draftWriter().add(edit, layer, {threads_}))
            columns.append_range(*added);
        else
            draftWriter().clear();
    }
    if (!columns.empty())
        streamer_->setDraft(draftWriter_ ? draftWriter_->draft() : Draft(), columns);
}

} // namespace terrane
