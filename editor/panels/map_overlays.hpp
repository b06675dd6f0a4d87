#pragma once

#include "model/latest_only_task.hpp"
#include "panels/panels.hpp"

#include <QImage>
#include <QToolButton>

class QPainter;
class QSpinBox;

namespace terrane {

/// The map's button for contours, a grid and a reference image, of which it draws the last two. A world keeps the
/// image's path and place as a note.
class MapOverlays : public QToolButton {
    Q_OBJECT

public:
    MapOverlays(const WindowContext& ui, QWidget& map);

    /// Returns the metres between contours that suit a scale, or 0 for none.
    int contourInterval(double metresPerPixel) const;
    /// `shown` is the map's area in metres.
    void paint(QPainter& painter, const QRectF& shown);

Q_SIGNALS:
    void changed();

private:
    QAction* addToggle(ActionRegistry& actions, const ActionSpec& spec);
    void addPlacing();
    void load(const QString& file);
    void store();
    void paintGrid(QPainter& painter) const;

    Document& document_;
    Notifications& notifications_;
    QAction *contours_, *grid_, *placing_ = nullptr, *removing_;
    /// These hold the image's centre, width and opacity, by their keys in the note.
    QMap<QString, QSpinBox*> fields_;
    QString file_;
    QImage image_;
    QRectF shown_;
    LatestOnlyTask loading_{document_.executor()};
};

/// Returns the largest of 1, 2 and 5 times a power of ten that is no more than `metres`.
double roundLength(double metres);

} // namespace terrane
