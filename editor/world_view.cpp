#include "world_view.hpp"

#include <QKeyEvent>
#include <QMouseEvent>

namespace terrane {
namespace {

/// By where a key is, not by what it prints, so that the same fingers fly on any layout. X11 and Wayland share these
/// codes.
std::optional<Thrust> thrustOf(const QKeyEvent& event)
{
    struct Binding {
        quint32 scanCode;
        Qt::Key arrow;
        Thrust thrust;
    };
    static constexpr std::array<Binding, 6> bindings{{{25, Qt::Key_Up, Thrust::Forward},
                                                      {39, Qt::Key_Down, Thrust::Back},
                                                      {38, Qt::Key_Left, Thrust::Left},
                                                      {40, Qt::Key_Right, Thrust::Right},
                                                      {24, Qt::Key_PageDown, Thrust::Down},
                                                      {26, Qt::Key_PageUp, Thrust::Up}}};
    for (const Binding& binding : bindings)
        if (binding.scanCode == event.nativeScanCode() || binding.arrow == event.key())
            return binding.thrust;
    return std::nullopt;
}

} // namespace

WorldView::WorldView(Document& document, GraphicsApi api, QWidget* parent) : QRhiWidget(parent), document_(document)
{
    setApi(api == GraphicsApi::Vulkan ? Api::Vulkan : Api::OpenGL);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(160, 120);

    connect(&document, &Document::cameraWanted, this, &WorldView::setCamera);
    connect(&document, &Document::aboutToClose, this, [this] { document_.saveCamera(camera()); });
    connect(&document, &Document::generatorReplaced, this, [this](std::shared_ptr<const Generator> before) {
        if (before)
            document_.keepAboveGround(camera(), std::move(before));
    });
    connect(&document, &Document::opened, this, [this] {
        rendererIsOutdated_ = true; // it holds the last world's meshes
        update();
    });
    connect(&document, &Document::changed, this, [this] {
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
    Streamer* streamer = document_.session() ? &document_.session()->streamer() : nullptr;
    if (std::exchange(rendererIsOutdated_, false) || !renderer_) {
        renderer_.reset();
        renderer_ = std::make_unique<Renderer>(*rhi(), *renderTarget());
        rendererRhi_ = rhi();
        if (streamer)
            streamer->resendMeshes();
    }
    fly();
    if (streamer) {
        streamer->setFocus(scene_.focus(renderTarget()->pixelSize().height()));
        if (trimWanted_ && !streamer->hasUpdates()) {
            renderer_->trim();
            trimWanted_ = false;
        }
        renderer_->receive(commands, *streamer);
    }
    hovered_ = hitAt(pointer_);
    scene_.highlight = hovered_.transform([](const RayHit& hit) { return hit.voxel; });
    statistics_ = renderer_->draw(commands, *renderTarget(), scene_);
    Q_EMIT frameDrawn();
    if (flight_.moving() || (streamer && (trimWanted_ || streamer->hasUpdates())))
        update();
}

void WorldView::fly()
{
    constexpr double longestStep = 0.5; // after a stall, do not leap
    if (flight_.moving())
        flight_.advance(scene_.camera, std::min(static_cast<double>(sinceFlight_.nsecsElapsed()) * 1e-9, longestStep));
    sinceFlight_.start();
}

Ray WorldView::rayAt(QPointF at) const
{
    return scene_.camera.rayThrough({at.x() / width(), at.y() / height()}, 1.0 * width() / height());
}

std::optional<RayHit> WorldView::hitAt(std::optional<QPointF> at) const
{
    if (!at || looking_ || !document_.session())
        return std::nullopt;
    const Streamer& streamer = document_.session()->streamer();
    const HeightRange height = document_.snapshot().state.recipe.height;
    const double reach = voxelDistance + std::max(std::abs(camera().position.y - height.min),
                                                  std::abs(camera().position.y - height.max));
    return castRay(rayAt(*at), reach, [&](ColumnPos position) { return streamer.column(position); });
}

void WorldView::click(BlockTool tool, QPointF at)
{
    const std::optional<RayHit> hit = hitAt(at);
    if (tool == BlockTool::Pick && hit)
        Q_EMIT blockPicked(hit->block);
    const bool empty = document_.session() != nullptr && statistics_.chunks == 0 &&
                       document_.session()->streamer().status().waiting == 0;
    if (const auto edit = editForClick(tool, hit, rayAt(at), held_, empty))
        document_.setBlock(edit->voxel, edit->block);
}

void WorldView::mousePressEvent(QMouseEvent* event)
{
    pointer_ = event->position();
    if (event->button() == Qt::RightButton) {
        looking_ = true;
        setCursor(Qt::BlankCursor);
        update();
    } else if (event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ControlModifier)) {
        click(BlockTool::Pick, event->position());
    } else if (event->button() == Qt::LeftButton && !looking_) {
        click(event->modifiers().testFlag(Qt::ShiftModifier) ? BlockTool::Break : tool_, event->position());
    }
}

void WorldView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::RightButton)
        return;
    looking_ = false;
    unsetCursor();
    update();
}

void WorldView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF drag = event->position() - pointer_.value_or(event->position());
    pointer_ = event->position();
    if (looking_)
        Flight::turn(scene_.camera, {drag.x(), drag.y()});
    if (looking_ || hitAt(pointer_).transform([](const RayHit& hit) { return hit.voxel; }) != scene_.highlight)
        update();
}

void WorldView::wheelEvent(QWheelEvent* event)
{
    fly();
    flight_.changeSpeed(event->angleDelta().y() / 120.0);
    update();
}

void WorldView::steer(QKeyEvent* event, bool pressed)
{
    const std::optional<Thrust> thrust = thrustOf(*event);
    event->setAccepted(thrust.has_value());
    if (!thrust || event->isAutoRepeat() || (pressed && event->modifiers().testFlag(Qt::ControlModifier)))
        return;
    fly(); // so that a tap between two frames still counts
    flight_.hold(*thrust, pressed);
    update();
}

void WorldView::keyPressEvent(QKeyEvent* event)
{
    steer(event, true);
}
void WorldView::keyReleaseEvent(QKeyEvent* event)
{
    steer(event, false);
}

void WorldView::leaveEvent(QEvent* /*event*/)
{
    pointer_.reset();
    update();
}

void WorldView::focusOutEvent(QFocusEvent* /*event*/)
{
    flight_.releaseAll();
    looking_ = false;
    unsetCursor();
}

} // namespace terrane
