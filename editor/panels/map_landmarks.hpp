#pragma once

#include "model/document.hpp"

#include <QWidget>

class QToolButton;

namespace terrane {

/// Draws the export area and the spawn on the map, and has a button for setting each.
class MapLandmarks : public QObject {
    Q_OBJECT

public:
    MapLandmarks(Document& document, QWidget& map);

    /// Returns whether a button is checked, so that the left mouse button sets its landmark.
    bool isSetting() const;
    QString hint() const;
    void press(glm::dvec2 place);
    void drag(glm::dvec2 place);
    void release();
    void paint(QPainter& painter, const std::function<QPointF(glm::dvec2)>& pointOf) const;

Q_SIGNALS:
    void changed();

private:
    Document& document_;
    QToolButton *area_, *spawn_;
    std::optional<Segment> dragged_;
};

} // namespace terrane
