#pragma once

#include "panels/panels.hpp"

#include <QFrame>

class QToolButton;

namespace terrane {

/// Shows the hotbar at the bottom of the view.
class HotbarOverlay : public QFrame {
public:
    explicit HotbarOverlay(const WindowContext& ui);

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void mousePressEvent(QMouseEvent* /*event*/) override {} // A click between the slots must not reach the land.

private:
    void refresh();

    const Hotbar& hotbar_;
    BlockIcons& icons_;
    QList<QToolButton*> buttons_;
};

} // namespace terrane
