#include "model/editing.hpp"

#include "edit/layers.hpp"
#include "import/library.hpp"
#include "import/model.hpp"
#include "tools/selection_commands.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace terrane {
namespace {

constexpr const char* clipType = "application/x-terrane-clip";

/// Returns null if no copy was under way, or if it failed and so left the clipboard as it was.
std::shared_ptr<const Clip> awaitCopy(const std::shared_future<std::shared_ptr<const Clip>>& copy,
                                      const JobControl& job)
{
    if (!copy.valid())
        return nullptr;
    while (copy.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
        job.report(0);
    try {
        return copy.get();
    } catch (const std::future_error&) {
        return nullptr;
    }
}

} // namespace

Editing::Editing(Document& document, BackgroundQueue& background, Notifications& notifications)
    : document_(document),
      background_(background),
      notifications_(notifications),
      // Failures are queued, since the view moves the pointer while it paints.
      toolbox_([this](const Error& error) { background_.onUiThread([this, error] { notifications_.fail(error); }); }),
      locatingPieces_(document.executor())
{
    connect(&document, &Document::aboutToClose, this, [this] {
        ++closedWorlds_;
        locatingPieces_.cancel();
        toolbox_.attach(nullptr);
    });
    connect(&document, &Document::opened, this, [this] {
        toolbox_.attach(document_.session(), document_.snapshot().state.recipe.height);
        layer_ = newestLayer_ = 0;
        lastOfKind_ = {};
        highlight_.reset();
        syncWithDocument();
    });
    connect(&document, &Document::changed, this, &Editing::syncWithDocument);
    // After a move that was refused, the selection goes back to the blocks.
    connect(&notifications, &Notifications::failed, this, [this] {
        if (toolbox_.context().pendingMove)
            change([](ToolContext& context) {
                if (const auto move = std::exchange(context.pendingMove, {}); move && context.selection == move->second)
                    context.selection = move->first;
            });
    });
}

void Editing::syncWithDocument()
{
    const WorldState& state = document_.snapshot().state;
    const LayerId newest = std::ranges::max(state.layers, {}, &Layer::id).id;
    if (const LayerId before = std::exchange(newestLayer_, newest); before != 0 && newest > before)
        layer_ = newest;
    const auto find = [&](LayerId id) { return std::ranges::find(state.layers, id, &Layer::id); };
    if (const auto chosen = find(layer_); chosen != state.layers.end())
        lastOfKind_[chosen->kind] = layer_;
    std::map<const LayerKind*, std::string> names;
    for (const LayerKind* kind : layerKinds) {
        LayerId& last = lastOfKind_[kind];
        if (find(last) == state.layers.end() || find(last)->kind != kind)
            last = layerToWrite(state.layers, {}, *kind).value_or(0);
        names[kind] = last == 0 ? std::string() : find(last)->name;
    }
    if (find(layer_) == state.layers.end())
        layer_ = lastOfKind_[&voxelLayers] == 0 ? state.layers.back().id : lastOfKind_[&voxelLayers];

    // The form of a selected feature shows its stored settings, so it follows every change.
    const bool hasChanged = std::exchange(changeCount_, document_.snapshot().changeCount) != changeCount_;
    if (const ToolContext& now = toolbox_.context(); now.chosenLayer != *find(layer_) || now.layers != names ||
                                                     now.height != state.recipe.height ||
                                                     (hasChanged && (now.feature || now.pendingMove)))
        change([&](ToolContext& context) {
            context.layers = names;
            context.chosenLayer = *find(layer_);
            context.height = state.recipe.height;
            if (hasChanged)
                context.pendingMove.reset();
        });
    updateHighlight();
    locatePieces();
}

void Editing::locatePieces()
{
    const std::shared_ptr<const Generator>& generator = document_.snapshot().generator;
    if (std::exchange(piecesLocatedOn_, generator).lock() == generator ||
        (generator->landscape().pieces()->all().empty() && toolbox_.context().pieces.empty() &&
         !locatingPieces_.isRunning()))
        return;
    locatingPieces_.start([this, generator](const std::stop_token& stop) {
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
    const LayerKind* before = chosen().layerKind;
    if (hasWorld())
        steps(toolbox_);
    if (const LayerId needed = lastOfKind_[chosen().layerKind]; chosen().layerKind != before && needed != 0) {
        layer_ = needed;
        const Layers& layers = document_.snapshot().state.layers;
        if (const auto found = std::ranges::find(layers, needed, &Layer::id); found != layers.end())
            toolbox_.change([&](ToolContext& context) { context.chosenLayer = *found; });
    }
    updateHighlight();
    Q_EMIT changed();
}

void Editing::change(const std::function<void(ToolContext&)>& apply)
{
    use([&](Toolbox& toolbox) { toolbox.change(apply); });
}

void Editing::point(const Pointer& pointer)
{
    if (!hasWorld())
        return;
    const auto dragged = [this] { return std::pair(selection(), floatingPaste().transform(&FloatingPaste::box)); };
    const auto before = dragged();
    toolbox_.point(pointer);
    if (dragged() != before)
        QMetaObject::invokeMethod(this, &Editing::changed, Qt::QueuedConnection);
}

void Editing::chooseLayer(LayerId layer)
{
    layer_ = layer;
    syncWithDocument();
}

/// Finds the layer by its id when the change runs, since an earlier change that is still waiting may rename it.
void Editing::changeLayer(LayerId layer, std::string_view operationId, OperationArguments arguments)
{
    const Operation& operation = operationNamed(operationId);
    document_.submit(
        [layer, &operation, given = std::move(arguments)](const EditContext& context) mutable -> Result<Change> {
            const Layers& layers = context.world.state().layers;
            const auto found = std::ranges::find(layers, layer, &Layer::id);
            if (found == layers.end())
                return context.world.unchanged();
            given.set("name", found->name);
            return operation.run(context, given);
        },
        operation.label);
}

void Editing::previewLayer(LayerId layer, Settings changes)
{
    const Layers& layers = document_.snapshot().state.layers;
    if (const auto found = std::ranges::find(layers, layer, &Layer::id); found != layers.end())
        toolbox_.context().preview(operationNamed("layer.set"),
                                   {{"name", found->name}, {"settings", std::move(changes)}});
}

void Editing::addLayer(const LayerKind& kind)
{
    if (&kind == &scatterLayers) {
        addScatter({{findInLibrary(document_.plugins().paths.library, "oak").value_or("oak").string()}});
        return;
    }
    Settings settings;
    if (&kind == &coverLayers)
        settings = {{"block", "70% stone, 30% andesite"}, {"where", "slope > 40 fade 8"}, {"depth", 3}};
    change([&](const ToolContext& context) {
        context.apply(operationNamed("layer.add"), {{"kind", std::string(kind.id)}, {"settings", settings}});
    });
}

void Editing::addScatter(const std::vector<ObjectEntry>& objects)
{
    use([&](Toolbox& toolbox) {
        toolbox.context().apply(operationNamed("layer.add"), {{"kind", std::string(scatterLayers.id)},
                                                              {"object", ObjectEntry::textOf(objects)},
                                                              {"where", std::string("painted")}});
        toolbox.choose(maskTool);
    });
}

void Editing::showLayerMask(bool shows)
{
    showsLayerMask_ = shows;
    updateHighlight();
}

void Editing::previewMask(std::optional<std::string> mask)
{
    previewedMask_ = std::move(mask);
    updateHighlight();
}

void Editing::updateHighlight()
{
    const Layer& layer = toolbox_.context().chosenLayer;
    std::optional<Highlight> wanted;
    if (previewedMask_)
        wanted = {layer_, previewedMask_};
    else if (&chosen() == &maskTool && !layer.readsPaint() && !layer.kind->makeFinish)
        wanted = {layer_, "painted"};
    else if (showsLayerMask_) // A layer of blocks without a mask may still have paint, for its fills.
        wanted = {layer_,
                  layer.storesChunks() && !layer.hasMask() ? std::optional<std::string>("painted") : std::nullopt};
    if (hasWorld() && std::exchange(highlight_, wanted) != wanted)
        document_.session()->highlight(wanted);
}

void Editing::escape()
{
    use([this](Toolbox& toolbox) {
        if (toolbox.cancel())
            return;
        if (document_.longEdit())
            document_.session()->cancel();
        else
            toolbox.change([](ToolContext& context) {
                if (!std::exchange(context.feature, std::nullopt))
                    context.selection.reset();
            });
    });
}

void Editing::undo()
{
    use([this](Toolbox& toolbox) {
        if (toolbox.hasUnfinished() && toolbox.canRemove())
            toolbox.remove(); // This takes back the last point of a path.
        else if (!toolbox.cancel())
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
std::function<void(Value)> Editing::uiCallback(std::function<void(Value)> work)
{
    return [this, &background = background_, closed = closedWorlds_, work = std::move(work)](Value value) {
        background.onUiThread([this, closed, work, value = std::move(value)] {
            if (closed == closedWorlds_)
                work(value);
        });
    };
}

void Editing::copy(bool cuts)
{
    // Copies run beside each other, and a slow one must not replace a later one on the clipboard.
    const auto publish = [this, number = ++copyCount_](const QByteArray& bytes, const Box& box) {
        if (copyCount_ != number)
            return;
        auto* data = new QMimeData;
        data->setData(clipType, bytes);
        QGuiApplication::clipboard()->setMimeData(data);
        copying_ = {};
        notifications_.inform(tr("Copied %1").arg(toQt(sizeText(box))));
    };
    change([&](const ToolContext& context) {
        const auto copied = std::make_shared<std::promise<std::shared_ptr<const Clip>>>();
        copying_ = copied->get_future();
        copySelection(context, cuts, [&background = background_, publish, copied](std::shared_ptr<const Clip> clip) {
            background.onUiThread(std::bind_front(publish, QByteArrayView(clip->encode()).toByteArray(), clip->box));
            copied->set_value(std::move(clip));
        });
    });
}

void Editing::paste()
{
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    const auto show = uiCallback<std::shared_ptr<const Clip>>([this](const std::shared_ptr<const Clip>& clip) {
        use([&](Toolbox& toolbox) { toolbox.beginPaste({clip, {.corner = clip->box.min}}); });
    });
    if (!hasWorld())
        return;
    document_.reads().start("Paste", [show, copied = copying_,
                                      bytes = data ? data->data(clipType) : QByteArray()](const JobControl& job) {
        if (const auto clip = awaitCopy(copied, job))
            show(clip);
        else if (bytes.isEmpty())
            throwError(ErrorCode::NotFound, "there are no blocks on the clipboard; select some and copy them first");
        else
            show(std::make_shared<const Clip>(
                valueOrThrow(Clip::decode(std::as_bytes(std::span(bytes))).transform_error([](const Error& error) {
                    return Error{error.code, "what is on the clipboard is damaged: " + error.message};
                }))));
    });
}

void Editing::import(const std::filesystem::path& file)
{
    const auto show = uiCallback<Model>([this, name = file.filename().string()](const Model& model) {
        notifications_.reportDone(std::format("Read {}: {}", name, sizeText(model.bounds)), model.warnings);
        use([&](Toolbox& toolbox) { toolbox.beginPaste({.clip = model.clip, .placement = {}, .name = name}); });
    });
    if (!hasWorld()) {
        notifications_.fail({ErrorCode::Invalid,
                             std::format("open or make a world first, to import {} into", file.filename().string())});
        return;
    }
    document_.reads().start("Import", [show, file](const JobControl& job) {
        const Model model = valueOrThrow(Model::read(file, job));
        if (!model.clip)
            throwError(ErrorCode::Invalid, "{} holds nothing but air", file.string());
        show(model);
    });
}

void Editing::moveSelection()
{
    const auto lift = uiCallback<std::shared_ptr<const Clip>>([this](const std::shared_ptr<const Clip>& clip) {
        use([&](Toolbox& toolbox) {
            toolbox.beginPaste({.clip = clip, .placement = {.corner = clip->box.min}, .moves = true, .pinned = true});
        });
    });
    std::optional<LayerId> layerOfPieces;
    change([&](ToolContext& context) {
        copySelection(context, false, lift);
        // By default, moved pieces stay anchored, and keep their pads and their layer.
        const Box selected = context.selection.value_or(Box());
        SharedOptions& shared = context.options;
        shared.anchorsPastes = false;
        for (const Piece& piece : context.pieces) {
            if (piece.box.clippedTo(selected).empty())
                continue;
            if (!std::exchange(shared.anchorsPastes, true))
                shared.anchor.padded = false;
            if (!Area::footprintOf(selected).touches({piece.anchor(), piece.anchor()}))
                continue;
            shared.anchor.padded = shared.anchor.padded || piece.pad;
            if (layerOfPieces != lastOfKind_[&voxelLayers])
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
        uiCallback<Read>([this, voxel](const Read& read) { Q_EMIT contentsRead(voxel, read.first, read.second); });
    document_.read("Read Contents",
                   [show, voxel](WorldReader& reader, const Generator& generator, const JobControl& job) {
                       WorldVoxels world(generator, reader, job.stop);
                       show({world.blockAt(voxel), contentsAt(voxel, world)});
                   });
}

void Editing::count()
{
    change([&](const ToolContext& context) {
        countSelection(context, uiCallback<BlockCount>([this, box = context.selection.value_or(Box())](
                                                           const BlockCount& count) { Q_EMIT counted(box, count); }));
    });
}

} // namespace terrane
