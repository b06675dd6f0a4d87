#pragma once

#include "model/editor_model.hpp"
#include "render/renderer.hpp"
#include "tools/navigation.hpp"
#include "tools/walker.hpp"

#include <QElapsedTimer>
#include <QWidget>

class QSinglePointEvent;

namespace terrane {

/// Turns the 3D view's mouse and key events into camera moves and input for the tools.
class ViewInput {
public:
    /// Keeps references to the view's scene and statistics, which say what is on screen.
    ViewInput(QWidget& view, EditorModel& model, const Scene& scene, const FrameStatistics& statistics);

    /// Returns true if the event needs no further handling.
    bool handle(QEvent& event);
    /// Flies or walks for the time since the last call.
    void move();
    /// Returns whether `move` must be called again soon.
    bool isMoving() const { return flight_.moving() || (navigator_.isWalking() && walker_.isInMotion()); }
    /// Returns whether the view keeps a key for moving, confirming or cancelling, so that it can be no shortcut.
    static bool isOwnKey(const QKeyEvent& event);
    /// Tells the tools where the pointer is. Returns true if `marks` or `hovered` has changed.
    bool updatePointer();
    /// Frames the paste, or else the selection, or else the block that is looked at.
    void frameSelection();

    const Flight& flight() const { return flight_; }
    const Marks& marks() const { return marks_; }
    const std::optional<RayHit>& hovered() const { return hovered_; }
    /// Returns the block under the pointer, or in the middle of the view if the pointer is elsewhere.
    std::optional<RayHit> lookedAt() const { return hitAt(pointer()); }

private:
    void mousePressed(const QMouseEvent& event);
    void mouseReleased(const QMouseEvent& event);
    void mouseMoved(const QMouseEvent& event);
    void wheelTurned(const QWheelEvent& event);
    bool keyChanged(const QKeyEvent& event, bool pressed);
    void focusLost();
    void escape();
    void walk(double seconds);

    void track(const QSinglePointEvent& event);
    void endCameraDrag();
    Camera camera() const { return navigator_.camera(); }
    Pointer pointer() const;
    std::optional<RayHit> hitAt(const Pointer& pointer) const;
    /// Returns the point under the pointer, or over the sky a point about as far away as the ground.
    glm::dvec3 pivotAt(const Pointer& pointer) const;

    QWidget& view_;
    Editing& editing_;
    Document& document_;
    CameraNavigator& navigator_;
    Hotbar& hotbar_;
    Notifications& notifications_;
    const Scene& scene_;
    const FrameStatistics& statistics_;

    Flight flight_;
    Walker walker_;
    QElapsedTimer sinceMove_;
    std::optional<QPointF> mouse_;
    Qt::KeyboardModifiers modifiers_;
    std::optional<CameraDrag> cameraDrag_;
    Qt::MouseButton cameraButton_ = Qt::NoButton;
    double wheelSteps_ = 0;
    std::optional<RayHit> hovered_;
    Marks marks_;
};

} // namespace terrane
