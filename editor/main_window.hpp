#pragma once

#include "view/world_view.hpp"

#include <QMainWindow>
#include <QTimer>

namespace terrane {

class Banner;
class EditActions;
class PluginsPanel;
class StatisticsOverlay;
class StatusLine;

/// Lays out the view, the panels and the menus, and connects them to the document.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Document& document, GraphicsApi api, const Effects& defaultEffects);
    ~MainWindow() override;

    WorldView& view() { return *view_; }
    /// A world, a Minecraft save, a heightmap or a file to import.
    void open(const std::filesystem::path& path);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addPanels(QMenu& menu, const EditActions& actions, const QList<QAction*>& comparing,
                   const Effects& defaultEffects);
    void saveCameraAtRest();
    /// Asks where the file or the save of a setting is now.
    void askToRelink(const std::string& key);
    void refresh();

    Document& document_;
    Editing* editing_;
    WorldView* view_;
    Banner* banner_;
    PluginsPanel* plugins_;
    StatisticsOverlay* statistics_;
    StatusLine* status_;
    /// It closes once everything is saved.
    bool closing_ = false;
    /// Runs only after something happened, so that an idle editor never wakes.
    QTimer refreshTimer_;
};

} // namespace terrane
