#include "view/world_view.hpp"

#include <QScopedValueRollback>

namespace terrane {

WorldView::WorldView(EditorModel& model, GraphicsApi api) : model_(model), input_(*this, model, scene_, statistics_)
{
    setApi(api == GraphicsApi::Vulkan ? Api::Vulkan : Api::OpenGL);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(160, 120);
    scene_.models = model.packs.models();

    connect(&model.editing, &Editing::changed, this, [this] {
        const ToolContext& tools = model_.editing.toolbox().context();
        const auto cut = tools.cutsAtSection && &model_.editing.chosen() == &sectionTool ? tools.section : std::nullopt;
        if (std::exchange(scene_.cut, cut) != cut)
            applyDistance();
        update();
    });
    connect(&model.inspector, &Inspector::themeChanged, this, [this] {
        scene_.field = model_.inspector.field();
        update();
    });
    connect(&model.packs, &PackLibrary::modelsChanged, this, [this] {
        scene_.models = model_.packs.models();
        update();
    });
    connect(&model.navigator, &CameraNavigator::cameraChanged, this, qOverload<>(&QWidget::update));
    connect(&model.document, &Document::opened, this, [this] {
        rendererIsOutdated_ = true; // it holds the last world's meshes
        update();
    });
    connect(&model.document, &Document::changed, this, [this] {
        if (streamer()->hasUpdates())
            update();
    });
    connect(this, &QRhiWidget::renderFailed, this, [this] {
        if (!std::exchange(broken_, true))
            Q_EMIT failed(
                {ErrorCode::Io, "the graphics API stopped working; restart Terrane, or try the other one with --api"});
    });
}

void WorldView::setViewDistance(int metres)
{
    viewDistance_ = metres;
    applyDistance();
}

void WorldView::setSlice(std::optional<int> height)
{
    slice_ = height;
    model_.editing.change([&](ToolContext& context) { context.ceiling = height; });
    if (streamer())
        streamer()->setCeiling(height);
    applyDistance();
}

void WorldView::applyDistance()
{
    // Far terrain has no inside to show.
    const double metres = slice_ || scene_.cut ? std::min<double>(viewDistance_, voxelDistance) : viewDistance_;
    trimWanted_ = trimWanted_ || metres < scene_.distance;
    scene_.distance = metres;
    broken_ = false; // the renderer may only have run out of memory
    update();
}

void WorldView::setCellPixels(int pixels)
{
    trimWanted_ = trimWanted_ || pixels > scene_.cellPixels;
    scene_.cellPixels = pixels;
    update();
}

void WorldView::setEffects(const Effects& effects)
{
    scene_.effects = effects;

    update();
}

void WorldView::setHour(double hour)
{
    scene_.hour = hour;
    update();
}

void WorldView::setOverlay(Overlay overlay)
{
    scene_.overlay = overlay;
    update();
}

std::optional<std::string> WorldView::hoveredBiome() const
{
    const std::optional<RayHit>& hit = input_.hovered();
    return hit && scene_.overlay == Overlay::Biomes ? streamer()->view()->biomeAt(hit->voxel) : std::nullopt;
}

QImage WorldView::grabWithoutMarks()
{
    const QScopedValueRollback hiding(hidesMarks_, true);
    update();
    return grabFramebuffer();
}

void WorldView::initialize(QRhiCommandBuffer* /*commands*/)
{
    rendererIsOutdated_ = rendererIsOutdated_ || rhi() != rendererRhi_;
}

void WorldView::releaseResources()
{
    renderer_.reset();
    rendererRhi_ = nullptr;
}

void WorldView::render(QRhiCommandBuffer* commands)
{
    if (broken_)
        return;
    if (const Result<> drawn = attempt([&] { drawFrame(*commands); }); !drawn) {
        broken_ = rendererIsOutdated_ = true;
        QMetaObject::invokeMethod(this, [this, error = drawn.error()] { Q_EMIT failed(error); }, Qt::QueuedConnection);
    }
}

void WorldView::drawFrame(QRhiCommandBuffer& commands)
{
    Streamer* source = streamer();
    if (std::exchange(rendererIsOutdated_, false) || !renderer_) {
        renderer_.reset();
        renderer_ = std::make_unique<Renderer>(*rhi());
        rendererRhi_ = rhi();
        if (source)
            source->resendMeshes();
    }
    input_.move();
    scene_.camera = camera();
    if (source) {
        Renderer::request(*source, scene_, renderTarget()->pixelSize().height());
        if (trimWanted_ && !source->hasUpdates()) {
            renderer_->trim();
            trimWanted_ = false;
        }
        renderer_->receive(commands, *source, scene_, {}, Clock::now() - busySince_.value_or(Clock::now()));
    }
    input_.updatePointer();
    scene_.marks = hidesMarks_ ? Marks() : input_.marks();
    scene_.pixelRatio = devicePixelRatio();
    statistics_ = renderer_->draw(commands, *renderTarget(), scene_, Clock::now());
    Q_EMIT frameDrawn();
    busySince_.reset();
    if (input_.isMoving() || renderer_->isSettling() || (source && (trimWanted_ || source->hasUpdates()))) {
        busySince_ = Clock::now();
        update();
    }
}

} // namespace terrane
