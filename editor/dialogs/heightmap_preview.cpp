#include "dialogs/heightmap_preview.hpp"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>

namespace terrane {
namespace {

constexpr int histogramHeight = 72;
constexpr int histogramGap = 10;

/// Interpolates between colours that are spread evenly from 0 to 1.
QColor colourAlong(std::span<const QRgb> stops, double place)
{
    const double scaled = std::clamp(place, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const std::size_t first = std::min(static_cast<std::size_t>(scaled), stops.size() - 2);
    const auto channel = [&](int (*of)(QRgb)) {
        return static_cast<int>(std::lerp(of(stops[first]), of(stops[first + 1]), scaled - static_cast<double>(first)));
    };
    return {channel(qRed), channel(qGreen), channel(qBlue)};
}

} // namespace

HeightmapPreview::HeightmapPreview()
{
    setMinimumSize(340, 380);
    setAccessibleName(tr("A map of the heightmap, and a histogram of its heights"));
}

void HeightmapPreview::display(std::shared_ptr<const HeightmapSummary> summary, const HeightmapLayout& layout)
{
    summary_ = std::move(summary);
    layout_ = layout;
    map_ = shadedMap();
    update();
}

void HeightmapPreview::displayNote(const QString& note)
{
    summary_.reset();
    note_ = note;
    update();
}

QRect HeightmapPreview::histogramArea() const
{
    return {0, height() - fontMetrics().height() - histogramHeight, width(), histogramHeight};
}

QRect HeightmapPreview::mapArea() const
{
    const QRect room(0, 0, width(), histogramArea().top() - histogramGap);
    QRect area({}, map_.size().scaled(room.size(), Qt::KeepAspectRatio).expandedTo({1, 1}));
    area.moveCenter(room.center());
    return area;
}

QColor HeightmapPreview::colourOf(float sample) const
{
    static constexpr std::array<QRgb, 2> sea{0x5a9bd8, 0x1f4788};
    static constexpr std::array<QRgb, 5> land{0x5d9a4a, 0x93b25c, 0xc9b877, 0x9a8068, 0xf0eeea};
    const double above = std::round(layout_.yOf(sample)) - layout_.seaLevel;
    if (above < 0)
        return colourAlong(sea, -above / 40);
    const double foot = std::max<double>(layout_.yOf(summary_->range.lowest), layout_.seaLevel);
    return colourAlong(land,
                       (layout_.yOf(sample) - foot) / std::max(layout_.yOf(summary_->range.highest) - foot, 60.0));
}

QImage HeightmapPreview::shadedMap() const
{
    const Elevation& small = summary_->thumbnail;
    const auto sampleAt = [&](int x, int z) {
        return small.samples[std::clamp(z, 0, small.height - 1) * small.width + std::clamp(x, 0, small.width - 1)];
    };
    // A small file's samples cover several pixels, and slopes are measured from one sample to the next.
    const int step = std::max(small.width / summary_->file.width, 1);
    const double metres = 2 * step * layout_.widthInMetres / small.width;
    QImage image(small.width, small.height, QImage::Format_RGB32);
    for (int z = 0; z < small.height; ++z)
        for (int x = 0; x < small.width; ++x) {
            const float sample = sampleAt(x, z);
            if (std::isnan(sample)) {
                image.setPixelColor(x, z, (x / 4 + z / 4) % 2 == 0 ? Qt::lightGray : Qt::gray);
                continue;
            }
            // The light comes from the north-west.
            const double rise = layout_.factor * (sampleAt(x + step, z + step) - sampleAt(x - step, z - step)) / metres;
            const double light = std::isnan(rise) ? 0 : rise / (0.6 + std::abs(rise));
            image.setPixelColor(x, z, colourOf(sample).darker(static_cast<int>(100 / (0.86 + 0.3 * light))));
        }
    return image;
}

void HeightmapPreview::paintHistogram(QPainter& painter) const
{
    const QRect area = histogramArea();
    const std::vector<std::int64_t>& bins = summary_->histogram;
    const auto [lowest, highest] = summary_->range;
    const auto count = static_cast<int>(bins.size());
    const auto maxCount = static_cast<double>(std::ranges::max(bins));
    painter.fillRect(area, palette().base());
    for (int bin = 0; bin < count; ++bin) {
        // With a square root, a wide sea does not dwarf all of the land.
        const auto tall =
            static_cast<int>(std::ceil(std::sqrt(static_cast<double>(bins[bin]) / maxCount) * (area.height() - 4)));
        const int left = area.width() * bin / count;
        const float share = static_cast<float>(bin) / static_cast<float>(std::max(count - 1, 1));
        painter.fillRect(left, area.bottom() + 1 - tall, area.width() * (bin + 1) / count - left, tall,
                         colourOf(std::lerp(lowest, highest, share)).darker(115));
    }
    const QRect labels(0, area.bottom() + 1, width(), fontMetrics().height());
    const auto labelOf = [&](float sample) {
        return tr("%1 at y = %2").arg(sample, 0, 'g', 5).arg(std::round(layout_.yOf(sample)));
    };
    painter.drawText(labels, Qt::AlignLeft, labelOf(lowest));
    painter.drawText(labels, Qt::AlignRight, labelOf(highest));
}

void HeightmapPreview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (!summary_) {
        painter.fillRect(rect(), palette().base());
        painter.drawText(rect(), Qt::AlignCenter, note_);
        return;
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(mapArea(), map_);
    paintHistogram(painter);
}

} // namespace terrane
