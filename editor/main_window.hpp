#pragma once

#include "world_view.hpp"

#include <QMainWindow>
#include <QTimer>

namespace terrane {

class Banner;
class BlockList;
class PluginsPanel;
class StatisticsOverlay;
class StatusLine;

/// Lays out the view, the panels and the menus, and connects them to the document.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Document& document, GraphicsApi api, int defaultCellPixels);

    WorldView& view() { return *view_; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addFileMenu();
    void addEditMenu();
    void addTools();
    void addViewMenu(int defaultCellPixels);
    QList<QAction*> addComparison(QMenu& menu);
    QDockWidget* addPanel(const QString& title, QWidget* panel, QMenu& menu,
                          Qt::DockWidgetArea area = Qt::RightDockWidgetArea);
    void refresh();

    Document& document_;
    WorldView* view_;
    Banner* banner_;
    BlockList* blocks_;
    PluginsPanel* plugins_;
    StatisticsOverlay* statistics_;
    StatusLine* status_;
    QAction *undo_ = nullptr, *redo_ = nullptr;
    /// Runs only after something happened, so that an idle editor never wakes.
    QTimer refreshTimer_;
};

} // namespace terrane
