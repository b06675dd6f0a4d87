#pragma once

#include "base/profiler.hpp"
#include "panels/panels.hpp"

#include <QLabel>

namespace terrane {

/// Shows the latest figures of the renderer, the mesh pool and each profiler zone, in a corner of the view.
class StatisticsOverlay : public QLabel {
public:
    explicit StatisticsOverlay(const WindowContext& ui);

private:
    void refresh();
    Document& document_;
    WorldView& view_;
    std::array<ZoneTotals, zoneNames.size()> seen_{};
    std::array<double, zoneNames.size()> milliseconds_{};
};

} // namespace terrane
