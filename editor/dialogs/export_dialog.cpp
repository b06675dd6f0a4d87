#include "dialogs/export_dialog.hpp"

#include "export/save_replacement.hpp"
#include "model/world_folders.hpp"
#include "system/file_names.hpp"
#include "widgets/browse_field.hpp"
#include "widgets/path_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSettings>

#include <ranges>

namespace terrane {

ExportDialog::ExportDialog(EditorModel& model, QWidget* parent)
    : FormDialog(parent, tr("Export"), tr("Export")),
      editing_(model.editing),
      notifications_(model.notifications),
      format_(new QComboBox),
      area_(new QComboBox),
      release_(new QComboBox),
      gameMode_(new QComboBox),
      outside_(new QComboBox),
      target_(new QLineEdit),
      name_(new QLineEdit),
      nodes_(new QLineEdit),
      border_(new QCheckBox(tr("Put the world border around it"))),
      clips_(new QCheckBox(tr("Leave out what lies above or below Minecraft's height"))),
      replaces_(new QCheckBox(tr("Replace what is there"))),
      copiesSave_(model.document.snapshot().generator->baseSave().has_value())
{
    setMinimumWidth(520);
    format_->setObjectName("exportFormat");
    for (const ExportFormat* each : exportFormats())
        format_->addItem(
            toQt(each->isFolder() ? std::string(each->title) : std::format("{} ({})", each->title, each->extension)),
            toQt(each->id));
    format_->setCurrentIndex(std::max(format_->findData(QSettings().value("exportFormat")), 0));
    const std::optional<Release> game = releaseOfGameLand(*model.document.snapshot().generator);
    outside_->addItems({tr("Void, with the wrong sea level from 1.21.2"),
                        tr("Ocean, with the wrong sea level from 1.21.2"),
                        game ? tr("The same land, which the game continues") : tr("Minecraft's own terrain")});
    outside_->setCurrentIndex(std::to_underlying(ExportRequest::Outside::Vanilla));
    release_->setObjectName("exportRelease");
    release_->addItem(game ? tr("%1, which the land is from").arg(toQt(game->name))
                           : tr("1.21, or a later one if the contents need it"));
    for (const Release& release : Release::exportable() | std::views::reverse)
        release_->addItem(toQt(release.name), release.dataVersion);
    if (!game)
        release_->setCurrentIndex(std::max(release_->findData(QSettings().value("exportRelease").toInt()), 0));
    gameMode_->setObjectName("exportGameMode");
    name_->setObjectName("exportName");
    form().addRow(tr("Format"), format_);
    form().addRow(tr("Area"), area_);
    addTarget();
    form().addRow(tr("For Minecraft"), release_);
    form().addRow(tr("Name in the game"), name_);
    form().addRow(tr("Game mode"), gameMode_);
    addNodeRules();
    form().addRow(tr("Outside it"), outside_);
    for (QCheckBox* option : {border_, clips_, replaces_}) {
        form().addRow(QString(), option);
        connect(option, &QCheckBox::toggled, this, &FormDialog::validate);
    }
    listAreas();
    followFormat();

    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::followFormat);
    connect(area_, &QComboBox::currentIndexChanged, this, &FormDialog::validate);
    for (const QLineEdit* path : {target_, nodes_})
        connect(path, &QLineEdit::textChanged, this, &FormDialog::validate);
    connect(&model.document, &Document::aboutToClose, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, &ExportDialog::run);
    start([this] { check(); });
}

void ExportDialog::listAreas()
{
    const Session::Snapshot& world = editing_.document().snapshot();
    const HeightRange height = world.state.recipe.height;
    const auto offer = [&](const QString& name, const std::optional<Box>& box) {
        if (!box)
            return;
        boxes_.push_back(box);
        area_->addItem(tr("%1, %2").arg(name, toQt(sizeText(*box))));
    };
    const auto boxOver = [&](const Area& area) {
        return Box{{area.min.x, height.min, area.min.y}, {area.max.x, height.max, area.max.y}};
    };
    offer(tr("Selection"), editing_.selection());
    offer(tr("Export area"), world.state.landmarks.exportArea.transform(boxOver));
    if (copiesSave_ && !world.state.landmarks.exportArea) {
        boxes_.emplace_back();
        area_->addItem(tr("All of the save"));
    } else {
        offer(tr("All of the land"), world.generator->bounds().transform(boxOver));
    }
}

void ExportDialog::addTarget()
{
    const QDir folder(QSettings().value("exportFolder", savesOrHomeFolder()).toString());
    target_->setObjectName("exportTarget");
    const QString named = folder.filePath(pathToQt(fullPath(editing_.document().folder()).filename()));
    // In the folder that holds the world, the world's own name is taken.
    target_->setText(QDir(named).exists(toQt(Store::fileName)) ? tr("%1 export").arg(named) : named);
    auto* field = new BrowseField(target_, [this] {
        QFileDialog& dialog =
            askForPath(this, tr("Export To"), target_->text(),
                       [this](const std::filesystem::path& path) { target_->setText(pathToQt(path)); });
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setOption(QFileDialog::DontConfirmOverwrite);
        dialog.setDefaultSuffix(toQt(format().extension));
    });
    form().addRow(tr("Write to"), field);
}

void ExportDialog::addNodeRules()
{
    nodes_->setObjectName("exportNodes");
    nodes_->setPlaceholderText(tr("As for Minetest Game"));
    nodes_->setText(QSettings().value("exportNodes").toString());
    auto* field = new BrowseField(nodes_, [this] {
        askForPath(this, tr("Choose a File of Rules"), nodes_->text(), [this](const std::filesystem::path& path) {
            nodes_->setText(pathToQt(path));
        }).setFileMode(QFileDialog::ExistingFile);
    });
    form().addRow(tr("Mapping of nodes"), field);
}

const ExportFormat& ExportDialog::format() const
{
    return *exportFormats()[format_->currentIndex()];
}

QString ExportDialog::target() const
{
    return target_->text().trimmed();
}

bool ExportDialog::isCopy() const
{
    return copiesSave_ && format().isMinecraftSave();
}

void ExportDialog::followFormat()
{
    std::filesystem::path path = pathFromQt(target());
    if (exportFormatFor({}, path))
        path.replace_extension();
    target_->setText(pathToQt(path += format().extension));
    for (QWidget* option : std::initializer_list<QWidget*>{outside_, border_})
        form().setRowVisible(option, format().isMinecraftSave() && !copiesSave_);
    for (QWidget* option : std::initializer_list<QWidget*>{name_, gameMode_})
        form().setRowVisible(option, format().isFolder());
    form().setRowVisible(clips_, format().isMinecraftSave());
    form().setRowVisible(nodes_->parentWidget(), format().isLuantiWorld());
    form().setRowVisible(release_, format().hasRelease && !isCopy());
    name_->setPlaceholderText(isCopy() ? tr("As in the save") : tr("That of its folder"));
    gameMode_->clear();
    gameMode_->addItems({tr("Survival"), tr("Creative")});
    if (!format().isLuantiWorld())
        gameMode_->addItems({tr("Adventure"), tr("Spectator")});
    if (isCopy())
        gameMode_->addItem(tr("As in the save"));
    gameMode_->setCurrentIndex(isCopy() ? gameMode_->count() - 1
                                        : std::to_underlying(ExportRequest::GameMode::Creative));
    // A selection, such as a paste leaves behind, suits a schematic. A save usually covers the whole map.
    area_->setCurrentIndex(format().isFolder() && editing_.selection() && area_->count() > 1 ? 1 : 0);
    if (isVisible())
        validate();
}

ExportRequest ExportDialog::request() const
{
    const bool isNewSave = format().isMinecraftSave() && !copiesSave_;
    ExportRequest request{.target = pathFromQt(target()),
                          .format = &format(),
                          .box = boxes_.at(area_->currentIndex()),
                          .replaces = replaces_->isChecked(),
                          .clips = format().isMinecraftSave() && clips_->isChecked(),
                          .hasBorder = isNewSave && border_->isChecked()};
    if (isNewSave)
        request.outside = static_cast<ExportRequest::Outside>(outside_->currentIndex());
    if (form().isRowVisible(release_) && release_->currentIndex() > 0)
        request.release = Release::of(release_->currentData().toInt());
    if (format().isFolder() && gameMode_->currentIndex() < std::ssize(ExportRequest::gameModeNames))
        request.gameMode = static_cast<ExportRequest::GameMode>(gameMode_->currentIndex());
    if (format().isFolder())
        request.name = name_->text().trimmed().toStdString();
    if (const QString rules = nodes_->text().trimmed(); format().isLuantiWorld() && !rules.isEmpty())
        request.nodeRules = readNodeRules(pathFromQt(rules));
    return request;
}

void ExportDialog::check()
{
    const bool exists = QFileInfo::exists(target());
    const bool isFolderOfWorlds = exists && format().isFolder() && holdsWorlds(pathFromQt(target()));
    form().setRowVisible(replaces_, exists && !isFolderOfWorlds);
    if (boxes_.empty())
        throwError(ErrorCode::Invalid,
                   "the world is endless, so first select a box, or drag an export area with the map's crop button");
    if (QDir::isRelativePath(target()))
        throwError(ErrorCode::Invalid, "give the full path");
    requireAllowedNames(pathFromQt(target()));
    const std::filesystem::path path = fullPath(pathFromQt(target()));
    if (!isPresent(path.root_path()))
        throwError(ErrorCode::NotFound, "there is no drive {}", path.root_name().string());
    if (isFolderOfWorlds)
        requireReplaceableSave(path, request());
    if (exists && !replaces_->isChecked() && format().isFolder())
        throwError(ErrorCode::AlreadyExists,
                   "something is there already; replacing a save deletes its land and its players' progress");
    if (exists && !replaces_->isChecked())
        throwError(ErrorCode::AlreadyExists, "something is there already");
    if (const std::optional<Box> box = request().box;
        box && format().isMinecraftSave() && !copiesSave_ && !clips_->isChecked())
        if (const std::optional<std::string> misfit =
                describeHeightMismatch(*box, *editing_.document().snapshot().generator))
            throwError(ErrorCode::OutOfRange, "{}", *misfit);
}

void ExportDialog::run()
{
    QSettings().setValue("exportFormat", format_->currentData());
    QSettings().setValue("exportNodes", nodes_->text());
    QSettings().setValue("exportRelease", release_->currentData().toInt());
    QSettings().setValue("exportFolder", QFileInfo(target()).absolutePath());
    Document& document = editing_.document();
    const auto write = [&notifications = notifications_, chosen = attempt([this] { return request(); })](
                           WorldReader& world, const Generator& generator, const JobControl& job) {
        const ExportRequest request = valueOrThrow(chosen);
        const ExportReport report = valueOrThrow(exportWorld(generator, world, request, job));
        notifications.reportDone(
            std::format("Exported {}{}", request.target.string(),
                        report.release ? std::format(" for Minecraft {}", report.release->name) : ""),
            report.warnings);
    };
    // Without the generator, only the edits would be exported, and would be mistaken for the whole world.
    if (const std::optional<Error>& problem = document.snapshot().generatorProblem)
        notifications_.fail({problem->code, "nothing is exported, since " + problem->message});
    else
        document.read("Export", write);
}

} // namespace terrane
