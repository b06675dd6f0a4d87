#include "editing.hpp"

#include "edit/layers.hpp"
#include "import/model.hpp"
#include "qt_text.hpp"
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
            Workspace{*document_.session(), options_, document_.snapshot().state.recipe.height}, failed);
        layer_ = newestLayer_ = 0;
        lastOfKind_ = {};
        followDocument();
    });
    connect(&document, &Document::changed, this, &Editing::followDocument);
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

    if (const Workspace& now = toolbox_->workspace();
        layer_ != before || now.layer != voxels || now.landscapeLayer != landscape || now.height != state.recipe.height)
        change([&](Workspace& workspace) {
            workspace.layer = voxels;
            workspace.landscapeLayer = landscape;
            workspace.height = state.recipe.height;
        });
    followPieces();
}

void Editing::followPieces()
{
    const std::shared_ptr<const Generator>& generator = document_.snapshot().generator;
    if (std::exchange(piecesPlacedBy_, generator).lock() == generator ||
        (generator->landscape().pieces()->all().empty() && toolbox_->workspace().pieces.empty() &&
         !placing_.isRunning()))
        return;
    placing_.start([this, generator](const std::stop_token& stop) {
        std::vector<Box> boxes;
        // The view reports a generator that fails.
        std::ignore = attempt([&] {
            for (const Piece& piece : generator->landscape().pieces()->all())
                if (!stop.stop_requested())
                    boxes.push_back(piece.box.movedBy({0, generator->riseOf(piece), 0}));
        });
        return [this, boxes] { change([&](Workspace& workspace) { workspace.pieces = boxes; }); };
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

void Editing::change(const std::function<void(Workspace&)>& apply)
{
    use([&](Toolbox& toolbox) { toolbox.change(apply); });
}

void Editing::point(const Pointer& pointer)
{
    if (!toolbox_)
        return;
    const auto dragged = [this] { return std::pair(selection(), ghost().transform(&Ghost::box)); };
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
            toolbox.change([](Workspace& workspace) { workspace.selection.reset(); });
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
    const auto offer = [self = QPointer(this)](const QByteArray& bytes, const Box& box) {
        auto* data = new QMimeData;
        data->setData(clipType, bytes);
        QGuiApplication::clipboard()->setMimeData(data);
        if (self) {
            self->copying_ = nullptr;
            Q_EMIT self->document_.reported(tr("Copied %1").arg(toQt(sizeText(box))));
        }
    };
    change([&](const Workspace& workspace) {
        const auto copied = std::make_shared<std::shared_ptr<const Clip>>();
        copySelection(workspace, cuts, [&document = document_, offer, copied](std::shared_ptr<const Clip> clip) {
            document.onUiThread(
                [offer, bytes = QByteArrayView(clip->encode()).toByteArray(), box = clip->box] { offer(bytes, box); });
            *copied = std::move(clip);
        });
        copying_ = copied;
    });
}

void Editing::paste()
{
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    const auto show = later<std::shared_ptr<const Clip>>([this](const std::shared_ptr<const Clip>& clip) {
        use([&](Toolbox& toolbox) { toolbox.showGhost({clip, {.corner = clip->box.min}}); });
    });
    document_.submit(
        [show, copied = copying_, bytes = data ? data->data(clipType) : QByteArray()](const Workbench& bench) {
            if (copied && *copied)
                show(*copied);
            else if (bytes.isEmpty())
                abortWith("there are no blocks on the clipboard; select some and copy them first");
            else
                show(std::make_shared<const Clip>(orAbort(Clip::decode(std::as_bytes(std::span(bytes))))));
            return bench.world.unchanged();
        },
        "Paste");
}

void Editing::import(const std::filesystem::path& file)
{
    const auto show = later<Model>([this, name = file.filename().string()](const Model& model) {
        document_.announce(std::format("Read {}: {}", name, sizeText(model.tight)), model.warnings);
        use([&](Toolbox& toolbox) { toolbox.showGhost({model.clip, {}}); });
    });
    document_.submit(
        [show, file](const Workbench& bench) {
            const Model model = orAbort(Model::read(file, bench.job));
            if (!model.clip)
                abortWith("{} holds nothing but air", file.string());
            show(model);
            return bench.world.unchanged();
        },
        "Import");
}

void Editing::moveSelection()
{
    const auto lift = later<std::shared_ptr<const Clip>>([this](const std::shared_ptr<const Clip>& clip) {
        use([&](Toolbox& toolbox) {
            toolbox.showGhost({.clip = clip, .placement = {.corner = clip->box.min}, .moves = true, .pinned = true});
        });
    });
    change([&](const Workspace& workspace) {
        copySelection(workspace, false, lift);
        // What was anchored stays so, unless the user says otherwise.
        const auto isSelected = [&](const Box& piece) { return !piece.clippedTo(selection().value_or(piece)).empty(); };
        options_.anchorsPastes = std::ranges::any_of(workspace.pieces, isSelected);
    });
}

void Editing::count()
{
    change([&](const Workspace& workspace) {
        countSelection(workspace, later<BlockCount>([this, box = workspace.selection.value_or(Box())](
                                                        const BlockCount& count) { Q_EMIT counted(box, count); }));
    });
}

} // namespace terrane
