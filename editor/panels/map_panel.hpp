#pragma once

#include "lod/map.hpp"
#include "panels/map_landmarks.hpp"
#include "panels/map_overlays.hpp"
#include "panels/panels.hpp"

#include <QTimer>

class QSinglePointEvent;
class QToolButton;

namespace terrane {

/// Shows the world from above, north up, with the camera and the selection. Some tools work on it too.
class MapPanel : public QWidget {
    Q_OBJECT

public:
    explicit MapPanel(const WindowContext& ui);

    QSize sizeHint() const override { return {300, 280}; }
    /// Returns the x and z under a point of the panel.
    glm::dvec2 placeAt(QPointF point) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// These are in metres for each pixel.
    static constexpr double minScale = 0.125, usualScale = 4, maxScale = 512;

    /// Everything that the picture depends on, apart from its area.
    struct Content {
        std::weak_ptr<const Generator> generator;
        std::int64_t changeCount = 0;
        bool hasOldTheme = false;
    };

    QPointF pointOf(glm::dvec2 place) const;
    QRectF areaOf(const MapRequest& request) const;
    void moveTo(glm::dvec2 centre);
    void followCamera();
    void frameArea();
    bool isOutdated() const;
    void redrawSoon();
    void redraw();
    bool toolUsesMap() const
    {
        return editing_.chosen().worksOnMap && !editing_.floatingPaste() && !landmarks_->isSetting();
    }
    Pointer pointerOf(const QSinglePointEvent& event) const;
    void followTool();
    void paintMarks(QPainter& painter) const;
    void paintCamera(QPainter& painter) const;
    void paintScale(QPainter& painter) const;

    Editing& editing_;
    Document& document_;
    CameraNavigator& navigator_;
    Inspector& inspector_;
    PackLibrary& packs_;
    WorldView& view_;
    QToolButton* follow_;
    MapLandmarks* landmarks_;
    MapOverlays* overlays_;
    glm::dvec2 centre_{};
    double metresPerPixel_ = usualScale;
    QPointF dragged_;
    std::optional<Camera> shownCamera_;
    /// The map keeps all of this in sight, until it is moved or zoomed.
    std::optional<Area> framed_;

    QImage picture_;
    Legend legend_;
    MapRequest displayed_{}, requested_{};
    Content content_;
    QTimer redrawTimer_;
    LatestOnlyTask drawing_{document_.executor()};
};

} // namespace terrane
