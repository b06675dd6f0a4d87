#pragma once

#include "view/world_view.hpp"

#include <QMenu>

class QMenuBar;
class QToolBar;

namespace terrane {

struct Command {
    QString text;
    /// Such as "Ctrl+Y; Ctrl+Shift+Z".
    const char* keys = "";
    const char* icon = nullptr;
    /// For the tooltip.
    QString help{};
};

QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& act);

void fillFileMenu(QMenu& menu, Editing& editing, WorldView& view);
/// Going places, and the height slice. Some get a place on the toolbar too.
void addNavigation(QMenu& menu, QToolBar& bar, Document& document, WorldView& view);
/// Gives the actions that the Generator panel has buttons for.
QList<QAction*> addComparison(QMenu& menu, Document& document);
void addTimeOfDay(QMenu& menu, QToolBar& bar, WorldView& view);
void addOverlays(QMenu& menu, WorldView& view);
void addThemes(QMenu& menu);
void fillHelpMenu(QMenu& menu, QMenuBar& bar, QWidget& firstSteps);

} // namespace terrane
