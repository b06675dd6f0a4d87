#pragma once

#include "model/editing.hpp"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;
class QToolButton;

namespace terrane {

/// What to build with: the mix as text, the recent blocks, and all of them. Typing filters those, and Enter takes the
/// first match or else any state typed in full.
class BlocksPanel : public QWidget {
    Q_OBJECT

public:
    explicit BlocksPanel(Editing& editing);

    QSize sizeHint() const override { return {290, 300}; }

private:
    void listBlocks();
    void filter();
    void acceptSearch();
    /// With Shift or Ctrl held, it joins the mix.
    void choose(Block block);
    void showMix();
    void showRecent();

    Editing& editing_;
    QLineEdit *mix_, *search_;
    QAction* mixSwatch_;
    QToolButton* properties_;
    QLabel* problem_;
    QList<QToolButton*> recentButtons_;
    QListWidget* list_;
    BlockLooks looks_;
    std::vector<Block> rows_, recent_;
    std::optional<std::string> shownMix_;
};

} // namespace terrane
