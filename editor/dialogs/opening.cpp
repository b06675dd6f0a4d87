#include "dialogs/opening.hpp"

#include "dialogs/form_dialog.hpp"
#include "dialogs/heightmap_dialog.hpp"
#include "dialogs/new_world_dialog.hpp"
#include "formats/images/elevation.hpp"
#include "formats/save_folder.hpp"
#include "formats/zip_archive.hpp"
#include "model/world_folders.hpp"

#include <QComboBox>
#include <QPointer>

namespace terrane {
namespace {

/// Opens the world that has this generator and these settings, or creates it. Opening a save again therefore returns
/// to the edits that were made over it.
void openWorldBasedOn(EditorModel& model, const std::string& generator, const Settings& settings,
                      const std::string& name)
{
    model.background.run([=, &document = model.document] -> Continuation {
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
            return [&document, folder = *found] { document.open(folder); };
        RecipeRequest request{generator, {}, {}};
        for (const auto& [key, value] : settings)
            request.assignments.push_back(key + '=' + toText(value));
        return [&document, request, folder = unusedWorldFolder(name)] { document.create(folder, request); };
    });
}

void openSave(EditorModel& model, QWidget* window, const SaveFolder& save)
{
    const auto open = [&model, save](const std::string& dimension) {
        const std::string name = (save.source == save.folder ? save.source.filename() : save.source.stem()).string();
        openWorldBasedOn(model, "minecraft", {{"path", fullPath(save.source).string()}, {"dimension", dimension}},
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
    QObject::connect(dialog, &QDialog::accepted, dialog, [=] { open(dimensions->currentText().toStdString()); });
    dialog->start();
}

bool resemblesPack(const std::filesystem::path& path)
{
    if (is_directory(path))
        return exists(path / "pack.mcmeta");
    const std::string ending = lowered(path.extension().string());
    return ending == ".jar" || (ending == ".zip" && ResourcePacks::open(std::span(&path, 1)).failures.empty());
}

/// A pack that has assets too is taken for its looks.
bool resemblesDataPack(const std::filesystem::path& path)
{
    if (is_directory(path))
        return exists(path / "pack.mcmeta") && exists(path / "data") && !exists(path / "assets");
    const Result<ZipArchive> zip = attempt([&] { return ZipArchive(path); });
    const auto has = [&](std::string_view start) {
        return std::ranges::any_of(zip->entries(),
                                   [&](const ZipArchive::Entry& entry) { return entry.name.starts_with(start); });
    };
    return zip && has("pack.mcmeta") && has("data/") && !has("assets/");
}

/// Puts a pack on top of the open world's, or else offers a new world with it.
void openDataPack(EditorModel& model, QWidget* window, const std::filesystem::path& pack)
{
    Document& document = model.document;
    const Recipe recipe = document.isOpen() ? document.snapshot().state.recipe : Recipe();
    const std::string key =
        document.plugins().generators.forRecipe(recipe).value_or(GeneratorType()).keyOf(TERRANE_SETTING_PACKS);
    if (key.empty())
        askForGameWorld(model, window, pack);
    else
        document.changeRecipe({{}, {}, {key + '=' + recipe.fileOf(key).string(), key + '=' + pack.string()}});
}

} // namespace

void openPath(EditorModel& model, QWidget& window, const std::filesystem::path& path)
{
    model.background.run([&model, window = QPointer(&window), path, cache = model.document.plugins().paths.cache] {
        Continuation open = [&model, path] { model.editing.import(path); };
        if (SaveFolder::resembles(path) && !exists(path / Store::fileName)) {
            const Result<SaveFolder> save = attempt([&] { return SaveFolder(path, cache); });
            if (!save)
                throwError(save.error().code, "cannot open {}: {}", path.string(), save.error().message);
            open = [&model, window, save] { openSave(model, window, *save); };
        } else if (resemblesDataPack(path)) {
            open = [&model, window, pack = fullPath(path)] { openDataPack(model, window, pack); };
        } else if (resemblesPack(path)) {
            open = [&model, path] { model.packs.add(path); };
        } else if (is_directory(path)) {
            open = [&model, path] { model.document.open(path); };
        } else if (Elevation::resemblesFile(path)) {
            if (const std::optional<std::string> reason = Elevation::whyUnsupported(path))
                throwError(ErrorCode::Unsupported, "cannot open {}: {}", path.string(), *reason);
            open = [&model, window, path] { askForHeightmapWorld(model, window, path); };
        }
        return [window, open] {
            if (window)
                open();
        };
    });
}

} // namespace terrane
