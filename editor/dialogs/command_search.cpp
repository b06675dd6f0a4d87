#include "dialogs/command_search.hpp"

#include "widgets/action_search.hpp"

#include <QMenu>
#include <QMenuBar>

namespace terrane {
namespace {

/// Menus that list data fill themselves only when they are about to show.
void addUnregistered(const QMenuBar& bar, std::vector<SearchedAction>& commands)
{
    for (QList<QMenu*> menus = bar.findChildren<QMenu*>(Qt::FindDirectChildrenOnly); !menus.empty();) {
        QMenu* menu = menus.takeFirst();
        Q_EMIT menu->aboutToShow();
        for (QAction* action : menu->actions())
            if (action->menu())
                menus += action->menu();
            else if (action->objectName().isEmpty() && !action->isSeparator() && action->isEnabled())
                commands.push_back({action, plainTextOf(action->text()), pathOf(*menu), {}});
    }
}

} // namespace

void searchCommands(QMenuBar& menus, const ActionRegistry& actions)
{
    std::vector<SearchedAction> commands;
    for (const ActionRegistry::Entry& entry : actions.entries())
        commands.push_back({entry.action, entry.name, entry.group, entry.help});
    addUnregistered(menus, commands);
    searchActions(*menus.window(), std::move(commands),
                  QMenu::tr("Type what you want to do, such as river, export or walk"));
}

} // namespace terrane
