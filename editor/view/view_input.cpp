#include "view/view_input.hpp"

#include "system/conventions.hpp"

#include <QKeyEvent>
#include <QMouseEvent>

namespace terrane {
namespace {

/// Matches keys by their position, so that the same fingers fly on any layout. X11 and Wayland share these scan codes.
std::optional<FlightDirection> flightDirectionOf(const QKeyEvent& event)
{
    struct Binding {
        quint32 scanCode;
        Qt::Key arrow;
        FlightDirection direction;
    };
    static constexpr std::array<Binding, 6> bindings{{{17, Qt::Key_Up, FlightDirection::Forward},
                                                      {31, Qt::Key_Down, FlightDirection::Back},
                                                      {30, Qt::Key_Left, FlightDirection::Left},
                                                      {32, Qt::Key_Right, FlightDirection::Right},
                                                      {16, Qt::Key_PageDown, FlightDirection::Down},
                                                      {18, Qt::Key_PageUp, FlightDirection::Up}}};
    if (event.key() == Qt::Key_Space)
        return FlightDirection::Up;
    for (const Binding& binding : bindings)
        if (binding.scanCode + conventions().scanCodeOffset == event.nativeScanCode() || binding.arrow == event.key())
            return binding.direction;
    return std::nullopt;
}

} // namespace

ViewInput::ViewInput(QWidget& view, EditorModel& model, const Scene& scene, const FrameStatistics& statistics)
    : view_(view),
      editing_(model.editing),
      document_(model.document),
      navigator_(model.navigator),
      hotbar_(model.hotbar),
      notifications_(model.notifications),
      scene_(scene),
      statistics_(statistics)
{
    QObject::connect(&navigator_, &CameraNavigator::walkingChanged, &view, [this] {
        walker_ = {};
        view_.update();
    });
}

bool ViewInput::isOwnKey(const QKeyEvent& event)
{
    const bool endsInput =
        event.key() == Qt::Key_Escape || event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    return (endsInput || flightDirectionOf(event)) &&
           !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

bool ViewInput::handle(QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: mousePressed(static_cast<QMouseEvent&>(event)); return true;
    case QEvent::MouseButtonRelease: mouseReleased(static_cast<QMouseEvent&>(event)); return true;
    case QEvent::MouseMove: mouseMoved(static_cast<QMouseEvent&>(event)); return true;
    case QEvent::Wheel: wheelTurned(static_cast<QWheelEvent&>(event)); return true;
    case QEvent::KeyPress: return keyChanged(static_cast<QKeyEvent&>(event), true);
    case QEvent::KeyRelease: return keyChanged(static_cast<QKeyEvent&>(event), false);
    case QEvent::FocusOut: focusLost(); return false;
    case QEvent::Leave:
        mouse_.reset();
        view_.update();
        return false;
    case QEvent::ShortcutOverride:
        // On other layouts, a flight key may print a letter that is also a shortcut.
        event.setAccepted(isOwnKey(static_cast<QKeyEvent&>(event)));
        return event.isAccepted();
    default: return false;
    }
}

Pointer ViewInput::pointer() const
{
    const QPointF at = mouse_.value_or(QRectF(view_.rect()).center());
    return {.camera = camera(),
            .at = {at.x(), at.y()},
            .viewSize = {view_.width(), view_.height()},
            .inView = mouse_ && !cameraDrag_,
            .distance = scene_.distance,
            .overNothing = statistics_.chunks == 0 && document_.isOpen() && document_.streamStatus().waiting == 0,
            .shift = modifiers_.testFlag(Qt::ShiftModifier),
            .control = modifiers_.testFlag(Qt::ControlModifier)};
}

std::optional<RayHit> ViewInput::hitAt(const Pointer& pointer) const
{
    return document_.session() ? document_.session()->streamer().view()->pick(pointer.ray(), pointer.distance, false)
                               : std::nullopt;
}

glm::dvec3 ViewInput::pivotAt(const Pointer& pointer) const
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

bool ViewInput::updatePointer()
{
    const Pointer now = pointer();
    if (mouse_ || !editing_.toolbox().pointer().onMap)
        editing_.point(now);
    Marks fresh = editing_.toolbox().marks();
    if (cameraDrag_ && cameraDrag_->kind() != CameraDrag::Kind::Look && cameraDrag_->hasMoved())
        fresh.lines.push_back({cameraDrag_->pivot(), cameraDrag_->pivot(), addingColour, 7, true});
    const auto before = std::exchange(hovered_, now.inView ? hitAt(now) : std::nullopt);
    std::swap(marks_, fresh);
    return fresh != marks_ || before != hovered_;
}

void ViewInput::frameSelection()
{
    const auto around = [](const RayHit& hit) { return Box{hit.voxel, hit.voxel}.grownBy(8); };
    const auto& paste = editing_.floatingPaste();
    if (const auto box =
            paste ? paste->box() : editing_.selection().or_else([&] { return lookedAt().transform(around); }))
        navigator_.setCamera(framing(camera(), *box, pointer().aspect()));
}

void ViewInput::move()
{
    constexpr double maxSeconds = 0.5; // so that the camera does not jump after a stall
    const double seconds = isMoving() ? std::min(static_cast<double>(sinceMove_.nsecsElapsed()) * 1e-9, maxSeconds) : 0;
    sinceMove_.start();
    if (navigator_.isWalking()) {
        walk(seconds);
    } else if (Camera moved = camera(); flight_.moving()) {
        flight_.advance(moved, seconds);
        navigator_.setCamera(moved);
    }
}

void ViewInput::walk(double seconds)
{
    Camera moved = camera();
    const bool runs = modifiers_.testFlag(Qt::ShiftModifier);
    if (!walker_.advance(moved, *document_.session()->streamer().view(), flight_, runs, seconds)) {
        navigator_.setWalking(false);
        notifications_.inform(QObject::tr("There is no ground to walk on here"));
    } else if (moved != camera()) {
        navigator_.setCamera(moved);
    }
}

void ViewInput::track(const QSinglePointEvent& event)
{
    mouse_ = event.position();
    modifiers_ = event.modifiers();
}

void ViewInput::mousePressed(const QMouseEvent& event)
{
    using enum CameraDrag::Kind;
    track(event);
    if (cameraDrag_)
        return;
    const Pointer pressed = pointer();
    // Many window managers keep Alt-drag for themselves, and many touchpads have no middle button.
    const bool orbits =
        event.button() == Qt::RightButton || event.button() == Qt::MiddleButton || modifiers_.testFlag(Qt::AltModifier);
    if (navigator_.isWalking() ? orbits : event.button() == Qt::RightButton && !pressed.shift && !pressed.control) {
        cameraDrag_.emplace(Look, pressed, camera().position);
        view_.setCursor(Qt::BlankCursor);
    } else if (orbits) {
        cameraDrag_.emplace(pressed.shift ? Pan : Orbit, pressed, pivotAt(pressed));
    } else if (event.button() == Qt::LeftButton) {
        editing_.use([&](Toolbox& toolbox) { toolbox.press(pressed); });
    }
    cameraButton_ = cameraDrag_ ? event.button() : Qt::NoButton;
    view_.update();
}

void ViewInput::mouseReleased(const QMouseEvent& event)
{
    track(event);
    if (cameraDrag_ && event.button() == cameraButton_) {
        const bool isClick = !cameraDrag_->hasMoved();
        endCameraDrag();
        if (isClick && event.button() == Qt::MiddleButton)
            editing_.change([&](ToolContext& context) { context.pickBlock(pointer()); });
        else if (const auto hit = hitAt(pointer());
                 isClick && event.button() == Qt::RightButton && hit && hasContents(hit->block))
            editing_.readContents(hit->voxel);
    } else if (event.button() == Qt::LeftButton) {
        editing_.use([&](Toolbox& toolbox) { toolbox.release(pointer()); });
    }
}

void ViewInput::endCameraDrag()
{
    cameraDrag_.reset();
    view_.unsetCursor();
    view_.update();
}

void ViewInput::mouseMoved(const QMouseEvent& event)
{
    track(event);
    if (Camera moved = camera(); cameraDrag_) {
        cameraDrag_->moveTo(pointer().at, moved);
        navigator_.setCamera(moved);
    } else if (updatePointer()) {
        view_.update();
    }
}

void ViewInput::wheelTurned(const QWheelEvent& event)
{
    track(event);
    const double steps = event.angleDelta().y() / 120.0;
    const auto wholeSteps = [&] {
        // A touchpad sends fractions of a step.
        double whole = 0;
        wheelSteps_ = std::modf(wheelSteps_ + steps, &whole);
        return static_cast<int>(whole);
    };
    if (modifiers_.testFlag(Qt::ControlModifier)) {
        editing_.use([&](Toolbox& toolbox) { toolbox.adjust(wholeSteps()); });
    } else if (navigator_.isWalking()) {
        hotbar_.scroll(-wholeSteps());
    } else if (flight_.moving() || (cameraDrag_ && cameraDrag_->kind() == CameraDrag::Kind::Look)) {
        move();
        flight_.changeSpeed(steps);
    } else {
        Camera moved = camera();
        zoomToward(moved, pivotAt(pointer()), steps);
        navigator_.setCamera(moved);
    }
    view_.update();
}

void ViewInput::escape()
{
    if (navigator_.isWalking() && !editing_.toolbox().hasUnfinished() && !document_.longEdit())
        navigator_.setWalking(false);
    else
        editing_.escape();
}

bool ViewInput::keyChanged(const QKeyEvent& event, bool pressed)
{
    if (pressed && event.key() == Qt::Key_Escape) {
        escape();
        return true;
    }
    if (pressed && (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)) {
        editing_.use(&Toolbox::confirm);
        return true;
    }
    if (event.key() == Qt::Key_Shift || event.key() == Qt::Key_Control) {
        modifiers_.setFlag(event.key() == Qt::Key_Shift ? Qt::ShiftModifier : Qt::ControlModifier, pressed);
        view_.update();
    }
    const std::optional<FlightDirection> direction = flightDirectionOf(event);
    if (direction && !event.isAutoRepeat() && (!pressed || !event.modifiers().testFlag(Qt::ControlModifier))) {
        move(); // so that a tap between two frames still counts
        flight_.hold(*direction, pressed);
        view_.update();
    }
    return direction.has_value();
}

/// Lets go of every key and button, since their releases will go to another widget.
void ViewInput::focusLost()
{
    flight_.releaseAll();
    modifiers_ = {};
    endCameraDrag();
    if (editing_.toolbox().isDragging() && !editing_.toolbox().pointer().onMap)
        editing_.use([&](Toolbox& toolbox) { toolbox.release(pointer()); });
}

} // namespace terrane
