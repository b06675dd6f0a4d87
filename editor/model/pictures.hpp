#pragma once

// The commands and the editor draw their maps' legends alike.

#include "inspect/themed_map.hpp"

#include <QImage>

class QPainter;

namespace terrane {

/// The pixels run row by row.
QImage imageOf(std::span<const Colour> pixels, int width);

QSize sizeOfLegend(const Legend& legend, int maxHeight);
/// Paints a legend in the lower right corner of an area, unless it would cover most of that.
void paintLegend(QPainter& painter, const Legend& legend, const QRect& area);
/// Frames an area, and writes in its upper left corner.
void paintCaption(QPainter& painter, const QString& text, const QRect& area);

} // namespace terrane
