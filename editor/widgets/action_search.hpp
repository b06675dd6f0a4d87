#pragma once

#include <QAction>
#include <QPointer>

#include <vector>

namespace terrane {

struct SearchedAction {
    QPointer<QAction> action;
    QString name, group, help;
};

/// Shows a list that typing narrows, at the top of a window, and triggers the action that is chosen.
void searchActions(QWidget& window, std::vector<SearchedAction> actions, const QString& hint);

} // namespace terrane
