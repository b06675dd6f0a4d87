#include "dialogs/opening.hpp"

#include "dialogs/form_dialog.hpp"
#include "dialogs/heightmap_dialog.hpp"
#include "formats/images/elevation.hpp"
#include "formats/save_folder.hpp"
#include "model/world_folders.hpp"
#include "model/qt_text.hpp"

#include <QComboBox>
#include <QPointer>

namespace terrane {
namespace {

/// So that opening a save again comes back to the edits that were made over it.
void openWorldBasedOn(Document& document, const std::string& generator, const Settings& settings,
                      const std::string& name)
{
    document.inBackground([=, &document] {
        const auto isBasedOnIt = [&](const std::filesystem::path& folder) {
            const Result<WorldState> state =
                WorldReader::open(folder, WorldReader::View::Snapshot).and_then([](const auto& reader) {
                    return reader->state();
                });
            return state && state->recipe.generator == generator &&
                   std::ranges::includes(state->recipe.settings, settings);
        };
        const std::set<std::filesystem::path> worlds =
            listFolder(worldsFolder()).value_or(std::set<std::filesystem::path>());
        if (const auto found = std::ranges::find_if(worlds, isBasedOnIt); found != worlds.end())
            return std::function<void()>([&document, folder = *found] { document.open(folder); });
        RecipeRequest request{generator, {}, {}};
        for (const auto& [key, value] : settings)
            request.assignments.push_back(key + '=' + toText(value));
        return std::function<void()>(
            [&document, request, folder = unusedWorldFolder(name)] { document.create(folder, request); });
    });
}

void openSave(Document& document, QWidget* window, const SaveFolder& save)
{
    const auto open = [&document, save](const std::string& dimension) {
        const std::string name = (save.source == save.folder ? save.source.filename() : save.source.stem()).string();
        openWorldBasedOn(document, "minecraft", {{"path", fullPath(save.source).string()}, {"dimension", dimension}},
                         dimension == "overworld" ? name : std::format("{} ({})", name, dimension));
    };
    if (save.dimensions.size() <= 1) {
        open(save.dimensions.empty() ? "overworld" : save.dimensions.begin()->first);
        return;
    }
    auto* dialog = new FormDialog(window, QObject::tr("Open %1").arg(toQt(save.name)), QObject::tr("Open"));
    auto* dimensions = new QComboBox;
    for (const std::string& name : save.dimensions | std::views::keys)
        dimensions->addItem(toQt(name));
    dimensions->setCurrentText(toQt(save.player ? save.player->dimension : "overworld"));
    dialog->form().addRow(QObject::tr("Dimension"), dimensions);
    QObject::connect(dialog, &QDialog::accepted, &document, [=] { open(dimensions->currentText().toStdString()); });
    dialog->start();
}

} // namespace

void openPath(Editing& editing, QWidget& window, const std::filesystem::path& path)
{
    Document& document = editing.document();
    document.inBackground([&document, &editing, window = QPointer(&window), path]() -> std::function<void()> {
        std::function<void()> open = [&editing, path] { editing.import(path); };
        if (SaveFolder::resembles(path) && !exists(path / Store::fileName)) {
            const Result<SaveFolder> save = attempt([&] { return SaveFolder(path); });
            if (!save)
                throwError("cannot open {}: {}", path.string(), save.error().message);
            open = [&document, window, save] { openSave(document, window, *save); };
        } else if (is_directory(path)) {
            open = [&document, path] { document.open(path); };
        } else if (Elevation::resemblesFile(path)) {
            if (const std::optional<std::string> unread = Elevation::whyUnread(path))
                throwError("cannot open {}: {}", path.string(), *unread);
            open = [&document, window, path] { askForHeightmapWorld(document, window, path); };
        }
        return [window, open] {
            if (window)
                open();
        };
    });
}

} // namespace terrane
