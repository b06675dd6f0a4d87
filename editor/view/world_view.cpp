#include "view/world_view.hpp"

#include <QScopedValueRollback>

namespace terrane {

WorldView::WorldView(Editing& editing, GraphicsApi api, QWidget* parent)
    : QRhiWidget(parent), editing_(editing), document_(editing.document())
{
    setApi(api == GraphicsApi::Vulkan ? Api::Vulkan : Api::OpenGL);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(160, 120);

    connect(&editing, &Editing::changed, this, qOverload<>(&QWidget::update));
    connect(&document_, &Document::cameraWanted, this, &WorldView::setCamera);
    // The answer can take a while, and a user who has flown on meanwhile must not be pulled back.
    connect(&document_, &Document::cameraBuried, this, [this](glm::dvec3 place, double freeHeight) {
        if (Camera lifted = camera(); glm::distance(lifted.position, place) < chunkSide) {
            lifted.position.y = std::max(lifted.position.y, freeHeight);
            setCamera(lifted);
        }
    });
    connect(&document_, &Document::aboutToClose, this, [this] { document_.saveCamera(camera()); });
    connect(&document_, &Document::landChanged, this, [this](std::shared_ptr<const Generator> before) {
        document_.keepAboveGround(camera(), std::move(before));
    });
    connect(&document_, &Document::opened, this, [this] {
        rendererIsOutdated_ = true; // it holds the last world's meshes
        update();
    });
    connect(&document_, &Document::changed, this, [this] {
        if (document_.session()->streamer().hasUpdates())
            update();
    });
    connect(this, &QRhiWidget::renderFailed, this, [this] {
        if (!std::exchange(broken_, true))
            Q_EMIT failed({"the graphics API stopped working; restart Terrane, or try the other one with --api"});
    });
}

void WorldView::setCamera(const Camera& camera)
{
    scene_.camera = camera;
    update();
}

void WorldView::setViewDistance(int metres)
{
    viewDistance_ = metres;
    applyDistance();
}

void WorldView::setSlice(std::optional<int> height)
{
    slice_ = height;
    editing_.change([&](ToolContext& context) { context.ceiling = height; });
    if (document_.session())
        document_.session()->streamer().setCeiling(height);
    applyDistance();
}

void WorldView::applyDistance()
{
    // Far terrain has no inside to show.
    const double metres = slice_ ? std::min<double>(viewDistance_, voxelDistance) : viewDistance_;
    trimWanted_ = trimWanted_ || metres < scene_.distance;
    scene_.distance = metres;
    broken_ = false; // it may have been out of memory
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
    setSampleCount(rhi() ? sampleCountFor(*rhi(), effects.samples) : 1);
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

QImage WorldView::screenshot()
{
    const QScopedValueRollback taking(isTakingScreenshot_, true);
    update();
    return grabFramebuffer();
}

void WorldView::initialize(QRhiCommandBuffer* /*commands*/)
{
    if (rhi() == rendererRhi_)
        return;
    rendererIsOutdated_ = true;
    // Only now is it known which sample counts there are.
    QMetaObject::invokeMethod(this, [this] { setEffects(scene_.effects); }, Qt::QueuedConnection);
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
    Streamer* streamer = document_.session() ? &document_.session()->streamer() : nullptr;
    if (std::exchange(rendererIsOutdated_, false) || !renderer_) {
        renderer_.reset();
        renderer_ = std::make_unique<Renderer>(*rhi());
        rendererRhi_ = rhi();
        if (streamer)
            streamer->resendMeshes();
    }
    fly();
    if (streamer) {
        Renderer::request(*streamer, scene_, renderTarget()->pixelSize().height());
        if (trimWanted_ && !streamer->hasUpdates()) {
            renderer_->trim();
            trimWanted_ = false;
        }
        renderer_->receive(commands, *streamer, scene_, {}, Clock::now() - busySince_.value_or(Clock::now()));
    }
    point();
    scene_.pixelRatio = devicePixelRatio();
    statistics_ = renderer_->draw(commands, *renderTarget(), scene_,
                                  isTakingScreenshot_ ? std::nullopt : std::optional(Clock::now()));
    Q_EMIT frameDrawn();
    busySince_.reset();
    if (flight_.moving() || renderer_->isSettling() || (streamer && (trimWanted_ || streamer->hasUpdates()))) {
        busySince_ = Clock::now();
        update();
    }
}

} // namespace terrane
