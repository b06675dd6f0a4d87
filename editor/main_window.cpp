#include "main_window.hpp"

#include "dialogs/opening.hpp"
#include "dialogs/start_screen.hpp"
#include "menus/menus.hpp"
#include "panels/hotbar_overlay.hpp"
#include "panels/panel_layout.hpp"
#include "panels/status_line.hpp"
#include "view/thumbnail_keeper.hpp"
#include "widgets/banner.hpp"
#include "widgets/first_steps.hpp"
#include "widgets/path_dialog.hpp"
#include "widgets/theme.hpp"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QVBoxLayout>

namespace terrane {

MainWindow::MainWindow(EditorModel& model, GraphicsApi api, const Effects& defaultEffects)
    : document_(model.document),
      view_(new WorldView(model, api)),
      banner_(new Banner),
      pages_(new QStackedWidget),
      thumbnails_(new ThumbnailKeeper(model, *view_)),
      ui_{model, *view_, actions_, refresh_, defaultEffects}
{
    auto* firstSteps = new FirstSteps;
    const auto stack = [](QWidget* holder, std::initializer_list<QWidget*> rows, QWidget* stretched) {
        auto* layout = new QVBoxLayout(holder);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        for (QWidget* row : rows)
            layout->addWidget(row, row == stretched ? 1 : 0);
        return holder;
    };
    pages_->addWidget(stack(new QWidget, {view_, firstSteps}, view_));
    setCentralWidget(stack(new QWidget, {banner_, pages_}, pages_));
    setStatusBar(new StatusLine(ui_));
    setAcceptDrops(true);
    setWindowIcon(iconNamed("terrane"));

    addMenus(*firstSteps);
    new HotbarOverlay(ui_);

    connect(banner_, &Banner::fixRequested, this, [this] {
        if (const std::optional<std::string> key = document_.snapshot().lostFile)
            askToRelink(*key);
        else
            document_.followGenerator();
    });
    connect(&document_, &Document::changed, this, [this, step = std::int64_t()] mutable {
        if (const std::int64_t now = document_.snapshot().state.history.current; std::exchange(step, now) != now)
            banner_->expire();
    });
    connect(banner_, &Banner::sourceRequested, &model.projects, &PluginProjects::openSourceIn);
    connect(&model.notifications, &Notifications::warned, banner_, &Banner::warn);
    connect(&model.notifications, &Notifications::withdrawn, banner_, &Banner::withdraw);
    connect(view_, &WorldView::failed, banner_, &Banner::report);
    connect(&model.notifications, &Notifications::failed, this, [this](const Error& error) {
        isClosing_ = false; // the window stays open, so that the user can read the error
        banner_->report(error);
    });
    connect(&document_, &Document::opened, this, [this] {
        setWindowTitle(QDir(QDir(pathToQt(document_.folder())).absolutePath()).dirName().replace("[*]", "[*][*]"));
        banner_->track({});
        banner_->hide();
        showWorld();
    });

    connect(&refresh_, &RefreshThrottle::due, this, &MainWindow::refresh);
    connect(&document_, &Document::changed, &refresh_, &RefreshThrottle::request);
    connect(&document_, &Document::readsChanged, &refresh_, &RefreshThrottle::request);
    connect(&model.editing, &Editing::changed, &refresh_, &RefreshThrottle::request);
    connect(view_, &WorldView::frameDrawn, &refresh_, &RefreshThrottle::request);
    refresh_.refreshNow();

    constexpr QSize roomForFrame(16, 48);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize() - roomForFrame));
}

void MainWindow::addMenus(QWidget& firstSteps)
{
    addFileMenu(*menuBar(), ui_, [this] { showStartScreen(); });
    addEditMenus(*menuBar(), ui_);
    QToolBar* bar = addToolBar(tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    bar->setIconSize({24, 24});
    bar->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    bar->addActions({actions_["edit.undo"], actions_["edit.redo"], bar->addSeparator()});
    addToolsMenu(*menuBar(), *bar, ui_);
    addViewMenu(*menuBar(), *bar, ui_);
    QMenu& inspect = *menuBar()->addMenu(tr("&Inspect"));
    addScriptsMenu(*menuBar(), ui_);

    QMenu& windows = *menuBar()->addMenu(tr("&Window"));
    panels_ = new PanelLayout(*this, windows, ui_);
    windows.addSeparator();
    actions_.add(windows, {"window.swapMap", tr("&Swap Map and 3D View"), "F4", "contours"}, [this] { swapMap(); })
        ->setIconText(tr("Map"));
    actions_.add(windows, {"window.resetLayout", tr("&Reset Layout")}, [this] { panels_->reset(); });
    fillInspectMenu(inspect, ui_);
    addHelpMenu(*menuBar(), ui_, firstSteps);
    actions_["help.search"]->setIconText(tr("Find"));
    bar->addActions(
        {bar->addSeparator(), actions_["window.swapMap"], actions_["help.search"], actions_["file.export"]});
}

void MainWindow::showStartScreen()
{
    thumbnails_->save();
    if (start_ == nullptr) {
        start_ = new StartScreen(ui_);
        pages_->addWidget(start_);
        connect(start_, &StartScreen::dismissed, this, &MainWindow::showWorld);
    }
    // A key must not change a world that cannot be seen.
    actions_.suspendAllBut({"file", "help", "theme"});
    panels_->setShown(false);
    statusBar()->hide();
    pages_->setCurrentWidget(start_);
    start_->setFocus();
}

void MainWindow::showWorld()
{
    actions_.resume();
    pages_->setCurrentIndex(0);
    panels_->setShown(true);
    statusBar()->show();
    view_->setFocus();
}

void MainWindow::swapMap()
{
    QDockWidget* dock = &panels_->dockOf(mapPanel);
    QLayout* layout = pages_->widget(0)->layout();
    QWidget* small = dock->widget();
    QWidget* large = layout->itemAt(0)->widget();

    delete layout->replaceWidget(large, small);
    dock->setWidget(large);
    dock->setWindowTitle(large == view_ ? tr("3D View") : tr(mapPanel.title));
    small->show();
    large->show();
    revealPanelOf(*dock);
    view_->setFocus();
}

void MainWindow::askToRelink(const std::string& key)
{
    const Recipe& recipe = document_.snapshot().state.recipe;
    const GeneratorType type = document_.plugins().generators.forRecipe(recipe).value_or(GeneratorType());
    const auto save = (key == type.keyOf(TERRANE_SETTING_SAVE) ? type.baseSaveOf(recipe) : std::nullopt)
                          .transform([](const BaseSave& base) { return base.source; });
    QFileDialog& dialog = askForPath(this, tr("Find %1").arg(pathToQt(save.value_or(recipe.fileOf(key)).filename())),
                                     pathToQt(fullPath(document_.folder()).parent_path()),
                                     [this, key](const std::filesystem::path& path) {
                                         document_.changeRecipe({{}, {}, {key + '=' + path.string()}});
                                     });
    dialog.setFileMode(save ? QFileDialog::Directory : QFileDialog::ExistingFile);
    connect(&document_, &Document::aboutToClose, &dialog, &QDialog::reject);
}

void MainWindow::refresh()
{
    if (isClosing_ && !document_.isBusy())
        close();
    const GeneratorCatalogue& installed = document_.plugins().generators;
    const Recipe& recipe = document_.snapshot().state.recipe;
    const auto other = installed.named(recipe.generator);
    QString fix;
    if (document_.snapshot().lostFile)
        fix = tr("Relink…");
    else if (const GeneratorType* renamed = document_.renamedGenerator())
        fix = tr("Follow It to %1").arg(toQt(renamed->plugin.id));
    else if (other && !installed.forRecipe(recipe))
        fix = tr("Use Version %1").arg(other->plugin.version);
    banner_->track(document_.problem(), fix);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    // The window stays open while work is running, so that its progress bar and Cancel button remain.
    isClosing_ = document_.isBusy();
    if (isClosing_) {
        statusBar()->showMessage(tr("Closing once everything is saved"));
        event->ignore();
        return;
    }
    ui_.model.navigator.saveCamera();
    QSettings().setValue("geometry", saveGeometry());
    panels_->save();
    thumbnails_->save();
}

void MainWindow::open(const std::filesystem::path& path)
{
    openPath(ui_.model, *this, path);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (const QList<QUrl> urls = event->mimeData()->urls(); urls.size() == 1 && urls.front().isLocalFile()) {
        event->setDropAction(Qt::CopyAction); // a move would have the file deleted
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(pathFromQt(event->mimeData()->urls().value(0).toLocalFile()));
    activateWindow();
    view_->setFocus();
}

/// Returns the focus to the view when Enter or Esc ends the editing of a field.
void MainWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Escape)
        view_->setFocus();
    else
        QMainWindow::keyPressEvent(event);
}

} // namespace terrane
