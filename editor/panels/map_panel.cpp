#include "panels/map_panel.hpp"

#include "model/pictures.hpp"
#include "panels/theme_menu.hpp"
#include "widgets/theme.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>
#include <glm/trigonometric.hpp>

namespace terrane {

MapPanel::MapPanel(const WindowContext& ui)
    : editing_(ui.model.editing),
      document_(ui.model.document),
      navigator_(ui.model.navigator),
      inspector_(ui.model.inspector),
      packs_(ui.model.packs),
      view_(ui.view),
      follow_(new QToolButton(this)),
      landmarks_(new MapLandmarks(document_, *this)),
      overlays_(new MapOverlays(ui, *this))
{
    setMinimumSize(120, 100);
    setMouseTracking(true);
    followTool();
    follow_->setIcon(iconNamed("locate"));
    follow_->setToolTip(tr("Follow the camera"));
    follow_->setCheckable(true);
    follow_->setChecked(true);
    follow_->setCursor(Qt::ArrowCursor);
    follow_->setFocusPolicy(Qt::TabFocus);
    follow_->move(6, 6);
    overlays_->move(8 + follow_->sizeHint().width(), 6);

    ui.actions.addButton(tr("Map"), {"map.follow", tr("Follow the Camera")}, *follow_);
    ui.actions.addButton(tr("Map"), {"map.setExportArea", tr("Set the Export Area")},
                         *findChild<QToolButton*>("setExportArea"));
    ui.actions.addButton(tr("Map"), {"map.setSpawn", tr("Set the Spawn")}, *findChild<QToolButton*>("setSpawn"));

    auto* themes = new QToolButton(this);
    themes->setIcon(iconNamed("biome"));
    themes->setToolTip(tr("What the map shows: heights, biomes, a field of the generator and more"));
    themes->setCursor(Qt::ArrowCursor);
    themes->setFocusPolicy(Qt::TabFocus);
    themes->setPopupMode(QToolButton::InstantPopup);
    themes->setMenu(new ThemeMenu(ui.model, themes));
    themes->move(overlays_->x() + overlays_->sizeHint().width() + 2, 6);

    redrawTimer_.setSingleShot(true);
    const auto recolour = [this] {
        content_.hasOldTheme = true;
        drawing_.cancel();
        redrawSoon();
    };
    connect(&inspector_, &Inspector::themeChanged, this, recolour);
    connect(&packs_, &PackLibrary::modelsChanged, this, recolour);

    connect(&redrawTimer_, &QTimer::timeout, this, &MapPanel::redraw);
    connect(follow_, &QToolButton::clicked, this, [this] {
        framed_.reset();
        shownCamera_.reset();
        followCamera();
    });
    connect(&view_, &WorldView::frameDrawn, this, &MapPanel::followCamera, Qt::QueuedConnection);
    connect(landmarks_, &MapLandmarks::changed, this, &MapPanel::followTool);
    connect(overlays_, &MapOverlays::changed, this, [this] { moveTo(centre_); });
    connect(&editing_, &Editing::changed, this, &MapPanel::followTool);
    connect(&document_, &Document::changed, this, &MapPanel::redrawSoon);
    connect(&document_, &Document::opened, this, [this] {
        framed_ = document_.snapshot().state.landmarks.exportArea;
        follow_->setChecked(!framed_);
        metresPerPixel_ = usualScale;
        frameArea();
    });
    connect(&document_, &Document::aboutToClose, this, [this] {
        drawing_.cancel();
        picture_ = {};
        content_ = {};
    });
}

glm::dvec2 MapPanel::placeAt(QPointF point) const
{
    point -= QRectF(rect()).center();
    return centre_ + glm::dvec2(point.x(), point.y()) * metresPerPixel_;
}

QPointF MapPanel::pointOf(glm::dvec2 place) const
{
    place = (place - centre_) / metresPerPixel_;
    return QRectF(rect()).center() + QPointF(place.x, place.y);
}

QRectF MapPanel::areaOf(const MapRequest& request) const
{
    return {pointOf(request.centre - request.radius), pointOf(request.centre + request.radius)};
}

void MapPanel::moveTo(glm::dvec2 centre)
{
    centre_ = glm::clamp<2, double>(centre, -worldReach, worldReach);
    redrawSoon();
    update();
}

void MapPanel::followTool()
{
    setCursor(toolUsesMap() || landmarks_->isSetting() ? Qt::CrossCursor : Qt::OpenHandCursor);
    setToolTip(toolUsesMap()
                   ? tr("Left button: the tool · Right-drag: pan · Wheel: zoom · Right double-click: go there")
                   : tr("Drag: pan · Wheel: zoom · Double-click: go there"));
    if (landmarks_->isSetting())
        setToolTip(landmarks_->hint());
    update();
}

Pointer MapPanel::pointerOf(const QSinglePointEvent& event) const
{
    return {.camera = view_.camera(),
            .at = {event.position().x(), event.position().y()},
            .inView = false,
            .shift = event.modifiers().testFlag(Qt::ShiftModifier),
            .control = event.modifiers().testFlag(Qt::ControlModifier),
            .onMap = placeAt(event.position()),
            .metresPerMapPixel = metresPerPixel_};
}

void MapPanel::followCamera()
{
    if (toolUsesMap())
        update();
    const Camera& camera = view_.camera();
    if (std::exchange(shownCamera_, camera) != camera)
        moveTo(follow_->isChecked() ? glm::dvec2(camera.position.x, camera.position.z) : centre_);
}

void MapPanel::frameArea()
{
    if (!framed_)
        return;
    constexpr double margin = 1.15;
    const glm::dvec2 low(framed_->min);
    const glm::dvec2 size = glm::dvec2(framed_->max) + 1.0 - low;
    metresPerPixel_ = std::clamp(margin * std::max(size.x / width(), size.y / height()), minScale, maxScale);
    moveTo(low + size / 2.0);
}

bool MapPanel::isOutdated() const
{
    const Session::Snapshot& now = document_.snapshot();
    return isVisible() && document_.isOpen() &&
           (content_.generator.lock() != now.shown || content_.changeCount != now.changeCount || content_.hasOldTheme ||
            requested_.contours != overlays_->contourInterval(metresPerPixel_) ||
            !areaOf(requested_).contains(rect()) || std::abs(areaOf(requested_).width() - requested_.size) > 1);
}

void MapPanel::redrawSoon()
{
    inspector_.setMapArea({centre_, std::max(width(), height()) * metresPerPixel_ / 2});
    const auto& shown = document_.snapshot().shown;
    // Only another generator instance cancels a drawing. Otherwise none would be finished during a stroke.
    const auto drawn = content_.generator.lock();
    const bool sameInstance = drawn && shown && drawn->sharesInstanceWith(*shown);
    if (!sameInstance)
        drawing_.cancel();
    if (!redrawTimer_.isActive() && isOutdated())
        redrawTimer_.start(toolUsesMap() ? 40 : 250);
}

void MapPanel::redraw()
{
    if (drawing_.isRunning() || !isOutdated())
        return;
    // The picture has a margin to pan into, and lies on whole pixels so that the land does not shimmer.
    const int size = (std::max(width(), height()) / 2 + 48) * 2;
    requested_ = {glm::round(centre_ / metresPerPixel_) * metresPerPixel_, size * metresPerPixel_ / 2, size,
                  overlays_->contourInterval(metresPerPixel_), packs_.models()};
    content_ = {document_.snapshot().shown, document_.snapshot().changeCount};
    // A picture at the same scale stays until the next one is complete.
    const bool showsProgress = picture_.isNull() || displayed_.radius != requested_.radius;
    drawing_.start([this, showsProgress, request = requested_, generator = document_.snapshot().shown,
                    theme = inspector_.theme(), reader = document_.reader(),
                    cache = document_.cache()](const std::stop_token& stop) -> Continuation {
        const auto showing = [=, this](const std::vector<Colour>& pixels, const Legend& legend = {}) {
            return [=, this, picture = imageOf(pixels, request.size)] {
                if (stop.stop_requested())
                    return;
                picture_ = picture;
                legend_ = legend;
                displayed_ = request;
                moveTo(centre_);
            };
        };
        const MapPreview showSoFar = [&](const std::vector<Colour>& pixels) {
            QMetaObject::invokeMethod(this, showing(pixels));
        };
        if (theme.kind != MapTheme::Kind::Land) {
            if (const Result<ThemedMap> map = drawThemedMap(*generator, request, theme, {.stop = stop}))
                return showing(map->pixels, map->legend);
        } else if (const auto pixels = drawMap(*generator, reader, cache.get(), request, {.stop = stop},
                                               showsProgress ? showSoFar : nullptr)) {
            return showing(*pixels);
        }
        return [this] { redrawSoon(); }; // The view reports a generator that fails, and the last picture stays.
    });
}

void MapPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!picture_.isNull())
        painter.drawImage(areaOf(displayed_), picture_);
    const glm::dvec2 corner = placeAt({0, 0});
    overlays_->paint(painter, {QPointF(corner.x, corner.y), QSizeF(size()) * metresPerPixel_});
    painter.setRenderHint(QPainter::Antialiasing);
    if (const std::optional<Box> box = editing_.selection()) {
        const QRectF area(pointOf({box->min.x, box->min.z}), pointOf({box->max.x + 1, box->max.z + 1}));
        painter.setPen(QPen(QColor::fromRgb(selectionColour), 1.5));
        painter.drawRect(area.intersected(rect().adjusted(-4, -4, 4, 4)));
    }
    landmarks_->paint(painter, std::bind_front(&MapPanel::pointOf, this));
    if (toolUsesMap())
        paintMarks(painter);
    paintCamera(painter);
    paintScale(painter);
    paintLegend(painter, legend_, rect());
}

void MapPanel::paintMarks(QPainter& painter) const
{
    const Marks marks = editing_.toolbox().marks();
    const QRectF around = QRectF(rect()).adjusted(-20, -20, 20, 20);
    for (const bool isShadow : {true, false})
        for (const Marks::Line& line : marks.lines) {
            const QLineF drawn(pointOf({line.from.x, line.from.z}), pointOf({line.to.x, line.to.z}));
            if (!line.onTop || !around.intersects(QRectF(drawn.p1(), drawn.p2()).normalized().adjusted(-1, -1, 1, 1)))
                continue;
            painter.setPen(QPen(isShadow ? QColor(20, 20, 20) : QColor::fromRgb(line.colour),
                                0.8 * line.width + (isShadow ? 1.2 : 0), Qt::SolidLine, Qt::RoundCap));
            if (line.from == line.to)
                painter.drawPoint(drawn.p1());
            else
                painter.drawLine(drawn);
        }
}

void MapPanel::paintCamera(QPainter& painter) const
{
    constexpr double reach = 34;
    const Camera& camera = view_.camera();
    const QPointF at = pointOf({camera.position.x, camera.position.z});
    const double half = glm::degrees(std::atan(camera.halfExtent(1.0 * view_.width() / view_.height()).x));
    QRadialGradient beam(at, reach);
    beam.setStops({{0, QColor(255, 255, 255, 220)}, {1, QColor(255, 255, 255, 20)}});
    painter.setPen(Qt::NoPen);
    painter.setBrush(beam);
    painter.drawPie(QRectF(at, at).adjusted(-reach, -reach, reach, reach), qRound(16 * (90 - camera.yaw - half)),
                    qRound(32 * half));
    painter.setPen(QPen(Qt::white, 1.5));
    painter.setBrush(QColor::fromRgb(0xe8452f));
    painter.drawEllipse(at, 4, 4);
}

void MapPanel::paintScale(QPainter& painter) const
{
    const double metres = roundLength(100 * metresPerPixel_);
    const QRectF bar(8, height() - 11, metres / metresPerPixel_, 3);
    const QString text = (metres < 1000 ? tr("%1 m").arg(metres) : tr("%1 km").arg(metres / 1000)) +
                         (displayed_.contours > 0 ? tr(" · contours every %1 m").arg(displayed_.contours) : QString());
    for (const auto& [offset, colour] : {std::pair(QPointF(1, 1), Qt::black), {QPointF(), Qt::white}}) {
        painter.fillRect(bar.translated(offset), colour);
        painter.setPen(colour);
        painter.drawText(bar.topLeft() + offset - QPointF(0, 4), text);
    }
}

void MapPanel::resizeEvent(QResizeEvent* /*event*/)
{
    frameArea();
    redrawSoon();
}

void MapPanel::showEvent(QShowEvent* /*event*/)
{
    redrawSoon();
}

void MapPanel::mousePressEvent(QMouseEvent* event)
{
    dragged_ = event->position();
    if (landmarks_->isSetting() && event->button() == Qt::LeftButton)
        landmarks_->press(placeAt(dragged_));
    if (toolUsesMap() && event->button() == Qt::LeftButton) {
        // Enter and Esc are the view's keys.
        (view_.isVisible() ? static_cast<QWidget&>(view_) : *this).setFocus();
        editing_.use([&](Toolbox& toolbox) { toolbox.press(pointerOf(*event)); });
    }
}

void MapPanel::mouseReleaseEvent(QMouseEvent* event)
{
    if (toolUsesMap() && event->button() == Qt::LeftButton)
        editing_.use([&](Toolbox& toolbox) { toolbox.release(pointerOf(*event)); });
    if (event->button() == Qt::LeftButton)
        landmarks_->release();
}

void MapPanel::leaveEvent(QEvent* /*event*/)
{
    inspector_.pointAt(std::nullopt);
    if (editing_.toolbox().pointer().onMap)
        editing_.use([this](Toolbox& toolbox) { toolbox.point({.camera = view_.camera(), .inView = false}); });
}

void MapPanel::mouseMoveEvent(QMouseEvent* event)
{
    inspector_.pointAt(glm::ivec2(glm::floor(placeAt(event->position()))));
    if (toolUsesMap())
        editing_.use([&](Toolbox& toolbox) { toolbox.point(pointerOf(*event)); });
    if (landmarks_->isSetting())
        landmarks_->drag(placeAt(event->position()));
    if (!(event->buttons() & (toolUsesMap() || landmarks_->isSetting() ? Qt::RightButton | Qt::MiddleButton
                                                                       : Qt::MouseButtons(Qt::AllButtons))))
        return;
    framed_.reset();
    follow_->setChecked(false);
    moveTo(centre_ + placeAt(std::exchange(dragged_, event->position())) - placeAt(event->position()));
}

void MapPanel::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (toolUsesMap() && event->button() == Qt::LeftButton) {
        mousePressEvent(event);
        return;
    }
    const glm::dvec2 place = placeAt(event->position());
    navigator_.goTo({place.x, place.y, std::nullopt});
    follow_->setChecked(!framed_);
}

void MapPanel::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    event->setAccepted((key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape) &&
                       view_.input().handle(*event));
}

void MapPanel::wheelEvent(QWheelEvent* event)
{
    if (toolUsesMap())
        follow_->setChecked(false);
    framed_.reset();
    const QPointF fixed = follow_->isChecked() ? QRectF(rect()).center() : event->position();
    const glm::dvec2 place = placeAt(fixed);
    metresPerPixel_ = std::clamp(metresPerPixel_ * std::exp2(event->angleDelta().y() / -240.0), minScale, maxScale);
    moveTo(centre_ + place - placeAt(fixed));
}

const PanelType mapPanel{"map", "Map", "The land from above, the export area and the spawn", makePanel<MapPanel>,
                         PanelGroup::Lists};

} // namespace terrane
