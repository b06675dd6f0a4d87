#include "dialogs/command_search.hpp"
#include "dialogs/shortcuts_dialog.hpp"
#include "menus/menus.hpp"

#include <QCoreApplication>
#include <QMessageBox>

namespace terrane {

void addHelpMenu(QMenuBar& menus, const WindowContext& ui, QWidget& firstSteps)
{
    QMenu& menu = *menus.addMenu(QMenu::tr("&Help"));
    ui.actions.add(menu, {"help.search", QMenu::tr("&Find a Command…"), "Ctrl+P; Ctrl+Shift+P", "search"},
                   [&] { searchCommands(menus, ui.actions); });
    ui.actions.add(menu,
                   {"help.shortcuts", QMenu::tr("&Shortcuts…"), "F1", nullptr, QMenu::tr("See and change the keys")},
                   [&] { showShortcuts(menus.window(), ui.actions); });
    ui.actions.add(menu, {"help.firstSteps", QMenu::tr("How to &Move")}, [&] { firstSteps.show(); });
    ui.actions.add(menu, {"help.about", QMenu::tr("&About Terrane")}, [&] {
        QMessageBox::about(
            menus.window(), QMenu::tr("About Terrane"),
            QMenu::tr("Terrane %1\nAn editor and engine for endless voxel worlds, under the MIT licence.")
                .arg(QCoreApplication::applicationVersion()));
    });
}

} // namespace terrane
