#include "base/text.hpp"
#include "dialogs/creation_dialogs.hpp"
#include "dialogs/export_dialog.hpp"
#include "widgets/path_dialog.hpp"
#include "formats/images/elevation.hpp"
#include "import/model.hpp"
#include "menus/menus.hpp"
#include "dialogs/opening.hpp"
#include "model/world_folders.hpp"

#include <QDateTime>
#include <QSettings>
#include <QStandardPaths>

namespace terrane {
namespace {

void askForFolder(Editing& editing, WorldView& view, const QString& title, const QString& start)
{
    QFileDialog& dialog = askForPath(view.window(), title, start, [&](const std::filesystem::path& folder) {
        openPath(editing, *view.window(), folder);
    });
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
}

void askToImport(Editing& editing, WorldView& view)
{
    QFileDialog& dialog =
        askForPath(view.window(), QMenu::tr("Import"), QSettings().value("importFolder", QDir::homePath()).toString(),
                   [&](const std::filesystem::path& file) {
                       QSettings().setValue("importFolder", pathToQt(file.parent_path()));
                       openPath(editing, *view.window(), file);
                   });
    dialog.setFileMode(QFileDialog::ExistingFile);

    dialog.setNameFilters(
        {QMenu::tr("Schematics and models (*%1)").arg(toQt(joined(Model::extensions(), " *"))),
         QMenu::tr("Heightmaps, for a new world (%1)").arg(toQt(Elevation::patterns).replace('|', ' ')),
         QMenu::tr("Zipped Minecraft saves (*.zip)"), QMenu::tr("All files (*)")});
}

void askToSaveScreenshot(Document& document, WorldView& view)
{
    const QString name = QDateTime::currentDateTime().toString("'Terrane' yyyy-MM-dd HH.mm.ss'.png'");
    const auto save = [&document, picture = view.screenshot()](const std::filesystem::path& file) {
        document.savePicture(picture, file);
    };
    const QDir pictures(QStandardPaths::writableLocation(QStandardPaths::PicturesLocation));
    QFileDialog& dialog = askForPath(view.window(), QMenu::tr("Save Screenshot"),
                                     (pictures.exists() ? pictures : QDir::home()).filePath(name), save);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilter(QMenu::tr("PNG pictures (*.png)"));
    dialog.setDefaultSuffix("png");
}

} // namespace

void fillFileMenu(QMenu& menu, Editing& editing, WorldView& view)
{
    Document& document = editing.document();
    addCommand(menu, {QMenu::tr("&New World…"), "Ctrl+N"}, [&] { askForNewWorld(document, view.window()); });
    addCommand(menu, {QMenu::tr("&Open World…"), "Ctrl+O"},
               [&] { askForFolder(editing, view, QMenu::tr("Open World"), pathToQt(worldsFolder())); });
    addCommand(menu, {QMenu::tr("Open &Minecraft Save…")}, [&] {
        const QDir saves(QDir::home().filePath(".minecraft/saves"));
        askForFolder(editing, view, QMenu::tr("Open Minecraft Save"), saves.exists() ? saves.path() : QDir::homePath());
    });
    QMenu* recent = menu.addMenu(QMenu::tr("Open &Recent"));
    recent->setObjectName("recentWorlds");
    QObject::connect(recent, &QMenu::aboutToShow, recent, [&document, recent] {
        recent->clear();
        for (const std::filesystem::path& folder : recentWorlds())
            recent->addAction(plainMenuText(pathToQt(folder)), recent, [&document, folder] { document.open(folder); });
    });
    menu.addSeparator();
    addCommand(menu, {QMenu::tr("&Save"), "Ctrl+S"}, [&] {
        document.saveCamera(view.camera());
        Q_EMIT document.reported(QMenu::tr("Every action is saved as you make it"));
    });
    addCommand(menu, {QMenu::tr("Save a &Copy…"), "Ctrl+Shift+S"}, [&] {
        if (!document.session())
            return;
        document.saveCamera(view.camera());
        const QString folder = QDir(pathToQt(document.session()->folder())).absolutePath();
        askForPath(view.window(), QMenu::tr("Save a Copy in a New Folder"), QMenu::tr("%1 copy").arg(folder),
                   std::bind_front(&Document::saveCopy, &document))
            .setAcceptMode(QFileDialog::AcceptSave);
    });
    menu.addSeparator();
    addCommand(menu, {QMenu::tr("&Import…"), "Ctrl+Shift+I"}, [&] { askToImport(editing, view); });
    addCommand(menu, {QMenu::tr("&Export…"), "Ctrl+Shift+E"}, [&] {
        if (document.session())
            QObject::connect(new ExportDialog(editing, view.window()), &QDialog::finished, &view,
                             qOverload<>(&QWidget::setFocus));
    });
    addCommand(menu, {QMenu::tr("Screens&hot…"), "F2"}, [&] { askToSaveScreenshot(document, view); });
    menu.addSeparator();
    addCommand(menu, {QMenu::tr("New &Generator…")}, [&] { askForNewGenerator(document, view.window()); });
    menu.addSeparator();
    addCommand(menu, {QMenu::tr("&Quit"), "Ctrl+Q"}, [&] { view.window()->close(); });
}

} // namespace terrane
