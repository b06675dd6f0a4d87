#include "widgets/action_registry.hpp"

#include "base/result.hpp"
#include "widgets/theme.hpp"

#include <QWidget>

namespace terrane {

QAction* ActionRegistry::add(QWidget& owner, const ActionSpec& spec, const std::function<void()>& handler)
{
    QAction* action = owner.addAction(spec.text, &owner, handler);
    insert(spec.id, action);
    action->setIconText(action->iconText().remove(u'…'));
    if (*spec.keys != '\0')
        action->setShortcuts(QKeySequence::listFromString(spec.keys));
    if (spec.icon)
        action->setIcon(iconNamed(spec.icon));
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip((spec.help.isEmpty() ? action->iconText() : spec.help) +
                       (keys.isEmpty() ? QString() : " (" + keys + ')'));
    return action;
}

void ActionRegistry::insert(const QString& id, QAction* action)
{
    precondition(!actions_.contains(id));
    action->setObjectName(id);
    actions_.insert(id, action);
}

QAction* ActionRegistry::operator[](const QString& id) const
{
    precondition(actions_.contains(id));
    return actions_[id];
}

} // namespace terrane
