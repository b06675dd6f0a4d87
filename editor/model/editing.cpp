#include "model/editing.hpp"

#include "edit/layers.hpp"
#include "import/model.hpp"
#include "model/qt_text.hpp"
#include "tools/selection_commands.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPointer>

namespace terrane {
namespace {

constexpr const char* clipType = "application/x-terrane-clip";

} // namespace

Editing::Editing(Document& document, QObject* parent) : QObject(parent), document_(document)
{
    connect(&document, &Document::aboutToClose, this, [this] {
        placing_.cancel();
        toolbox_.reset();
    });
    connect(&document, &Document::opened, this, [this] {
        // Queued, since the view points while it paints.
        const auto failed = [this](const Error& error) {
            QMetaObject::invokeMethod(this, [this, error] { Q_EMIT document_.failed(error); }, Qt::QueuedConnection);
        };
        toolbox_ = std::make_shared<Toolbox>(
            ToolContext{*document_.session(), options_, document_.snapshot().state.recipe.height}, failed);
        layer_ = newestLayer_ = 0;
        lastOfKind_ = {};
        followDocument();
    });
    connect(&document, &Document::changed, this, &Editing::followDocument);
    // After a move that was refused, the selection goes back to the blocks.
    connect(&document, &Document::failed, this, [this] {
        if (toolbox_ && toolbox_->context().pendingMove)
            change([](ToolContext& context) {
                if (const auto move = std::exchange(context.pendingMove, {});
                    move && context.selection == move->second)
                    context.selection = move->first;
            });
    });
}

void Editing::followDocument()
{
    const WorldState& state = document_.snapshot().state;
    const LayerId newest = std::ranges::max(state.layers, {}, &Layer::id).id;
    if (const LayerId before = std::exchange(newestLayer_, newest); before != 0 && newest > before)
        layer_ = newest;
    const auto find = [&](LayerId id) { return std::ranges::find(state.layers, id, &Layer::id); };
    if (const auto chosen = find(layer_); chosen != state.layers.end())
        lastOfKind_[std::to_underlying(chosen->kind)] = layer_;
    const auto nameOfLast = [&](Layer::Kind kind) {
        LayerId& last = lastOfKind_[std::to_underlying(kind)];
        if (find(last) == state.layers.end() || find(last)->kind != kind)
            last = layerToWrite(state.layers, {}, kind).value_or(0);
        return last == 0 ? std::string() : find(last)->name;
    };
    const std::string voxels = nameOfLast(Layer::Kind::Voxels);
    const std::string landscape = nameOfLast(Layer::Kind::Landscape);
    const LayerId before = layer_;
    if (find(layer_) == state.layers.end())
        layer_ = lastOfKind_.front() == 0 ? state.layers.back().id : lastOfKind_.front();

    if (const ToolContext& now = toolbox_->context();
        layer_ != before || now.layer != voxels || now.landscapeLayer != landscape || now.height != state.recipe.height)
        change([&](ToolContext& context) {
            context.layer = voxels;
            context.landscapeLayer = landscape;
            context.height = state.recipe.height;
        });
    if (const auto count = document_.snapshot().changeCount;
        std::exchange(changeCount_, count) != count && toolbox_->context().pendingMove)
        change([](ToolContext& context) { context.pendingMove.reset(); });
    followPieces();
}

void Editing::followPieces()
{
    const std::shared_ptr<const Generator>& generator = document_.snapshot().generator;
    if (std::exchange(piecesPlacedBy_, generator).lock() == generator ||
        (generator->landscape().pieces()->all().empty() && toolbox_->context().pieces.empty() &&
         !placing_.isRunning()))
        return;
    placing_.start([this, generator](const std::stop_token& stop) {
        std::vector<Piece> placed;
        // The view reports a generator that fails.
        std::ignore = attempt([&] {
            for (Piece piece : generator->landscape().pieces()->all())
                if (!stop.stop_requested()) {
                    piece.box = piece.box.movedBy({0, generator->riseOf(piece), 0});
                    placed.push_back(piece);
                }
        });
        return [this, placed] { change([&](ToolContext& context) { context.pieces = placed; }); };
    });
}

void Editing::use(const std::function<void(Toolbox&)>& steps)
{
    const bool shapedLand = chosen() == &landTool;
    if (toolbox_)
        steps(*toolbox_);
    if (const LayerId needed = lastOfKind_[shapedLand ? 0 : 1]; shapedLand != (chosen() == &landTool) && needed != 0)
        layer_ = needed;
    Q_EMIT changed();
}

void Editing::change(const std::function<void(ToolContext&)>& apply)
{
    use([&](Toolbox& toolbox) { toolbox.change(apply); });
}

void Editing::point(const Pointer& pointer)
{
    if (!toolbox_)
        return;
    const auto dragged = [this] { return std::pair(selection(), ghost().transform(&FloatingPaste::box)); };
    const auto before = dragged();
    toolbox_->point(pointer);
    if (dragged() != before)
        QMetaObject::invokeMethod(this, &Editing::changed, Qt::QueuedConnection);
}

void Editing::chooseLayer(LayerId layer)
{
    layer_ = layer;
    followDocument();
}

void Editing::escape()
{
    use([this](Toolbox& toolbox) {
        if (toolbox.cancel())
            return;
        if (document_.session()->activity())
            document_.session()->cancel();
        else
            toolbox.change([](ToolContext& context) { context.selection.reset(); });
    });
}

void Editing::undo()
{
    use([this](Toolbox& toolbox) {
        if (!toolbox.cancel())
            document_.undo();
    });
}

void Editing::redo()
{
    use([this](Toolbox& toolbox) {
        if (!toolbox.cancel())
            document_.redo();
    });
}

template <class Value>
std::function<void(Value)> Editing::later(std::function<void(Value)> work)
{
    return [&document = document_, toolbox = std::weak_ptr(toolbox_), work = std::move(work)](Value value) {
        document.onUiThread([toolbox, work, value = std::move(value)] {
            if (!toolbox.expired())
                work(value);
        });
    };
}

void Editing::copy(bool cuts)
{
    // Copies run beside each other, and a slow one must not replace a later one on the clipboard.
    const auto offer = [self = QPointer(this), number = ++copyCount_](const QByteArray& bytes, const Box& box) {
        if (self && self->copyCount_ != number)
            return;
        auto* data = new QMimeData;
        data->setData(clipType, bytes);
        QGuiApplication::clipboard()->setMimeData(data);
        if (self) {
            self->copying_ = {};
            Q_EMIT self->document_.reported(tr("Copied %1").arg(toQt(sizeText(box))));
        }
    };
    change([&](const ToolContext& context) {
        const auto copied = std::make_shared<std::promise<std::shared_ptr<const Clip>>>();
        copying_ = copied->get_future();
        copySelection(context, cuts, [&document = document_, offer, copied](std::shared_ptr<const Clip> clip) {
            document.onUiThread(
                [offer, bytes = QByteArrayView(clip->encode()).toByteArray(), box = clip->box] { offer(bytes, box); });
            copied->set_value(std::move(clip));
        });
    });
}

void Editing::paste()
{
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    const auto show = later<std::shared_ptr<const Clip>>([this](const std::shared_ptr<const Clip>& clip) {
        use([&](Toolbox& toolbox) { toolbox.beginPaste({clip, {.corner = clip->box.min}}); });
    });
    if (!toolbox_)
        return;
    document_.reads().start(
        "Paste", [show, copied = copying_, bytes = data ? data->data(clipType) : QByteArray()](const JobControl& job) {
            while (copied.valid() && copied.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
                job.report(0);
            // A copy that failed has broken its promise, and left the clipboard as it was.
            if (const auto clip = copied.valid() ? attempt([&] { return copied.get(); }).value_or(nullptr) : nullptr)
                show(clip);
            else if (bytes.isEmpty())
                throwError("there are no blocks on the clipboard; select some and copy them first");
            else
                show(std::make_shared<const Clip>(valueOrThrow(Clip::decode(std::as_bytes(std::span(bytes))))));
        });
}

void Editing::import(const std::filesystem::path& file)
{
    const auto show = later<Model>([this, name = file.filename().string()](const Model& model) {
        document_.announce(std::format("Read {}: {}", name, sizeText(model.tight)), model.warnings);
        use([&](Toolbox& toolbox) { toolbox.beginPaste({model.clip, {}}); });
    });
    if (!toolbox_)
        return;
    document_.reads().start("Import", [show, file](const JobControl& job) {
        const Model model = valueOrThrow(Model::read(file, job));
        if (!model.clip)
            throwError("{} holds nothing but air", file.string());
        show(model);
    });
}

void Editing::moveSelection()
{
    const auto lift = later<std::shared_ptr<const Clip>>([this](const std::shared_ptr<const Clip>& clip) {
        use([&](Toolbox& toolbox) {
            toolbox.beginPaste({.clip = clip, .placement = {.corner = clip->box.min}, .moves = true, .pinned = true});
        });
    });
    std::optional<LayerId> layerOfPieces;
    change([&](const ToolContext& context) {
        copySelection(context, false, lift);
        // What was anchored stays so, with its pad and in its layer, unless the user says otherwise.
        const Box selected = context.selection.value_or(Box());
        options_.anchorsPastes = false;
        for (const Piece& piece : context.pieces) {
            if (piece.box.clippedTo(selected).empty())
                continue;
            if (!std::exchange(options_.anchorsPastes, true))
                options_.anchor.padded = false;
            if (!Area::footprintOf(selected).touches({piece.anchor(), piece.anchor()}))
                continue;
            options_.anchor.padded = options_.anchor.padded || piece.pad;
            if (layerOfPieces != lastOfKind_.front())
                layerOfPieces = piece.layer;
        }
    });
    if (layerOfPieces)
        chooseLayer(*layerOfPieces);
}

void Editing::readContents(glm::ivec3 voxel)
{
    using Read = std::pair<Block, BlockContents>;
    const auto show =
        later<Read>([this, voxel](const Read& read) { Q_EMIT contentsRead(voxel, read.first, read.second); });
    if (toolbox_)
        document_.session()->read(
            "Read Contents", [show, voxel](WorldReader& reader, const Generator& generator, const JobControl& job) {
                WorldVoxels world(generator, reader, job.stop);
                show({world.blockAt(voxel), contentsAt(voxel, world)});
            });
}

void Editing::count()
{
    change([&](const ToolContext& context) {
        countSelection(context, later<BlockCount>([this, box = context.selection.value_or(Box())](
                                                        const BlockCount& count) { Q_EMIT counted(box, count); }));
    });
}

} // namespace terrane
