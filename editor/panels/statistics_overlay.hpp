#pragma once

#include "base/profiler.hpp"
#include "view/world_view.hpp"

#include <QLabel>

namespace terrane {

/// What the renderer, the pool and each profiler zone did lately, in a corner of the view.
class StatisticsOverlay : public QLabel {
    Q_OBJECT

public:
    StatisticsOverlay(Document& document, WorldView& view);

    void refresh();

private:
    Document& document_;
    WorldView& view_;
    std::array<ZoneTotals, zoneNames.size()> seen_{};
    std::array<double, zoneNames.size()> milliseconds_{};
};

} // namespace terrane
