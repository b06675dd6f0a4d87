#include "formats/block_registry.hpp"
#include "generate/biomes.hpp"
#include "inspect/land_statistics.hpp"
#include "panels/panels.hpp"

#include <QPainter>

namespace terrane {
namespace {

/// Charts the biomes and the heights of the square around the map's middle.
class ChartsPanel : public QWidget {
public:
    explicit ChartsPanel(const WindowContext& ui) : document_(ui.model.document), inspector_(ui.model.inspector)
    {
        setObjectName("charts");
        setMinimumHeight(120);
        timer_.setSingleShot(true);
        timer_.setInterval(300);
        connect(&timer_, &QTimer::timeout, this, &ChartsPanel::measure);
        connect(&document_, &Document::changed, this, &ChartsPanel::measureSoon);
        connect(&inspector_, &Inspector::mapAreaChanged, this, &ChartsPanel::measureSoon);
    }

    QSize sizeHint() const override { return {800, 220}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { measureSoon(); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), palette().base());
        const int line = fontMetrics().height() + 2;
        const QRect inside = rect().adjusted(8, 4, -8, -4);
        painter.drawText(inside, Qt::AlignTop, accessibleDescription());
        const QRect charts = inside.adjusted(0, line + 4, 0, 0);
        paintBiomes(painter, charts.adjusted(0, 0, -charts.width() / 2 - 12, 0), line);
        paintHeights(painter, charts.adjusted(charts.width() / 2 + 12, 0, 0, 0), line);
    }

private:
    void measureSoon()
    {
        if (!timer_.isActive() && isVisible())
            timer_.start();
    }

    void measure()
    {
        const auto& shown = document_.snapshot().shown;
        if (measuring_.isRunning() || !shown || (measuredOn_.lock() == shown && area_ == inspector_.mapArea()))
            return;
        measuredOn_ = shown;
        area_ = inspector_.mapArea();
        measuring_.start([this, shown, area = area_](const std::stop_token& stop) {
            constexpr int columnsAcross = 256;
            // The view reports a generator that fails.
            return [this, area, land = attempt([&] {
                                    return LandStatistics::of(*shown, area.centre, area.radius, columnsAcross,
                                                              {.stop = stop});
                                })] {
                land_ = land.value_or(land_);
                QString text = tr("The map's %1 km square: %2 % under water")
                                   .arg(area.radius / 500, 0, 'g', 3)
                                   .arg(100 * land_.water, 0, 'f', 1);
                if (!land_.histogram.empty())
                    text += tr(", ground from y = %1 to %2, mean %3")
                                .arg(land_.lowest)
                                .arg(land_.highest)
                                .arg(land_.meanHeight, 0, 'f', 1);
                setAccessibleDescription(text);
                update();
                measureSoon();
            };
        });
    }

    void paintBiomes(QPainter& painter, const QRect& area, int line) const
    {
        auto bars = land_.biomes;
        if (const auto room = static_cast<std::size_t>(std::max(area.height() / line, 1)); bars.size() > room) {
            const double rest =
                std::ranges::fold_left(bars | std::views::drop(room - 1) | std::views::values, 0.0, std::plus());
            const std::string name = tr("%1 others").arg(bars.size() - room + 1).toStdString();
            bars.resize(room - 1);
            bars.emplace_back(name, rest);
        }
        const int nameWidth = std::min(area.width() / 3, 170);
        const int numberWidth = fontMetrics().horizontalAdvance(" 100.0 %");
        const double largest = bars.empty() ? 1 : std::ranges::max(bars | std::views::values);
        for (int top = area.top(); const auto& [id, share] : bars) {
            const int length = qRound((area.width() - nameWidth - numberWidth - 6) * share / largest);
            painter.drawText(QRect(area.left(), top, nameWidth, line), Qt::AlignRight | Qt::AlignVCenter,
                             fontMetrics().elidedText(toQt(shortName(id)), Qt::ElideRight, nameWidth));
            painter.fillRect(area.left() + nameWidth + 6, top + 2, std::max(length, 1), line - 4,
                             QColor::fromRgb(colourOfBiome(id)));
            painter.drawText(QRect(area.left() + nameWidth + 6 + length, top, numberWidth, line), Qt::AlignVCenter,
                             tr(" %1 %").arg(100 * share, 0, 'f', 1));
            top += line;
        }
    }

    void paintHeights(QPainter& painter, const QRect& area, int line) const
    {
        if (land_.histogram.empty())
            return;
        const double largest = std::ranges::max(land_.histogram, {}, &LandStatistics::Band::share).share;
        const double barWidth = area.width() / static_cast<double>(land_.histogram.size());
        const int floor = area.bottom() - line;
        double freeFrom = area.left();
        for (double left = area.left(); const LandStatistics::Band& band : land_.histogram) {
            const double tall = band.share > 0 ? std::max((floor - area.top() - line) * band.share / largest, 1.0) : 0;
            painter.fillRect(QRectF(left, floor - tall, std::max(barWidth - 1, 1.0), tall), palette().highlight());
            if (const QString label = QString::number(band.low);
                left >= freeFrom && left + fontMetrics().horizontalAdvance(label) <= area.right()) {
                painter.drawLine(QLineF(left, floor, left, floor + 3));
                painter.drawText(QRectF(left + 2, floor + 1, 60, line), label);
                freeFrom = left + 48;
            }
            left += barWidth;
        }
        painter.drawText(area, Qt::AlignRight | Qt::AlignTop,
                         tr("Ground by y; the tallest bar is %1 %").arg(100 * largest, 0, 'f', 1));
    }

    Document& document_;
    Inspector& inspector_;
    LandStatistics land_;
    Inspector::Square area_;
    std::weak_ptr<const Generator> measuredOn_;
    QTimer timer_;
    LatestOnlyTask measuring_{document_.executor()};
};

} // namespace

const PanelType chartsPanel{"charts", "Charts", "Heights and the shares of biomes", makePanel<ChartsPanel>,
                            PanelGroup::Reports};

} // namespace terrane
