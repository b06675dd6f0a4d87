#pragma once

#include "view/world_view.hpp"

class QComboBox;
class QLabel;
class QPushButton;
class QSlider;

namespace terrane {

/// How far, how finely and with what effects to see, and the cache that remembers it.
class PicturePanel : public QWidget {
    Q_OBJECT

public:
    PicturePanel(Document& document, WorldView& view, const Effects& defaultEffects);

private:
    void applyDistance();
    void chooseCellPixels(int pixels);
    void listBackends();
    void showCacheChoice();
    void showStatistics(const std::optional<LodCache::Statistics>& statistics);

    Document& document_;
    WorldView& view_;
    QSlider* distance_;
    QLabel* distanceText_;
    QComboBox *preset_, *quality_, *backend_;
    QLabel* statistics_;
    QPushButton* clear_;
};

} // namespace terrane
