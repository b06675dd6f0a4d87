#include "main_window.hpp"

#include "widgets/path_dialog.hpp"
#include "menus/edit_actions.hpp"
#include "menus/menus.hpp"
#include "dialogs/opening.hpp"
#include "widgets/banner.hpp"
#include "panels/blocks_panel.hpp"
#include "widgets/first_steps.hpp"
#include "panels/generator_panel.hpp"
#include "panels/history_panel.hpp"
#include "panels/layers_panel.hpp"
#include "panels/map_panel.hpp"
#include "panels/picture_panel.hpp"
#include "panels/plugins_panel.hpp"
#include "panels/statistics_overlay.hpp"
#include "panels/status_line.hpp"
#include "panels/tools_panel.hpp"
#include "model/qt_text.hpp"
#include "widgets/theme.hpp"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QVBoxLayout>

namespace terrane {

MainWindow::MainWindow(Document& document, GraphicsApi api, const Effects& defaultEffects)
    : document_(document),
      editing_(new Editing(document, this)),
      view_(new WorldView(*editing_, api)),
      banner_(new Banner),
      plugins_(new PluginsPanel(document)),
      statistics_(new StatisticsOverlay(document, *view_)),
      status_(new StatusLine(*editing_, *view_))
{
    auto* firstSteps = new FirstSteps;
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    layout->addWidget(view_, 1);
    layout->addWidget(firstSteps);
    setStatusBar(status_);
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icons/terrane.svg"));

    fillFileMenu(*menuBar()->addMenu(tr("&File")), *editing_, *view_);
    const auto* actions = new EditActions(*menuBar(), *editing_, *view_);
    QToolBar* bar = addToolBar(tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->addActions({actions->undo, actions->redo, bar->addSeparator(), actions->cut, actions->copy, actions->paste});
    bar->addSeparator();
    QMenu& viewMenu = *menuBar()->addMenu(tr("&View"));
    addNavigation(viewMenu, *bar, document, *view_);
    viewMenu.addSeparator();
    const QList<QAction*> comparing = addComparison(viewMenu, document);
    viewMenu.addSeparator();
    addTimeOfDay(viewMenu, *bar, *view_);
    addOverlays(*viewMenu.addMenu(tr("&Overlay")), *view_);
    addCommand(viewMenu, {tr("S&tatistics"), "F3"}, [this] {
        statistics_->setVisible(statistics_->isHidden());
        refresh();
    })->setCheckable(true);
    addThemes(*viewMenu.addMenu(tr("Th&eme")));
    addPanels(*menuBar()->addMenu(tr("&Window")), *actions, comparing, defaultEffects);
    fillHelpMenu(*menuBar()->addMenu(tr("&Help")), *menuBar(), *firstSteps);

    connect(banner_, &Banner::fixRequested, this, [this] {
        if (const std::optional<std::string> key = document_.snapshot().lostFile)
            askToRelink(*key);
        else
            document_.changeRecipe({document_.snapshot().state.recipe.generator, {}, {}});
    });
    connect(&document, &Document::changed, this, [this, step = std::int64_t()] mutable {
        if (const std::int64_t now = document_.snapshot().state.history.current; std::exchange(step, now) != now)
            banner_->expire();
    });
    connect(&document, &Document::warned, banner_, &Banner::warn);
    connect(view_, &WorldView::failed, banner_, &Banner::report);
    connect(&document, &Document::failed, this, [this](const Error& error) {
        closing_ = false; // the user must get to read it
        banner_->report(error);
    });
    connect(&document, &Document::opened, this, [this] {
        setWindowTitle(
            QDir(QDir(pathToQt(document_.session()->folder())).absolutePath()).dirName().replace("[*]", "[*][*]"));
        banner_->track({});
        banner_->hide();
        view_->setFocus();
    });

    refreshTimer_.setSingleShot(true);
    refreshTimer_.setInterval(80);
    const auto refreshSoon = [this] {
        if (!refreshTimer_.isActive())
            refreshTimer_.start();
    };
    connect(&refreshTimer_, &QTimer::timeout, this, &MainWindow::refresh);
    connect(&document, &Document::changed, this, refreshSoon);
    connect(&document, &Document::readsChanged, this, refreshSoon);
    connect(editing_, &Editing::changed, this, refreshSoon);
    connect(view_, &WorldView::frameDrawn, this, refreshSoon);
    refresh();
    saveCameraAtRest();

    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize()));
}

MainWindow::~MainWindow()
{
    // Children go oldest first, and the editing must outlive the widgets that use it.
    editing_->setParent(nullptr);
    editing_->setParent(this);
}

void MainWindow::addPanels(QMenu& menu, const EditActions& actions, const QList<QAction*>& comparing,
                           const Effects& defaultEffects)
{
    const auto add = [&](const char* name, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
        auto* dock = new QDockWidget(title);
        dock->setObjectName(name);
        dock->setWidget(panel);
        addDockWidget(area, dock);
        menu.addAction(dock->toggleViewAction());
        connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
        return dock;
    };
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    auto* toolsPanel = new ToolsPanel(*editing_, actions);
    connect(toolsPanel, &ToolsPanel::focusReleased, view_, qOverload<>(&QWidget::setFocus));
    QDockWidget* tools = add("toolsDock", tr("Tools"), toolsPanel, Qt::LeftDockWidgetArea);
    add("blocksDock", tr("Blocks"), new BlocksPanel(*editing_), Qt::LeftDockWidgetArea);
    QDockWidget* map = add("mapDock", tr("Map"), new MapPanel(*editing_, *view_), Qt::RightDockWidgetArea);
    QDockWidget* layers = add("layersDock", tr("Layers"), new LayersPanel(*editing_), Qt::RightDockWidgetArea);
    tabifyDockWidget(layers, add("historyDock", tr("History"), new HistoryPanel(document_), Qt::RightDockWidgetArea));
    QDockWidget* generator =
        add("generatorDock", tr("Generator"), new GeneratorPanel(document_, comparing), Qt::RightDockWidgetArea);
    tabifyDockWidget(generator, add("pictureDock", tr("Picture"), new PicturePanel(document_, *view_, defaultEffects),
                                    Qt::RightDockWidgetArea));
    resizeDocks({map, layers, generator}, {240, 190, 370}, Qt::Vertical);
    resizeDocks({tools, map}, {290, 340}, Qt::Horizontal);
    layers->raise();
    generator->raise();
    QDockWidget* plugins = add("pluginsDock", tr("Plugins"), plugins_, Qt::BottomDockWidgetArea);
    plugins->hide();
    connect(plugins_, &PluginsPanel::wantsAttention, plugins, &QWidget::show);

    menu.addSeparator();
    addCommand(menu, {tr("&Reset Layout")}, [this, usual = saveState()] { restoreState(usual); });
    restoreState(QSettings().value("layout").toByteArray());
}

/// So that a world reopens where it was left even if the window was never closed.
void MainWindow::saveCameraAtRest()
{
    auto* rest = new QTimer(this);
    rest->setSingleShot(true);
    rest->setInterval(std::chrono::seconds(2));
    connect(rest, &QTimer::timeout, this, [this] { document_.saveCamera(view_->camera()); });
    connect(view_, &WorldView::frameDrawn, rest, [this, rest, last = Camera()] mutable {
        if (std::exchange(last, view_->camera()) != view_->camera())
            rest->start();
    });
}

void MainWindow::askToRelink(const std::string& key)
{
    const Recipe& recipe = document_.snapshot().state.recipe;
    const std::optional<std::filesystem::path> save = baseSaveOf(recipe);
    QFileDialog& dialog = askForPath(this, tr("Find %1").arg(pathToQt(save.value_or(recipe.fileOf(key)).filename())),
                                     pathToQt(fullPath(document_.session()->folder()).parent_path()),
                                     [this, key](const std::filesystem::path& path) {
                                         document_.changeRecipe({{}, {}, {key + '=' + path.string()}});
                                     });
    dialog.setFileMode(save ? QFileDialog::Directory : QFileDialog::ExistingFile);
    connect(&document_, &Document::aboutToClose, &dialog, &QDialog::reject);
}

void MainWindow::refresh()
{
    if (closing_ && !document_.isBusy())
        close();
    status_->refresh();
    statistics_->refresh();
    plugins_->showPlugins();
    document_.askAboutCache();

    const GeneratorCatalogue& installed = document_.plugins().generators;
    const Recipe& recipe = document_.snapshot().state.recipe;
    const auto other = installed.named(recipe.generator);
    QString remedy;
    if (document_.snapshot().lostFile)
        remedy = tr("Relink…");
    else if (other && !installed.forRecipe(recipe))
        remedy = tr("Use Version %1").arg(other->plugin.version);
    banner_->track(document_.problem(), remedy);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    // Meanwhile the window stays alive, with its progress bar and Cancel.
    closing_ = document_.isBusy();
    if (closing_) {
        status_->showMessage(tr("Closing once everything is saved"));
        event->ignore();
        return;
    }
    document_.saveCamera(view_->camera());
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("layout", saveState());
}

void MainWindow::open(const std::filesystem::path& path)
{
    openPath(*editing_, *this, path);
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

/// When a field is done with, the keys go back to flying.
void MainWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Escape)
        view_->setFocus();
    else
        QMainWindow::keyPressEvent(event);
}

} // namespace terrane
