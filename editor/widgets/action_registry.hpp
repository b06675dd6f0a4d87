#pragma once

#include <QAction>

#include <functional>
#include <span>
#include <vector>

class QAbstractButton;

namespace terrane {

struct ActionSpec {
    /// A stable name such as "edit.undo", which is also the action's object name.
    QString id;
    QString text;
    /// The default shortcuts, such as "Ctrl+Y; Ctrl+Shift+Z".
    const char* keys = "";
    const char* icon = nullptr;
    /// Replaces the text in the tooltip.
    QString help{};
};

/// Finds the window's actions by id, and keeps the shortcuts that the user has chosen. Menu entries that list data,
/// such as recent worlds, have no id.
class ActionRegistry {
public:
    struct Entry {
        QAction* action;
        /// The name stays the same when the action's text changes. The group says where it is, such as "View ›
        /// Overlay".
        QString name, group;
        QString help;
        QList<QKeySequence> defaultKeys;
    };

    /// The shortcuts work in all of this window, whether or not an action's panel shows.
    explicit ActionRegistry(QWidget& window) : window_(window) {}

    /// Creates an action at the end of a menu or a toolbar, which owns it and whose title is its group.
    QAction* add(QWidget& owner, const ActionSpec& spec, const std::function<void()>& handler);
    /// Creates an action that is in no menu.
    QAction* add(const QString& group, const ActionSpec& spec, const std::function<void()>& handler);
    /// Creates an action that shows a panel's button, and clicks it.
    void addButton(const QString& group, const ActionSpec& spec, QAbstractButton& button);
    /// Registers an action that was made elsewhere. The id must be new.
    void insert(const QString& group, const ActionSpec& spec, QAction* action);
    /// The id must be registered.
    QAction* operator[](const QString& id) const;
    const std::vector<Entry>& entries() const { return entries_; }

    /// Hides and disables every action whose id has none of these before its dot, and the menus that this empties.
    void suspendAllBut(const QStringList& kinds);
    void resume();

    /// Stores an action's shortcuts, which any other action that had one loses.
    void setKeys(const QAction& action, const QList<QKeySequence>& keys);
    void resetAllKeys();
    /// Replaces each id in angle brackets with its action's key, or else its name.
    QString withKeys(QString text) const;

private:
    static void applyKeys(std::span<const Entry> entries);

    QWidget& window_;
    std::vector<Entry> entries_;
    QList<QAction*> suspended_;
};

/// Drops a menu text's mnemonic, key and ellipsis.
QString plainTextOf(QString menuText);
/// Returns the titles of a menu and of those above it, such as "View › Overlay".
QString pathOf(const QWidget& menu);
/// Shows the panel that holds a widget, in front of the other tabs.
void revealPanelOf(QWidget& widget);

} // namespace terrane
