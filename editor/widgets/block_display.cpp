#include "widgets/block_display.hpp"

#include "model/qt_text.hpp"

#include <QPainter>

namespace terrane {

QIcon swatch(const BlockLook& look)
{
    constexpr int size = 64;
    QPixmap pixmap(size, size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0, 0, 0, 70), 2));
    painter.setOpacity(look.form == Form::Glass ? 0.6 : 1);
    const QColor colour = QColor::fromRgb(look.colourUnder(defaultTint));
    const auto face = [&](int darkness, const QPolygon& corners) {
        painter.setBrush(colour.darker(darkness));
        painter.drawPolygon(corners);
    };
    face(100, {{32, 3}, {59, 17}, {32, 31}, {5, 17}});
    face(125, {{5, 17}, {32, 31}, {32, 61}, {5, 47}});
    face(160, {{59, 17}, {32, 31}, {32, 61}, {59, 47}});
    painter.end();
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

QString displayName(Block block)
{
    QString name = toQt(block.state());
    if (!name.startsWith("minecraft:"))
        return name;
    name = name.section(':', 1).replace('_', ' ').replace('[', " [");
    return name.left(1).toUpper() + name.mid(1);
}

} // namespace terrane
