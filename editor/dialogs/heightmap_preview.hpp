#pragma once

#include "dialogs/heightmap_summary.hpp"

#include <QImage>
#include <QWidget>

#include <memory>

namespace terrane {

/// How a heightmap would lie in the world.
struct HeightmapLayout {
    /// A sample's y is `offset + factor * sample`.
    double offset = 0, factor = 1;
    int seaLevel = 0;
    double widthInMetres = 1;

    double yOf(float sample) const { return offset + factor * sample; }
};

/// Shows a heightmap as a shaded map, above a histogram of its heights in the same colours.
class HeightmapPreview : public QWidget {
    Q_OBJECT

public:
    HeightmapPreview();

    void display(std::shared_ptr<const HeightmapSummary> summary, const HeightmapLayout& layout);
    /// Shows a few words in place of the map.
    void displayNote(const QString& note);

    /// Return where the map and the histogram are drawn.
    QRect mapArea() const;
    QRect histogramArea() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor colourOf(float sample) const;
    QImage shadedMap() const;
    void paintHistogram(QPainter& painter) const;

    std::shared_ptr<const HeightmapSummary> summary_;
    HeightmapLayout layout_;
    QImage map_;
    QString note_;
};

} // namespace terrane
