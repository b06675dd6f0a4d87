#include "main_window.hpp"

#include "dialogs/opening.hpp"
#include "menus/menus.hpp"
#include "panels/status_line.hpp"
#include "widgets/banner.hpp"
#include "widgets/first_steps.hpp"
#include "widgets/path_dialog.hpp"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QVBoxLayout>

#include <ranges>

namespace terrane {

MainWindow::MainWindow(EditorModel& model, GraphicsApi api, const Effects& defaultEffects)
    : document_(model.document),
      view_(new WorldView(model, api)),
      banner_(new Banner),
      ui_{model, *view_, actions_, refresh_, defaultEffects}
{
    auto* firstSteps = new FirstSteps;
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    layout->addWidget(view_, 1);
    layout->addWidget(firstSteps);
    setStatusBar(new StatusLine(ui_));
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icons/terrane.svg"));

    addFileMenu(*menuBar(), ui_);
    addEditMenus(*menuBar(), ui_);
    QToolBar* bar = addToolBar(tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->addActions({actions_["edit.undo"], actions_["edit.redo"], bar->addSeparator(), actions_["edit.cut"],
                     actions_["edit.copy"], actions_["edit.paste"]});
    bar->addSeparator();
    addViewMenu(*menuBar(), *bar, ui_);
    QMenu& inspect = *menuBar()->addMenu(tr("&Inspect"));
    addScriptsMenu(*menuBar(), ui_);
    addPanels(*menuBar()->addMenu(tr("&Window")));
    fillInspectMenu(inspect, ui_);
    bar->addAction(actions_["window.swapMap"]);
    addHelpMenu(*menuBar(), ui_, *firstSteps);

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
    connect(view_, &WorldView::failed, banner_, &Banner::report);
    connect(&model.notifications, &Notifications::failed, this, [this](const Error& error) {
        isClosing_ = false; // the window stays open, so that the user can read the error
        banner_->report(error);
    });
    connect(&document_, &Document::opened, this, [this] {
        setWindowTitle(QDir(QDir(pathToQt(document_.folder())).absolutePath()).dirName().replace("[*]", "[*][*]"));
        banner_->track({});
        banner_->hide();
        view_->setFocus();
    });

    connect(&refresh_, &RefreshThrottle::due, this, &MainWindow::refresh);
    connect(&document_, &Document::changed, &refresh_, &RefreshThrottle::request);
    connect(&document_, &Document::readsChanged, &refresh_, &RefreshThrottle::request);
    connect(&model.editing, &Editing::changed, &refresh_, &RefreshThrottle::request);
    connect(view_, &WorldView::frameDrawn, &refresh_, &RefreshThrottle::request);
    refresh_.refreshNow();

    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize()));
}

void MainWindow::addPanels(QMenu& menu)
{
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    QList<QDockWidget*> docks;
    for (std::map<Qt::DockWidgetArea, QDockWidget*> fronts; const PanelType* type : panelTypes) {
        QDockWidget*& front = fronts[type->area];
        QDockWidget* dock = docks.emplace_back(new QDockWidget(tr(type->title)));
        dock->setObjectName(QString(type->id) + "Dock");
        dock->setWidget(type->make(ui_));
        addDockWidget(type->area, dock);
        if (type->isTabbed && front != nullptr) {
            tabifyDockWidget(front, dock);
            front->raise();
        } else {
            front = dock;
        }
        if (type->startsHidden)
            dock->hide();
        actions_.insert(QString("window.") + type->id, dock->toggleViewAction());
        menu.addAction(dock->toggleViewAction());
        connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
    }
    for (const auto& [extent, orientation] :
         {std::pair(&PanelType::height, Qt::Vertical), {&PanelType::width, Qt::Horizontal}}) {
        QList<QDockWidget*> sized;
        QList<int> sizes;
        for (const auto [dock, type] : std::views::zip(docks, panelTypes))
            if (type->*extent > 0) {
                sized += dock;
                sizes += type->*extent;
            }
        resizeDocks(sized, sizes, orientation);
    }

    menu.addSeparator();
    actions_.add(menu, {"window.swapMap", tr("&Swap Map and 3D View"), "F4", "contours"}, [this] { swapMap(); });
    actions_.add(menu, {"window.resetLayout", tr("&Reset Layout")},
                 [this, initial = saveState()] { restoreState(initial); });
    restoreState(QSettings().value("layout").toByteArray());
}

void MainWindow::swapMap()
{
    auto* dock = findChild<QDockWidget*>(QString(mapPanel.id) + "Dock");
    QLayout* layout = centralWidget()->layout();
    QWidget* small = dock->widget();
    QWidget* large = layout->itemAt(layout->indexOf(banner_) + 1)->widget();
    const QSize size = dock->size();
    delete layout->replaceWidget(large, small);
    dock->setWidget(large);
    dock->setWindowTitle(large == view_ ? tr("3D View") : tr(mapPanel.title));
    small->show();
    large->show();
    resizeDocks({dock}, {size.height()}, Qt::Vertical);
    view_->setFocus();
}

void MainWindow::askToRelink(const std::string& key)
{
    const Recipe& recipe = document_.snapshot().state.recipe;
    const auto save = document_.plugins()
                          .generators.forRecipe(recipe)
                          .value_or(GeneratorType())
                          .baseSaveOf(recipe)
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
    QSettings().setValue("layout", saveState());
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
