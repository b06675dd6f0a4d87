#pragma once

#include "panels/panels.hpp"

#include <QMenuBar>
#include <QToolBar>

namespace terrane {

// Each function appends to the menu bar. The context must live as long as the menus.

void addFileMenu(QMenuBar& menus, const WindowContext& ui, const std::function<void()>& showStartScreen);
/// Adds the Edit and Selection menus.
void addEditMenus(QMenuBar& menus, const WindowContext& ui);
/// Also appends the tools to the toolbar.
void addToolsMenu(QMenuBar& menus, QToolBar& bar, const WindowContext& ui);
/// Also appends the view's controls to the toolbar.
void addViewMenu(QMenuBar& menus, QToolBar& bar, const WindowContext& ui);
void addScriptsMenu(QMenuBar& menus, const WindowContext& ui);
/// The panels must have been made.
void fillInspectMenu(QMenu& menu, const WindowContext& ui);
void addHelpMenu(QMenuBar& menus, const WindowContext& ui, QWidget& firstSteps);

} // namespace terrane
