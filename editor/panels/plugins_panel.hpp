#pragma once

#include "model/document.hpp"

#include <QSplitter>

class QPlainTextEdit;
class QTreeWidget;

namespace terrane {

/// Lists the plugins, and says what is wrong with any: in loading, in building, or in the running generator.
class PluginsPanel : public QSplitter {
    Q_OBJECT

public:
    explicit PluginsPanel(Document& document);

    void showPlugins();
    QSize sizeHint() const override { return {800, 190}; }

Q_SIGNALS:
    /// A file has just failed to load or to build.
    void wantsAttention();

private:
    Document& document_;
    QTreeWidget* list_;
    QPlainTextEdit* messages_;
    QList<QStringList> shownRows_;
    QStringList failures_;
};

} // namespace terrane
