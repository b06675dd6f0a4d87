#include "widgets/action_registry.hpp"

#include "base/result.hpp"
#include "widgets/theme.hpp"

#include <QAbstractButton>
#include <QDockWidget>
#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>
#include <QSettings>

namespace terrane {
namespace {

constexpr const char* keysGroup = "shortcuts";

QList<QKeySequence> parseKeys(const QString& text)
{
    return text.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(text);
}

} // namespace

QAction* ActionRegistry::add(QWidget& owner, const ActionSpec& spec, const std::function<void()>& handler)
{
    QAction* action = owner.addAction(spec.text, &owner, handler);
    insert(pathOf(owner), spec, action);
    return action;
}

QAction* ActionRegistry::add(const QString& group, const ActionSpec& spec, const std::function<void()>& handler)
{
    QAction* action = window_.addAction(spec.text, &window_, handler);
    insert(group, spec, action);
    return action;
}

void ActionRegistry::addButton(const QString& group, const ActionSpec& spec, QAbstractButton& button)
{
    add(group, spec, [&button] {
        revealPanelOf(button);
        button.click();
    });
}

void ActionRegistry::insert(const QString& group, const ActionSpec& spec, QAction* action)
{
    precondition(
        std::ranges::none_of(entries_, [&](const Entry& entry) { return entry.action->objectName() == spec.id; }));
    action->setObjectName(spec.id);
    action->setIconText(plainTextOf(action->text()));
    if (spec.icon)
        action->setIcon(iconNamed(spec.icon));
    window_.addAction(action);
    applyKeys({&entries_.emplace_back(action, action->iconText(), group, spec.help, parseKeys(spec.keys)), 1});
}

QAction* ActionRegistry::operator[](const QString& id) const
{
    const auto found = std::ranges::find(entries_, id, [](const Entry& entry) { return entry.action->objectName(); });
    precondition(found != entries_.end());
    return found->action;
}

void ActionRegistry::suspendAllBut(const QStringList& kinds)
{
    const auto isKept = [&](const QAction* action) { return kinds.contains(action->objectName().section('.', 0, 0)); };
    for (const Entry& entry : entries_)
        if (!isKept(entry.action))
            suspended_ += entry.action;
    for (QAction* title : window_.findChild<QMenuBar*>()->actions())
        if (std::ranges::none_of(title->menu()->actions(), isKept))
            suspended_ += title;
    // Qt disables an action while it is hidden, and remembers whether it was enabled.
    for (QAction* action : suspended_)
        action->setVisible(false);
}

void ActionRegistry::resume()
{
    for (QAction* action : std::exchange(suspended_, {}))
        action->setVisible(true);
}

void ActionRegistry::setKeys(const QAction& action, const QList<QKeySequence>& keys)
{
    QSettings chosen;
    chosen.beginGroup(keysGroup);
    for (const QString& id : chosen.childKeys()) {
        QList<QKeySequence> kept = parseKeys(chosen.value(id).toString());
        if (kept.removeIf([&](const QKeySequence& key) { return keys.contains(key); }) > 0)
            chosen.setValue(id, QKeySequence::listToString(kept));
    }
    if (keys == std::ranges::find(entries_, &action, &Entry::action)->defaultKeys)
        chosen.remove(action.objectName());
    else
        chosen.setValue(action.objectName(), QKeySequence::listToString(keys));
    applyKeys(entries_);
}

void ActionRegistry::resetAllKeys()
{
    QSettings().remove(keysGroup);
    applyKeys(entries_);
}

/// A default key gives way to the user's choice, so two actions never share one.
void ActionRegistry::applyKeys(std::span<const Entry> entries)
{
    QSettings settings;
    settings.beginGroup(keysGroup);
    QMap<QString, QList<QKeySequence>> chosen;
    QList<QKeySequence> taken;
    for (const QString& id : settings.childKeys())
        taken += chosen[id] = parseKeys(settings.value(id).toString());
    for (const Entry& entry : entries) {
        QList<QKeySequence> free = entry.defaultKeys;
        free.removeIf([&](const QKeySequence& key) { return taken.contains(key); });
        entry.action->setShortcuts(chosen.value(entry.action->objectName(), free));
        const QString key = entry.action->shortcut().toString(QKeySequence::NativeText);
        entry.action->setToolTip((entry.help.isEmpty() ? entry.name : entry.help) +
                                 (key.isEmpty() ? QString() : " (" + key + ')'));
    }
}

QString ActionRegistry::withKeys(QString text) const
{
    for (const Entry& entry : entries_)
        if (const QString token = '<' + entry.action->objectName() + '>'; text.contains(token)) {
            const QKeySequence key = entry.action->shortcut();
            text.replace(token, key.isEmpty() ? entry.name : key.toString(QKeySequence::NativeText));
        }
    return text;
}

QString plainTextOf(QString menuText)
{
    static const QRegularExpression mnemonic("&(.)");
    return menuText.replace(mnemonic, "\\1").section('\t', 0, 0).remove(u'…').trimmed();
}

QString pathOf(const QWidget& menu)
{
    QStringList titles;
    for (const QWidget* level = &menu; level != nullptr; level = qobject_cast<const QMenu*>(level->parentWidget())) {
        const auto* titled = qobject_cast<const QMenu*>(level);
        titles.prepend(plainTextOf(titled ? titled->title() : level->windowTitle()));
    }
    return titles.join(QStringLiteral(" › "));
}

void revealPanelOf(QWidget& widget)
{
    for (QWidget* holder = &widget; holder != nullptr; holder = holder->parentWidget())
        if (qobject_cast<QDockWidget*>(holder)) {
            holder->show();
            holder->raise();
        }
}

} // namespace terrane
