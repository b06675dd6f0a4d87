#pragma once

#include <QAction>
#include <QMap>

#include <functional>

namespace terrane {

struct ActionSpec {
    /// A stable name such as "edit.undo", which is also the action's object name.
    QString id;
    QString text;
    /// The shortcuts, such as "Ctrl+Y; Ctrl+Shift+Z".
    const char* keys = "";
    const char* icon = nullptr;
    /// Replaces the text in the tooltip.
    QString help{};
};

/// Finds the window's actions by id. Menu entries that list data, such as recent worlds, have no id.
class ActionRegistry {
public:
    /// Creates an action at the end of a menu or a toolbar, which owns it.
    QAction* add(QWidget& owner, const ActionSpec& spec, const std::function<void()>& handler);
    /// Registers an action that was made elsewhere. The id must be new.
    void insert(const QString& id, QAction* action);
    /// The id must be registered.
    QAction* operator[](const QString& id) const;

private:
    QMap<QString, QAction*> actions_;
};

} // namespace terrane
