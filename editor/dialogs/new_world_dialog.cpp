#include "dialogs/new_world_dialog.hpp"

#include "dialogs/form_dialog.hpp"
#include "model/viewpoints.hpp"
#include "model/world_folders.hpp"
#include "system/file_names.hpp"
#include "widgets/browse_field.hpp"
#include "widgets/recipe_form.hpp"
#include "widgets/settings_form.hpp"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QSpinBox>
#include <QTimer>

namespace terrane {
namespace {

/// Gives a world that has a size its export area, and a first view of all of that from the air.
void markOut(World& world, WorldShape shape, int metres)
{
    if (shape == WorldShape::Endless)
        return;
    const int half = (metres + 31) / 32 * 16; // An export is made of the game's whole chunks.
    // The generator's own spawn might lie outside a square.
    const auto spawn = shape == WorldShape::Square ? std::optional(glm::ivec2(0)) : std::nullopt;
    valueOrThrow(world.setLandmarks({Area{glm::ivec2(-half), glm::ivec2(half - 1)}, spawn}));
    const double shown = std::min(metres, 8192);
    valueOrThrow(
        world.setNote(cameraNote, noteOf(Camera{.position = {0, 190 + 0.2 * shown, 0.56 * shown}, .pitch = -27})));
}

class NewWorldDialog : public FormDialog {
public:
    NewWorldDialog(EditorModel& model, QWidget* parent, WorldShape shape, const char* generator,
                   std::filesystem::path pack = {})
        : FormDialog(parent, tr("New World"), tr("Create")), document_(model.document), firstPack_(std::move(pack))
    {
        setMinimumWidth(500);
        const GeneratorCatalogue& catalogue = document_.plugins().generators;
        Recipe initial = catalogue.named(generator).value_or(GeneratorType()).adopt({});
        initial.seed = randomSeed();
        recipe_->setGenerators(catalogue);
        recipe_->display(initial);
        recipe_->form().setContentsMargins({});
        form().addRow(recipe_);
        addPlace(shape == WorldShape::Island ? "New Island" : "New World");
        addSize(shape);
        addHeight();
        addGameSettings(model);
        connect(recipe_, &RecipeForm::edited, this, &NewWorldDialog::refresh);
        connect(this, &QDialog::accepted, &document_, [this] { createWorld(); });
    }

    void begin()
    {
        start([this] { check(); });
        refresh();
        name_->setFocus();
        name_->selectAll();
    }

private:
    /// A generator that has this setting can make an island.
    static constexpr const char* islandKey = "island";

    void addPlace(const std::string& name)
    {
        name_->setObjectName("name");
        name_->setText(pathToQt(unusedWorldFolder(name).filename()));
        location_->setObjectName("location");
        auto* locationField = new BrowseField(location_, [this] {
            if (const QString chosen = QFileDialog::getExistingDirectory(this, {}, location_->text());
                !chosen.isEmpty())
                location_->setText(chosen);
        });
        recipe_->form().insertRow(0, tr("Name"), name_);
        recipe_->form().insertRow(1, tr("In folder"), locationField);
        setTabOrder({recipe_->findChild<QWidget*>("dice"), name_, location_, locationField->button()});
        for (const QLineEdit* line : {name_, location_})
            connect(line, &QLineEdit::textChanged, this, &FormDialog::validate);
    }

    void addSize(WorldShape shape)
    {
        shape_->setObjectName("shape");
        shape_->addItems({tr("An island"), tr("A square of land"), tr("Endless land")});
        shape_->setCurrentIndex(std::to_underlying(shape));
        size_->setObjectName("size");
        size_->setRange(512, 32768);
        size_->setSingleStep(512);
        size_->setValue(2048);
        size_->setSuffix(tr(" m across"));
        size_->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
        size_->setToolTip(tr("A block is a metre. This also becomes the export area, which the map can change."));
        auto* row = new QHBoxLayout;
        row->addWidget(shape_, 1);
        row->addWidget(size_, 1);
        recipe_->form().insertRow(2, tr("Size"), row);
        connect(shape_, &QComboBox::currentIndexChanged, this, &NewWorldDialog::refresh);
    }

    void addHeight()
    {
        height_->setObjectName("height");
        height_->addItem(tr("As in Minecraft"), QPoint(HeightRange().min, HeightRange().max));
        height_->addItem(tr("Tall"), QPoint(-64, 1023));
        height_->addItem(tr("The tallest"), QPoint(HeightRange::lowest, HeightRange::highest));
        height_->setPlaceholderText(tr("Custom"));
        heightRow_->addWidget(height_, 1);
        for (const auto& [box, name, prefix, value] :
             {std::tuple(lowest_, "lowest", tr("from y = "), HeightRange().min),
              {highest_, "highest", tr("to "), HeightRange().max}}) {
            box->setObjectName(name);
            box->setRange(HeightRange::lowest, HeightRange::highest);
            box->setSingleStep(16);
            box->setPrefix(prefix);
            box->setValue(value);
            heightRow_->addWidget(box);
            connect(box, &QSpinBox::valueChanged, this, &NewWorldDialog::refresh);
        }
        heightNote_->setWordWrap(true);
        heightNote_->setForegroundRole(QPalette::PlaceholderText);
        recipe_->form().insertRow(3, tr("Height"), heightRow_);
        recipe_->form().insertRow(4, QString(), heightNote_);
        connect(height_, &QComboBox::activated, this, [this] {
            const QPoint levels = height_->currentData().toPoint();
            lowest_->setValue(levels.x());
            highest_->setValue(levels.y());
        });
    }

    /// A generator of the game's land cannot start with its defaults alone, so its settings are asked for here.
    void addGameSettings(EditorModel& model)
    {
        gameSettings_ = new SettingsForm(recipe_->form(), model.editing);
        connect(gameSettings_, &SettingsForm::edited, this, [this](const SettingSpec& spec, const std::string& text) {
            values_[spec.key] = text;
            refresh();
        });
        model.background.run([self = QPointer(this), home = document_.plugins().paths.home] {
            return [self, found = findInstalledGame(home, GamePart::Data)] {
                if (!self)
                    return;
                self->installed_ = found.value_or("");
                self->refresh();
            };
        });
    }

    Result<GeneratorType> chosenType() const
    {
        return document_.plugins().generators.named(recipe_->request().generator.value_or(""));
    }

    void showGameSettings()
    {
        const GeneratorType type = chosenType().value_or(GeneratorType());
        const SettingSpecs specs = type.gameSetupOf({}) ? type.settings : SettingSpecs();
        if (!std::ranges::equal(values_ | std::views::keys, defaultsOf(specs) | std::views::keys)) {
            values_ = defaultsOf(specs);
            if (const auto packs = values_.find(type.keyOf(TERRANE_SETTING_PACKS)); packs != values_.end())
                packs->second = firstPack_.string();
        }
        if (const auto game = values_.find(type.keyOf(TERRANE_SETTING_GAME));
            game != values_.end() && toText(game->second).empty())
            game->second = installed_.value_or("").string();
        gameSettings_->display(specs, values_);
        // The dimension decides the height.
        recipe_->form().setRowVisible(heightRow_, specs.empty());
        recipe_->form().setRowVisible(heightNote_, specs.empty());
    }

    WorldShape shape() const { return static_cast<WorldShape>(shape_->currentIndex()); }
    HeightRange heights() const
    {
        return values_.empty() ? HeightRange{lowest_->value(), highest_->value()} : HeightRange();
    }
    QString folder() const { return QDir(location_->text()).filePath(name_->text().trimmed()); }

    void refresh()
    {
        showGameSettings();
        size_->setVisible(shape() != WorldShape::Endless);
        const HeightRange levels = heights();
        height_->setCurrentIndex(height_->findData(QPoint(levels.min, levels.max)));
        heightNote_->setText(
            HeightRange().bounds().contains(levels.bounds())
                ? tr("All of it fits in a Minecraft save.")
                : tr("A Minecraft save holds only y = %1 to %2.").arg(HeightRange().min).arg(HeightRange().max));
        validate();
        // New rows make a dialog grow only to its least height, which squeezes the list of packs. They count once
        // shown.
        if (!values_.empty())
            QTimer::singleShot(0, this, [this] { resize(width(), std::max(height(), sizeHint().height())); });
    }

    void check() const
    {
        const QString typed = name_->text().trimmed();
        if (typed.isEmpty() || typed.contains('/') || typed.contains(QDir::separator()) || typed == "." ||
            typed == "..")
            throwError(ErrorCode::Invalid,
                       "the name becomes a folder's name, so it cannot be empty or contain a slash");
        if (QDir::isRelativePath(location_->text()))
            throwError(ErrorCode::Invalid, "give the folder's full path");
        requireAllowedNames(pathFromQt(folder()));
        if (QFileInfo::exists(folder()))
            throwError(ErrorCode::AlreadyExists, "that name is taken in this folder");
        if (heights().min > heights().max)
            throwError(ErrorCode::Invalid, "the bottom of the world is above its top");
        const GeneratorType type = valueOrThrow(chosenType());
        if (const auto game = values_.find(type.keyOf(TERRANE_SETTING_GAME));
            game != values_.end() && installed_ && toText(game->second).empty())
            throwError(
                ErrorCode::NotFound,
                "no installed Minecraft was found; choose its jar, or start Java Edition once from its launcher");
        if (shape() == WorldShape::Island && !std::ranges::contains(type.settings, islandKey, &SettingSpec::key))
            throwError(
                ErrorCode::Invalid,
                "this generator makes no single island; choose another size, and draw a coast with the Stamp tool");
    }

    void createWorld() const
    {
        RecipeRequest request = recipe_->request();
        request.keepsHeight = heights() != HeightRange();
        for (const auto& [key, value] : values_)
            request.assignments.push_back(key + '=' + toText(value));
        if (shape() == WorldShape::Island)
            request.assignments.push_back(std::format("{}={}", islandKey, size_->value()));
        document_.create(pathFromQt(folder()), request, heights(), std::bind_back(markOut, shape(), size_->value()));
    }

    Document& document_;
    RecipeForm* recipe_ = new RecipeForm;
    QLineEdit *name_ = new QLineEdit, *location_ = new QLineEdit(pathToQt(worldsFolder()));
    QComboBox *shape_ = new QComboBox, *height_ = new QComboBox;
    QSpinBox *size_ = new QSpinBox, *lowest_ = new QSpinBox, *highest_ = new QSpinBox;
    QHBoxLayout* heightRow_ = new QHBoxLayout;
    QLabel* heightNote_ = new QLabel;
    SettingsForm* gameSettings_ = nullptr;
    /// These are the game's settings as they were typed. Other generators have none here.
    Settings values_;
    std::filesystem::path firstPack_;
    /// This has no value until the search has ended, and is empty if that found no game.
    std::optional<std::filesystem::path> installed_;
};

} // namespace

void askForNewWorld(EditorModel& model, QWidget* parent, WorldShape shape)
{
    (new NewWorldDialog(model, parent, shape, "terrain"))->begin();
}

void askForGameWorld(EditorModel& model, QWidget* parent, const std::filesystem::path& pack)
{
    (new NewWorldDialog(model, parent, WorldShape::Endless, "datapack", pack))->begin();
}

} // namespace terrane
