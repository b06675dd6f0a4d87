#include "menus/menus.hpp"
#include "widgets/theme.hpp"

namespace terrane {

QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& act)
{
    QAction* action = menu.addAction(command.text, &menu, act);
    action->setIconText(action->iconText().remove(u'…'));
    if (*command.keys != '\0')
        action->setShortcuts(QKeySequence::listFromString(command.keys));
    if (command.icon)
        action->setIcon(iconNamed(command.icon));
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip((command.help.isEmpty() ? action->iconText() : command.help) +
                       (keys.isEmpty() ? QString() : " (" + keys + ')'));
    return action;
}

} // namespace terrane
