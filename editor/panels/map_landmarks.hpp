#pragma once

#include "model/document.hpp"

#include <QWidget>

class QToolButton;

namespace terrane {

/// The export area and the spawn on the map, and the two buttons for setting them.
class MapLandmarks : public QObject {
    Q_OBJECT

public:
    MapLandmarks(Document& document, QWidget& map);

    /// The left button then sets one of them.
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
