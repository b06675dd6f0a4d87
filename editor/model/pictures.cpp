#include "model/pictures.hpp"

#include "model/qt_text.hpp"

#include <QPainter>

namespace terrane {
namespace {

constexpr int legendPadding = 5, legendLine = 15;

QFont legendFont()
{
    QFont font;
    font.setPixelSize(11);
    return font;
}

QColor legendBackground()
{
    return {16, 19, 24, 215};
}

int linesIn(const Legend& legend, int maxHeight)
{
    const int fixed = legend.ramp ? 3 : 1;
    const int room = std::max((maxHeight - 2 * legendPadding) / legendLine, fixed);
    return std::min(fixed + static_cast<int>(legend.entries.size()), room);
}

} // namespace

QImage imageOf(std::span<const Colour> pixels, int width)
{
    QImage image(width, static_cast<int>(pixels.size() / width), QImage::Format_RGB32);
    std::ranges::transform(pixels, reinterpret_cast<QRgb*>(image.bits()),
                           [](Colour colour) { return colour | 0xff000000; });
    return image;
}

QSize sizeOfLegend(const Legend& legend, int maxHeight)
{
    constexpr int maxWidth = 220;
    const QFontMetrics metrics(legendFont());
    int width = std::max(metrics.horizontalAdvance(toQt(legend.title)), legend.ramp ? 110 : 0);
    for (const std::string& name : legend.entries | std::views::keys)
        width = std::max(width, legendLine + metrics.horizontalAdvance(toQt(name)));
    return {std::min(width, maxWidth) + 2 * legendPadding + 1,
            linesIn(legend, maxHeight) * legendLine + 2 * legendPadding};
}

void paintLegend(QPainter& painter, const Legend& legend, const QRect& area)
{
    QRect box(QPoint(), sizeOfLegend(legend, area.height() - 8));
    if (legend.title.empty() || box.width() > area.width() * 3 / 4 || box.height() > area.height())
        return;
    box.moveBottomRight(area.bottomRight() - QPoint(4, 4));
    painter.save();
    painter.fillRect(box, legendBackground());
    painter.setFont(legendFont());
    painter.setPen(Qt::white);
    QRect line(box.topLeft() + QPoint(legendPadding, legendPadding),
               QSize(box.width() - 2 * legendPadding, legendLine));
    painter.drawText(line, Qt::AlignVCenter, toQt(legend.title));
    if (const std::optional<Ramp> ramp = legend.ramp) {
        line.translate(0, legendLine);
        for (int x = 0; x < line.width(); ++x) {
            const float value =
                std::lerp(ramp->low, ramp->high, static_cast<float>(x) / static_cast<float>(line.width() - 1));
            painter.fillRect(line.left() + x, line.top() + 3, 1, legendLine - 4,
                             QColor::fromRgb(ramp->colourOf(value)));
        }
        line.translate(0, legendLine);
        const auto textOf = [](float value) {
            return QString::number(value, std::abs(value) >= 100 && std::abs(value) < 1e6 ? 'f' : 'g',
                                   std::abs(value) >= 100 ? 0 : 3);
        };
        painter.drawText(line, Qt::AlignVCenter, textOf(ramp->low));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, textOf(ramp->high));
    }
    for (const auto& [name, colour] : legend.entries) {
        line.translate(0, legendLine);
        if (line.bottom() > box.bottom())
            break;
        painter.fillRect(line.left(), line.top() + 3, 10, 10, QColor::fromRgb(colour));
        painter.drawText(line.adjusted(legendLine, 0, 0, 0), Qt::AlignVCenter, toQt(name));
    }
    painter.restore();
}

void paintCaption(QPainter& painter, const QString& text, const QRect& area)
{
    painter.save();
    QFont font;
    font.setPixelSize(std::clamp(area.height() / 16, 11, 24));
    painter.setFont(font);
    painter.setPen(QColor::fromRgb(mapBackground));
    painter.drawRect(area.adjusted(0, 0, -1, -1));
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width() - 2 * legendPadding);
    const QRect box(area.topLeft(),
                    painter.fontMetrics().size(Qt::TextSingleLine, shown) + QSize(2 * legendPadding, legendPadding));
    painter.fillRect(box, legendBackground());
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, shown);
    painter.restore();
}

} // namespace terrane
