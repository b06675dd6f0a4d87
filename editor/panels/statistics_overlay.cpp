#include "panels/statistics_overlay.hpp"

#include <QFontDatabase>

namespace terrane {

StatisticsOverlay::StatisticsOverlay(const WindowContext& ui)
    : QLabel(&ui.view), document_(ui.model.document), view_(ui.view)
{
    setObjectName("statistics");
    setStyleSheet("background: rgba(10, 14, 20, 190); color: white; padding: 8px;");
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setAttribute(Qt::WA_TransparentForMouseEvents);
    move(8, 8);
    hide();
    connect(&ui.refresh, &RefreshThrottle::due, this, &StatisticsOverlay::refresh);
}

void StatisticsOverlay::refresh()
{
    if (isHidden())
        return;
    constexpr double mebibyte = 1 << 20;
    const FrameStatistics& frame = view_.statistics();
    const StreamStatus stream = document_.streamStatus();
    std::string text =
        std::format("{} quads, {} draws, {} meshes\npool {:.1f} of {:.0f} MiB, {} buffers made\n{} columns, {} "
                    "regions, {} waiting\n",
                    frame.quads, frame.draws, frame.chunks, static_cast<double>(frame.pool.usedBytes) / mebibyte,
                    static_cast<double>(frame.pool.reservedBytes) / mebibyte, frame.pool.buffersCreated, stream.columns,
                    stream.regions, stream.waiting);
    for (std::size_t zone = 0; zone < zoneNames.size(); ++zone) {
        const ZoneTotals now = zoneTotals(static_cast<Zone>(zone));
        if (const ZoneTotals before = std::exchange(seen_[zone], now); now.calls > before.calls)
            milliseconds_[zone] = std::chrono::duration<double, std::milli>(now.time - before.time).count() /
                                  static_cast<double>(now.calls - before.calls);
        text += std::format("\n{:<10}{:>8.3f} ms x {}", zoneNames[zone], milliseconds_[zone], now.calls);
    }
    setText(toQt(text));
    adjustSize();
}

} // namespace terrane
