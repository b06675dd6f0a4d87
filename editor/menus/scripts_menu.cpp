#include "dialogs/script_dialog.hpp"
#include "menus/menus.hpp"
#include "widgets/path_dialog.hpp"

#include <QDesktopServices>
#include <QUrl>

namespace terrane {
namespace {

class ScriptsMenu : public QMenu {
public:
    ScriptsMenu(QMenuBar& menus, const WindowContext& ui) : QMenu(tr("S&cripts"), &menus), ui_(ui)
    {
        setObjectName("scripts");
        listEnd_ = addSeparator();
        again_ =
            ui.actions.add(*this, {"script.again", tr("Run the Last &Again"), "F9"}, [this] { runner_.runAgain(); });
        ui.actions.add(*this, {"script.file", tr("Run a &File…")}, [this] {
            askForPath(ui_.view.window(), tr("Run a Script"), {}, [this](const std::filesystem::path& file) {
                runner_.start(file);
            }).setNameFilter(tr("Lua scripts (*.lua *.LUA)"));
        });
        ui.actions.add(*this, {"script.folder", tr("&Open My Scripts Folder")}, [this] { openFolder(); });
        again_->setEnabled(false);
        connect(this, &QMenu::aboutToShow, this, &ScriptsMenu::listScriptFiles);
        connect(&runner_, &ScriptRunner::started, this, [this] { again_->setEnabled(true); });
    }

private:
    /// No script runs to be listed, so each is known by its file's name.
    void listScriptFiles()
    {
        qDeleteAll(std::exchange(listed_, {}));
        for (const auto& [title, file] : listScripts(ui_.model.document.plugins().paths)) {
            QAction* action = listed_.emplace_back(new QAction(plainMenuText(toQt(title)) + "…", this));
            action->setEnabled(ui_.model.document.isOpen());
            connect(action, &QAction::triggered, this, [this, chosen = file] { runner_.start(chosen); });
        }
        insertActions(listEnd_, listed_);
    }

    void openFolder() const
    {
        const QString folder = pathToQt(ui_.model.document.plugins().paths.scripts.front());
        if (!QDir().mkpath(folder) || !QDesktopServices::openUrl(QUrl::fromLocalFile(folder)))
            ui_.model.notifications.warn(tr("No file manager could be started. Your scripts go in %1.").arg(folder));
    }

    const WindowContext& ui_;
    ScriptRunner runner_{ui_.model, ui_.view};
    QAction *listEnd_ = nullptr, *again_ = nullptr;
    QList<QAction*> listed_;
};

} // namespace

void addScriptsMenu(QMenuBar& menus, const WindowContext& ui)
{
    menus.addMenu(new ScriptsMenu(menus, ui));
}

} // namespace terrane
