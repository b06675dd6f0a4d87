#include "main_window.hpp"

#include "panels/banner.hpp"
#include "panels/block_list.hpp"
#include "panels/far_view_panel.hpp"
#include "panels/generator_panel.hpp"
#include "panels/new_generator_dialog.hpp"
#include "panels/new_world_dialog.hpp"
#include "panels/plugins_panel.hpp"
#include "panels/statistics_overlay.hpp"
#include "panels/status_line.hpp"
#include "places.hpp"
#include "qt_text.hpp"

#include <QActionGroup>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QVBoxLayout>

namespace terrane {

MainWindow::MainWindow(Document& document, GraphicsApi api, int defaultCellPixels)
    : document_(document),
      view_(new WorldView(document, api)),
      banner_(new Banner),
      blocks_(new BlockList),
      plugins_(new PluginsPanel(document)),
      statistics_(new StatisticsOverlay(document, *view_)),
      status_(new StatusLine(document, *view_))
{
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    layout->addWidget(view_, 1);
    setCentralWidget(centre);
    setStatusBar(status_);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addFileMenu();
    addEditMenu();
    addTools();
    addViewMenu(defaultCellPixels);

    view_->setHeldBlock(blocks_->current());
    connect(blocks_, &BlockList::chosen, view_, &WorldView::setHeldBlock);
    connect(view_, &WorldView::blockPicked, blocks_, &BlockList::choose);
    connect(banner_, &Banner::remedyChosen, this,
            [this] { document_.changeRecipe({document_.snapshot().state.recipe.generator, {}, {}}); });
    connect(blocks_, &BlockList::failed, banner_, &Banner::report);
    connect(view_, &WorldView::failed, banner_, &Banner::report);
    connect(&document, &Document::failed, banner_, &Banner::report);
    const auto offerBlocks = [this] { blocks_->setLooks(document_.snapshot().generator->looks()); };
    connect(&document, &Document::generatorReplaced, this, offerBlocks);
    connect(&document, &Document::opened, this, offerBlocks);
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
    connect(view_, &WorldView::frameDrawn, this, refreshSoon);
    refresh();

    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize()));
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&New World…"), QKeySequence::New, this, [this] {
        auto* dialog = new NewWorldDialog(document_.plugins().generators, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QDialog::accepted, this,
                [this, dialog] { document_.create(dialog->folder(), dialog->request()); });
        dialog->open();
    });
    menu->addAction(tr("&Open World…"), QKeySequence::Open, this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Open World"), pathToQt(worldsFolder()));
            !folder.isEmpty())
            document_.open(pathFromQt(folder));
    });
    menu->addSeparator();
    menu->addAction(tr("New &Generator…"), this, [this] {
        auto* dialog = new NewGeneratorDialog(document_, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), QKeySequence(tr("Ctrl+Q")), this, &QWidget::close);
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    undo_ = menu->addAction(tr("&Undo"), QKeySequence::Undo, &document_, &Document::undo);
    redo_ = menu->addAction(tr("&Redo"), &document_, &Document::redo);
    redo_->setShortcuts({QKeySequence(tr("Ctrl+Shift+Z")), QKeySequence(tr("Ctrl+Y"))});
    undo_->setIconText(tr("Undo"));
    redo_->setIconText(tr("Redo"));
    connect(&document_, &Document::changed, this, [this] {
        const History& history = document_.snapshot().state.history;
        const bool pending = document_.session()->pending() > 0;
        undo_->setEnabled(history.undoSteps > 0 || pending);
        redo_->setEnabled(history.redoSteps > 0 || pending);
        undo_->setText(tr("&Undo %1").arg(toQt(history.undoLabel).replace('&', "&&")));
        redo_->setText(tr("&Redo %1").arg(toQt(history.redoLabel).replace('&', "&&")));
    });
}

void MainWindow::addTools()
{
    QMenu* menu = menuBar()->addMenu(tr("&Tools"));
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setMovable(false);
    auto* group = new QActionGroup(this);
    const auto add = [&](BlockTool tool, const QString& name, Qt::Key key, const QString& hint) {
        QAction* action = menu->addAction(name, key, this, [this, tool, hint] {
            view_->setTool(tool);
            status_->setHint(hint + tr(" · Right-drag: look · WASD, Q, E: fly · Wheel: speed"));
        });
        action->setToolTip(QStringLiteral("%1 (%2)").arg(action->iconText(), action->shortcut().toString()));
        action->setCheckable(true);
        bar->addAction(group->addAction(action));
    };
    add(BlockTool::Place, tr("&Place"), Qt::Key_1, tr("Click: place · Shift: break · Ctrl: pick"));
    add(BlockTool::Break, tr("&Break"), Qt::Key_2, tr("Click: break · Ctrl: pick"));
    add(BlockTool::Pick, tr("P&ick"), Qt::Key_3, tr("Click: pick a block to build with"));
    group->actions().constFirst()->trigger();
    // Choosing a block is a wish to build with it.
    connect(blocks_, &BlockList::chosen, group->actions().constFirst(), &QAction::trigger);
    bar->addSeparator();
    bar->addActions({undo_, redo_});
}

void MainWindow::addViewMenu(int defaultCellPixels)
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addAction(tr("Go to &Spawn"), Qt::Key_Home, &document_, &Document::goToSpawn);

    menu->addAction(tr("S&tatistics"), Qt::Key_F3, this,
                    [this](bool shown) {
                        statistics_->setVisible(shown);
                        refresh();
                    })
        ->setCheckable(true);
    menu->addSeparator();
    auto* generator = new GeneratorPanel(document_, addComparison(*menu));
    menu->addSeparator();
    addPanel(tr("Generator"), generator, *menu);
    addPanel(tr("Far View"), new FarViewPanel(document_, *view_, defaultCellPixels), *menu);
    addPanel(tr("Blocks"), blocks_, *menu);
    QDockWidget* plugins = addPanel(tr("Plugins"), plugins_, *menu, Qt::BottomDockWidgetArea);
    plugins->hide();
    connect(plugins_, &PluginsPanel::wantsAttention, plugins, &QWidget::show);
}

QList<QAction*> MainWindow::addComparison(QMenu& menu)
{
    QAction* pin = menu.addAction(tr("&Pin This Recipe"), Qt::SHIFT | Qt::Key_C, &document_, &Document::pin);
    pin->setIconText(tr("Pin"));
    pin->setToolTip(tr("Keep this recipe, and this build of its generator, to compare with (Shift+C)"));
    QAction* flip = menu.addAction(tr("&Compare with Pinned Recipe"), Qt::Key_C, &document_, &Document::flip);
    flip->setIconText(tr("Show Pinned"));
    flip->setToolTip(tr("Flip between the world's recipe and the pinned one (C)"));
    flip->setCheckable(true);
    flip->setEnabled(false);
    connect(&document_, &Document::changed, this, [this, flip] {
        flip->setEnabled(document_.hasPin());
        flip->setChecked(document_.showsPin());
    });
    return {pin, flip};
}

QDockWidget* MainWindow::addPanel(const QString& title, QWidget* panel, QMenu& menu, Qt::DockWidgetArea area)
{
    auto* dock = new QDockWidget(title);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    menu.addAction(dock->toggleViewAction());
    return dock;
}

void MainWindow::refresh()
{
    status_->refresh();
    statistics_->refresh();
    plugins_->showPlugins();
    document_.askAboutCache();

    const GeneratorCatalogue& installed = document_.plugins().generators;
    const Recipe& recipe = document_.snapshot().state.recipe;
    const auto other = installed.named(recipe.generator);
    banner_->track(document_.problem(),
                   other && !installed.forRecipe(recipe) ? tr("Use Version %1").arg(other->plugin.version) : QString());
}

void MainWindow::closeEvent(QCloseEvent* /*event*/)
{
    document_.saveCamera(view_->camera());
    QSettings().setValue("geometry", saveGeometry());
}

} // namespace terrane
