#pragma once

#include "model/editing.hpp"
#include "render/device.hpp"
#include "render/renderer.hpp"
#include "tools/flight.hpp"
#include "tools/navigation.hpp"

#include <QElapsedTimer>
#include <QRhiWidget>

class QSinglePointEvent;

namespace terrane {

/// The 3D view. It hands input to the tools, and draws only when something has changed.
class WorldView : public QRhiWidget {
    Q_OBJECT

public:
    WorldView(Editing& editing, GraphicsApi api, QWidget* parent = nullptr);

    const Camera& camera() const { return scene_.camera; }
    void setCamera(const Camera& camera);
    /// The paste, or else the selection, or else what is under the pointer.
    void frameSelection();
    void setViewDistance(int metres);
    void setCellPixels(int pixels);
    void setEffects(const Effects& effects);
    void setHour(double hour);
    void setOverlay(Overlay overlay);
    Overlay overlay() const { return scene_.overlay; }
    /// Hides everything above that height.
    void setSlice(std::optional<int> height);
    /// Without the tools' marks.
    QImage screenshot();

    const std::optional<RayHit>& hovered() const { return hovered_; }
    /// What is under the pointer, or with that elsewhere, in the middle of the view.
    std::optional<RayHit> lookedAt() const { return hitAt(pointer()); }
    double flightSpeed() const { return flight_.speed(); }
    const FrameStatistics& statistics() const { return statistics_; }

Q_SIGNALS:
    /// Unlike `frameSubmitted`, not when the window only repaints around the view.
    void frameDrawn();
    void failed(const terrane::Error& error);

protected:
    void initialize(QRhiCommandBuffer* commands) override;
    void render(QRhiCommandBuffer* commands) override;
    void releaseResources() override;

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void drawFrame(QRhiCommandBuffer& commands);
    void applyDistance();
    void fly();
    void steer(QKeyEvent* event, bool pressed);
    void track(const QSinglePointEvent& event);
    void endCameraDrag();
    Pointer pointer() const;
    std::optional<RayHit> hitAt(const Pointer& pointer) const;
    /// What is pointed at, or over the sky a point about as far off as the ground is.
    glm::dvec3 pivotAt(const Pointer& pointer) const;
    /// Tells the tools where the pointer is. True if the picture would change.
    bool point();

    Editing& editing_;
    Document& document_;
    Scene scene_;
    int viewDistance_ = defaultViewDistance;
    std::optional<int> slice_;

    bool isTakingScreenshot_ = false;

    Flight flight_;
    QElapsedTimer sinceFlight_;
    std::optional<QPointF> mouse_;
    Qt::KeyboardModifiers modifiers_;
    std::optional<CameraDrag> cameraDrag_;
    Qt::MouseButton cameraButton_ = Qt::NoButton;
    double wheelSteps_ = 0;
    std::optional<RayHit> hovered_;

    std::unique_ptr<Renderer> renderer_;
    QRhi* rendererRhi_ = nullptr;
    bool rendererIsOutdated_ = false, trimWanted_ = false, broken_ = false;
    FrameStatistics statistics_;
    /// When the last frame was recorded, if it asked for another.
    std::optional<Clock::time_point> busySince_;
};

} // namespace terrane
