#pragma once

#include "panels/panels.hpp"

#include <QMainWindow>
#include <QTimer>

namespace terrane {

/// Makes the panels, docks them in the window, and keeps their titles and heights right.
class PanelLayout : public QObject {
public:
    /// Adds an action for each panel to the menu.
    PanelLayout(QMainWindow& window, QMenu& menu, const WindowContext& ui);

    QDockWidget& dockOf(const PanelType& type) const { return *docks_.at(&type); }
    void reset();
    void save() const;
    /// Hides the panels and the toolbars, or brings them back as they were.
    void setShown(bool shows);
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void hideRepeatedTitles() const;
    void offerClosing() const;
    void fitForm();

    QMainWindow& window_;
    std::map<const PanelType*, QDockWidget*> docks_;
    QByteArray initial_;
    /// The layout from before the panels were hidden. It is empty while they show.
    QByteArray hidden_;
    QTimer tidying_;
    /// The last fitting was for a form of this height, in a window of that one.
    std::pair<int, int> fitted_;
};

} // namespace terrane
