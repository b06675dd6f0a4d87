#include "panels/map_landmarks.hpp"

#include "widgets/theme.hpp"

#include <QPainter>
#include <QToolButton>

namespace terrane {
namespace {

glm::ivec2 columnUnder(glm::dvec2 place)
{
    return glm::clamp<2, double>(glm::floor(place), -worldReach, worldReach);
}

/// Rounds outward to whole Minecraft chunks.
Area roundedArea(const Segment& dragged)
{
    return {dragged.bounds().min & ~15, glm::min(dragged.bounds().max | 15, worldReach)};
}

} // namespace

MapLandmarks::MapLandmarks(Document& document, QWidget& map)
    : QObject(&map), document_(document), area_(new QToolButton(&map)), spawn_(new QToolButton(&map))
{
    int row = 0;
    for (const auto& [button, name, icon, help] :
         {std::tuple(area_, "setExportArea", "area", tr("Drag out the export area")),
          {spawn_, "setSpawn", "flag", tr("Click where players start")}}) {
        button->setObjectName(name);
        button->setIcon(iconNamed(icon));
        button->setToolTip(help);
        button->setCheckable(true);
        button->setCursor(Qt::ArrowCursor);
        button->setFocusPolicy(Qt::TabFocus);
        button->move(6, 6 + ++row * (button->sizeHint().height() + 2));
        connect(button, &QToolButton::clicked, this, [this, other = button == area_ ? spawn_ : area_] {
            other->setChecked(false);
            Q_EMIT changed();
        });
    }
    connect(&document, &Document::changed, this, [this, shown = Landmarks()] mutable {
        if (const Landmarks& now = document_.snapshot().state.landmarks; std::exchange(shown, now) != now)
            Q_EMIT changed();
    });
}

bool MapLandmarks::isSetting() const
{
    return area_->isChecked() || spawn_->isChecked();
}

QString MapLandmarks::hint() const
{
    return area_->isChecked() ? tr("Drag: set the export area · Click: remove it") : tr("Click: set the spawn");
}

void MapLandmarks::press(glm::dvec2 place)
{
    dragged_ = {columnUnder(place), columnUnder(place)};
}

void MapLandmarks::drag(glm::dvec2 place)
{
    if (dragged_)
        dragged_->to = columnUnder(place);
    Q_EMIT changed();
}

void MapLandmarks::release()
{
    const std::optional<Segment> ended = std::exchange(dragged_, std::nullopt);
    if (!ended)
        return;
    document_.changeLandmarks([dragged = *ended, setsSpawn = spawn_->isChecked()](Landmarks& landmarks) {
        if (setsSpawn)
            landmarks.spawn = dragged.to;
        else
            landmarks.exportArea = dragged.from == dragged.to ? std::nullopt : std::optional(roundedArea(dragged));
    });
    area_->setChecked(false);
    spawn_->setChecked(false);
    Q_EMIT changed();
}

void MapLandmarks::paint(QPainter& painter, const std::function<QPointF(glm::dvec2)>& pointOf) const
{
    const Landmarks& stored = document_.snapshot().state.landmarks;
    const std::optional<Area> area = dragged_ && area_->isChecked() ? roundedArea(*dragged_) : stored.exportArea;
    for (const auto& [offset, colour] :
         {std::pair(QPointF(1, 1), QColor(0, 0, 0, 170)), {QPointF(), QColor(0xff, 0xe0, 0x66)}}) {
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(Qt::NoBrush);
        if (area) {
            const QRectF frame =
                QRectF(pointOf(area->min), pointOf(area->max + 1)).intersected(painter.window().adjusted(-4, -4, 4, 4));
            const glm::ivec2 size = area->max - area->min + 1;
            painter.drawRect(frame.translated(offset));
            if (!frame.isEmpty())
                painter.drawText(frame.translated(offset).adjusted(0, 0, -6, -4),
                                 Qt::AlignRight | Qt::AlignBottom | Qt::TextDontClip,
                                 tr("%1 × %2 m").arg(size.x).arg(size.y));
        }
        if (stored.spawn) {
            const QPointF foot = pointOf(glm::dvec2(*stored.spawn) + 0.5) + offset;
            painter.setBrush(colour);
            painter.drawPolygon(QPolygonF({{0, 0}, {0, -16}, {9, -12}, {0, -8}}).translated(foot));
        }
    }
    painter.setBrush(Qt::NoBrush);
}

} // namespace terrane
