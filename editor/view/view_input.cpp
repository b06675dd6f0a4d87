// The view's mouse and keys.

#include "view/world_view.hpp"

#include <QKeyEvent>
#include <QMouseEvent>

namespace terrane {
namespace {

/// By where a key is, not by what it prints, so that the same fingers fly on any layout. X11 and Wayland share these
/// codes.
std::optional<FlightDirection> flightDirectionOf(const QKeyEvent& event)
{
    struct Binding {
        quint32 scanCode;
        Qt::Key arrow;
        FlightDirection direction;
    };
    static constexpr std::array<Binding, 6> bindings{{{25, Qt::Key_Up, FlightDirection::Forward},
                                                      {39, Qt::Key_Down, FlightDirection::Back},
                                                      {38, Qt::Key_Left, FlightDirection::Left},
                                                      {40, Qt::Key_Right, FlightDirection::Right},
                                                      {24, Qt::Key_PageDown, FlightDirection::Down},
                                                      {26, Qt::Key_PageUp, FlightDirection::Up}}};
    for (const Binding& binding : bindings)
        if (binding.scanCode == event.nativeScanCode() || binding.arrow == event.key())
            return binding.direction;
    return std::nullopt;
}

} // namespace

Pointer WorldView::pointer() const
{
    const QPointF at = mouse_.value_or(QRectF(rect()).center());
    return {.camera = camera(),
            .at = {at.x(), at.y()},
            .viewSize = {width(), height()},
            .inView = mouse_ && !cameraDrag_,
            .distance = scene_.distance,
            .overNothing = statistics_.chunks == 0 && document_.session() != nullptr &&
                           document_.session()->streamer().status().waiting == 0,
            .shift = modifiers_.testFlag(Qt::ShiftModifier),
            .control = modifiers_.testFlag(Qt::ControlModifier)};
}

std::optional<RayHit> WorldView::hitAt(const Pointer& pointer) const
{
    return document_.session() ? document_.session()->streamer().pick(pointer.ray(), pointer.distance, false)
                               : std::nullopt;
}

glm::dvec3 WorldView::pivotAt(const Pointer& pointer) const
{
    const auto distanceOf = [&](const RayHit& hit) {
        return glm::distance(glm::dvec3(hit.voxel) + 0.5 + glm::dvec3(hit.normal) / 2.0, camera().position);
    };
    Pointer lookingDown = pointer;
    lookingDown.at = pointer.viewSize / 2.0;
    lookingDown.camera.pitch = -90;
    const double distance =
        hitAt(pointer)
            .transform(distanceOf)
            .value_or(32 + 2 * hitAt(lookingDown).transform(distanceOf).value_or(std::abs(camera().position.y) / 2));
    return camera().position + pointer.ray().direction * distance;
}

bool WorldView::point()
{
    const Pointer now = pointer();
    if (mouse_ || !editing_.toolbox() || !editing_.toolbox()->pointer().onMap)
        editing_.point(now);
    Marks marks = editing_.toolbox() && !isTakingScreenshot_ ? editing_.toolbox()->marks() : Marks();
    if (cameraDrag_ && cameraDrag_->kind() != CameraDrag::Kind::Look && cameraDrag_->hasMoved())
        marks.lines.push_back({cameraDrag_->pivot(), cameraDrag_->pivot(), addingColour, 7, true});
    const auto before = std::exchange(hovered_, now.inView ? hitAt(now) : std::nullopt);
    std::swap(scene_.marks, marks);
    return marks != scene_.marks || before != hovered_;
}

void WorldView::frameSelection()
{
    const auto around = [](const RayHit& hit) { return Box{hit.voxel, hit.voxel}.grownBy(8); };
    if (const auto box =
            editing_.floatingPaste().transform(&FloatingPaste::box).or_else([&] { return editing_.selection(); }).or_else([&] {
                return lookedAt().transform(around);
            }))
        setCamera(framing(camera(), *box, pointer().aspect()));
}

void WorldView::fly()
{
    constexpr double maxSeconds = 0.5; // after a stall, do not leap
    if (flight_.moving())
        flight_.advance(scene_.camera, std::min(static_cast<double>(sinceFlight_.nsecsElapsed()) * 1e-9, maxSeconds));
    sinceFlight_.start();
}

void WorldView::track(const QSinglePointEvent& event)
{
    mouse_ = event.position();
    modifiers_ = event.modifiers();
}

void WorldView::mousePressEvent(QMouseEvent* event)
{
    using enum CameraDrag::Kind;
    track(*event);
    if (cameraDrag_)
        return;
    const Pointer pressed = pointer();
    // Many window managers keep Alt-drag for themselves, and many touchpads have no middle button.
    if (event->button() == Qt::RightButton && !pressed.shift && !pressed.control) {
        cameraDrag_.emplace(Look, pressed, camera().position);
        setCursor(Qt::BlankCursor);
    } else if (event->button() == Qt::RightButton || event->button() == Qt::MiddleButton ||
               modifiers_.testFlag(Qt::AltModifier)) {
        cameraDrag_.emplace(pressed.shift ? Pan : Orbit, pressed, pivotAt(pressed));
    } else if (event->button() == Qt::LeftButton) {
        editing_.use([&](Toolbox& toolbox) { toolbox.press(pressed); });
    }
    cameraButton_ = cameraDrag_ ? event->button() : Qt::NoButton;
    update();
}

void WorldView::mouseReleaseEvent(QMouseEvent* event)
{
    track(*event);
    if (cameraDrag_ && event->button() == cameraButton_) {
        const bool isClick = !cameraDrag_->hasMoved();
        endCameraDrag();
        if (isClick && event->button() == Qt::MiddleButton)
            editing_.use([&](Toolbox& toolbox) { toolbox.pickBlock(pointer()); });
        else if (const auto hit = hitAt(pointer());
                 isClick && event->button() == Qt::RightButton && hit && hasContents(hit->block))
            editing_.readContents(hit->voxel);
    } else if (event->button() == Qt::LeftButton) {
        editing_.use([&](Toolbox& toolbox) { toolbox.release(pointer()); });
    }
}

void WorldView::endCameraDrag()
{
    cameraDrag_.reset();
    unsetCursor();
    update();
}

void WorldView::mouseMoveEvent(QMouseEvent* event)
{
    track(*event);
    if (cameraDrag_)
        cameraDrag_->moveTo(pointer().at, scene_.camera);
    if (cameraDrag_ || point())
        update();
}

void WorldView::wheelEvent(QWheelEvent* event)
{
    track(*event);
    const double steps = event->angleDelta().y() / 120.0;
    if (modifiers_.testFlag(Qt::ControlModifier)) {
        // A touchpad sends fractions of a step.
        double whole = 0;
        wheelSteps_ = std::modf(wheelSteps_ + steps, &whole);
        editing_.use([&](Toolbox& toolbox) { toolbox.adjust(static_cast<int>(whole)); });
    } else if (flight_.moving() || (cameraDrag_ && cameraDrag_->kind() == CameraDrag::Kind::Look)) {
        fly();
        flight_.changeSpeed(steps);
    } else {
        zoomToward(scene_.camera, pivotAt(pointer()), steps);
    }
    update();
}

bool WorldView::event(QEvent* event)
{
    // On other layouts, a flight key may print a letter that is also a shortcut.
    if (const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
        key != nullptr && flightDirectionOf(*key) && !key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        event->accept();
        return true;
    }
    return QRhiWidget::event(event);
}

void WorldView::steer(QKeyEvent* event, bool pressed)
{
    if (event->key() == Qt::Key_Shift || event->key() == Qt::Key_Control) {
        modifiers_.setFlag(event->key() == Qt::Key_Shift ? Qt::ShiftModifier : Qt::ControlModifier, pressed);
        update();
    }
    const std::optional<FlightDirection> direction = flightDirectionOf(*event);
    event->setAccepted(direction.has_value());
    if (!direction || event->isAutoRepeat() || (pressed && event->modifiers().testFlag(Qt::ControlModifier)))
        return;
    fly(); // so that a tap between two frames still counts
    flight_.hold(*direction, pressed);
    update();
}

void WorldView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        editing_.escape();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        editing_.use(&Toolbox::placePaste);
    else
        steer(event, true);
}

void WorldView::keyReleaseEvent(QKeyEvent* event)
{
    steer(event, false);
}

void WorldView::leaveEvent(QEvent* /*event*/)
{
    mouse_.reset();
    update();
}

/// The releases of whatever is held will go elsewhere.
void WorldView::focusOutEvent(QFocusEvent* /*event*/)
{
    flight_.releaseAll();
    modifiers_ = {};
    endCameraDrag();
    if (editing_.toolbox() && editing_.toolbox()->isDragging() && !editing_.toolbox()->pointer().onMap)
        editing_.use([&](Toolbox& toolbox) { toolbox.release(pointer()); });
}

} // namespace terrane
