#pragma once

#include "panels/panels.hpp"

#include <QMainWindow>
#include <QStackedWidget>

namespace terrane {

class Banner;
class PanelLayout;
class StartScreen;
class ThumbnailKeeper;

/// Lays out the view, the panels and the menus, and shows the model's notifications.
class MainWindow : public QMainWindow {
public:
    MainWindow(EditorModel& model, GraphicsApi api, const Effects& defaultEffects);

    WorldView& view() { return *view_; }
    const ActionRegistry& registry() const { return actions_; }
    /// Puts the start screen in the place of the view and the panels, until a world opens.
    void showStartScreen();
    /// Opens a world, a Minecraft save or a heightmap, or imports a file.
    void open(const std::filesystem::path& path);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addMenus(QWidget& firstSteps);
    void showWorld();
    /// Puts the map where the 3D view is, and the view in the map's panel, or back.
    void swapMap();
    /// Asks where the file or the save that the setting `key` names has moved to.
    void askToRelink(const std::string& key);
    void refresh();

    Document& document_;
    WorldView* view_;
    Banner* banner_;
    QStackedWidget* pages_;
    ThumbnailKeeper* thumbnails_;
    PanelLayout* panels_ = nullptr;
    StartScreen* start_ = nullptr;
    ActionRegistry actions_{*this};

    RefreshThrottle refresh_;
    WindowContext ui_;
    /// The user has asked to close, and the window waits until everything is saved.
    bool isClosing_ = false;
};

} // namespace terrane
