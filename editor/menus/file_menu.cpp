#include "base/text.hpp"
#include "dialogs/export_dialog.hpp"
#include "dialogs/new_generator_dialog.hpp"
#include "dialogs/new_world_dialog.hpp"
#include "dialogs/opening.hpp"
#include "dialogs/screenshot_dialog.hpp"
#include "formats/images/elevation.hpp"
#include "import/model.hpp"
#include "menus/menus.hpp"
#include "model/world_folders.hpp"
#include "widgets/path_dialog.hpp"

#include <QSettings>

namespace terrane {
namespace {

void askForFolder(EditorModel& model, WorldView& view, const QString& title, const QString& start)
{
    QFileDialog& dialog = askForPath(view.window(), title, start, [&](const std::filesystem::path& folder) {
        openPath(model, *view.window(), folder);
    });
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
}

void askForFile(EditorModel& model, WorldView& view, const QString& title, const QStringList& filters)
{
    QFileDialog& dialog =
        askForPath(view.window(), title, QSettings().value("importFolder", QDir::homePath()).toString(),
                   [&](const std::filesystem::path& file) {
                       QSettings().setValue("importFolder", pathToQt(file.parent_path()));
                       openPath(model, *view.window(), file);
                   });
    dialog.setFileMode(QFileDialog::ExistingFile);
    dialog.setNameFilters(filters + QStringList{QMenu::tr("All files (*)")});
}

QString heightmapFilter()
{
    return QMenu::tr("Heightmaps, for a new world (%1)").arg(toQt(Elevation::patterns).replace('|', ' '));
}

void askToImport(EditorModel& model, WorldView& view)
{
    askForFile(model, view, QMenu::tr("Import"),
               {QMenu::tr("Schematics and models (*%1)").arg(toQt(joined(Model::extensions(), " *"))),
                heightmapFilter(), QMenu::tr("Zipped Minecraft saves (*.zip)")});
}

} // namespace

void addFileMenu(QMenuBar& menus, const WindowContext& ui, const std::function<void()>& showStartScreen)
{
    QMenu& menu = *menus.addMenu(QMenu::tr("&File"));
    EditorModel& model = ui.model;
    Document& document = model.document;
    WorldView& view = ui.view;
    ui.actions.add(menu, {"file.start", QMenu::tr("S&tart Screen"), "Ctrl+Home"}, showStartScreen);
    menu.addSeparator();
    ui.actions.add(menu, {"file.new", QMenu::tr("&New World…"), "Ctrl+N"},
                   [&] { askForNewWorld(model, view.window(), WorldShape::Endless); });
    ui.actions.add(menu, {"file.newIsland", QMenu::tr("New Is&land…")},
                   [&] { askForNewWorld(model, view.window(), WorldShape::Island); });
    ui.actions.add(menu,
                   {"file.newFromSeed",
                    QMenu::tr("New World from a Minecraft See&d…"),
                    {},
                    nullptr,
                    QMenu::tr("The game's own land, with any data packs")},
                   [&] { askForGameWorld(model, view.window()); });
    ui.actions.add(menu, {"file.openHeightmap", QMenu::tr("New World from a Heightma&p…")},
                   [&] { askForFile(model, view, QMenu::tr("Choose a Heightmap"), {heightmapFilter()}); });
    menu.addSeparator();
    ui.actions.add(menu, {"file.open", QMenu::tr("&Open World…"), "Ctrl+O"},
                   [&] { askForFolder(model, view, QMenu::tr("Open World"), pathToQt(worldsFolder())); });
    ui.actions.add(menu, {"file.openSave", QMenu::tr("Open &Minecraft Save…")},
                   [&] { askForFolder(model, view, QMenu::tr("Open Minecraft Save"), savesOrHomeFolder()); });
    QMenu* recent = menu.addMenu(QMenu::tr("Open &Recent"));
    recent->setObjectName("recentWorlds");
    QObject::connect(recent, &QMenu::aboutToShow, recent, [&document, recent] {
        recent->clear();
        for (const std::filesystem::path& folder : recentWorlds())
            recent->addAction(plainMenuText(pathToQt(folder)), recent, [&document, folder] { document.open(folder); });
    });
    menu.addSeparator();
    ui.actions.add(menu, {"file.save", QMenu::tr("&Save"), "Ctrl+S"}, [&] {
        model.navigator.saveCamera();
        model.notifications.inform(QMenu::tr("Every action is saved as you make it"));
    });
    ui.actions.add(menu, {"file.saveCopy", QMenu::tr("Save a &Copy…"), "Ctrl+Shift+S"}, [&] {
        model.navigator.saveCamera();
        const QString folder = QDir(pathToQt(document.folder())).absolutePath();
        askForPath(view.window(), QMenu::tr("Save a Copy in a New Folder"), QMenu::tr("%1 copy").arg(folder),
                   std::bind_front(&Document::saveCopy, &document))
            .setAcceptMode(QFileDialog::AcceptSave);
    });
    menu.addSeparator();
    ui.actions.add(menu,
                   {"file.import", QMenu::tr("&Import…"), "Ctrl+Shift+I", nullptr,
                    QMenu::tr("Paste a schematic or a model from a file")},
                   [&] { askToImport(model, view); });
    ui.actions.add(menu,
                   {"file.export", QMenu::tr("&Export…"), "Ctrl+Shift+E", "export",
                    QMenu::tr("Write a Minecraft save, a Luanti world, a schematic, a mesh or a heightmap")},
                   [&] {
                       QObject::connect(new ExportDialog(model, view.window()), &QDialog::finished, &view,
                                        qOverload<>(&QWidget::setFocus));
                   });
    ui.actions.add(menu, {"file.screenshot", QMenu::tr("Screens&hot…"), "F2"}, [&] { askForScreenshot(model, view); });
    menu.addSeparator();
    ui.actions.add(menu, {"file.newGenerator", QMenu::tr("New &Generator…")},
                   [&] { askForNewGenerator(model, view.window(), !view.isVisible()); });
    menu.addSeparator();
    ui.actions.add(menu, {"file.quit", QMenu::tr("&Quit"), "Ctrl+Q"}, [&] { view.window()->close(); });

    const auto enable = [&document, &actions = ui.actions] {
        for (const char* id : {"file.save", "file.saveCopy", "file.export", "file.screenshot"})
            actions[id]->setEnabled(document.isOpen());
    };
    QObject::connect(&document, &Document::changed, &menu, enable);
    enable();
}

} // namespace terrane
