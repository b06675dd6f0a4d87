#pragma once

#include "world_view.hpp"

class QComboBox;
class QLabel;
class QPushButton;
class QSlider;

namespace terrane {

/// How far and how finely to see, and the cache that remembers it.
class FarViewPanel : public QWidget {
    Q_OBJECT

public:
    FarViewPanel(Document& document, WorldView& view, int defaultCellPixels);

private:
    void applyDistance();
    void offerBackends();
    void showCacheChoice();
    void showStatistics(const std::optional<LodCache::Statistics>& statistics);

    Document& document_;
    WorldView& view_;
    QSlider* distance_;
    QLabel* distanceText_;
    QComboBox *quality_, *backend_;
    QLabel* statistics_;
    QPushButton* clear_;
};

} // namespace terrane
