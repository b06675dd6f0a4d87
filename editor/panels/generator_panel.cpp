#include "model/presets.hpp"
#include "panels/panels.hpp"
#include "widgets/recipe_form.hpp"
#include "widgets/settings_form.hpp"

#include <QComboBox>
#include <QFormLayout>
#include <QInputDialog>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

namespace terrane {
namespace {

/// Edits the open world's recipe: its generator, its seed, and the settings that the generator declares.
class GeneratorPanel : public QScrollArea {
public:
    explicit GeneratorPanel(const WindowContext& ui);

private:
    void addPresetRow();
    void addProvenanceRow();
    void refresh();
    void showPresets();
    void askForPresetName();
    void assign(const Settings& settings);

    Document& document_;
    RecipeForm* recipe_;
    QComboBox* presets_;
    QToolButton *savePreset_, *removePreset_;
    SettingsForm* settings_ = nullptr;
    /// The generator's description, or nothing while it is missing. This copy lacks `start`, so it keeps no build
    /// loaded.
    std::optional<GeneratorType> type_;
    Settings values_;
};

QToolButton* makeButton(const char* name, const QString& text)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

GeneratorPanel::GeneratorPanel(const WindowContext& ui)
    : document_(ui.model.document),
      recipe_(new RecipeForm),
      presets_(new QComboBox),
      savePreset_(makeButton("savePreset", tr("Save…"))),
      removePreset_(makeButton("removePreset", tr("Delete")))
{
    setWidget(recipe_);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    auto* compareRow = new QHBoxLayout;
    for (const char* id : {"view.pinRecipe", "view.compareRecipe"}) {
        QToolButton* button = makeButton("", {});
        button->setDefaultAction(ui.actions[id]);
        compareRow->addWidget(button);
    }
    compareRow->addStretch();
    addProvenanceRow();
    recipe_->form().addRow(tr("Compare"), compareRow);
    addPresetRow();
    ui.actions.addButton(tr("Generator"), {"generator.newSeed", tr("Try a Random Seed")},
                         *recipe_->findChild<QToolButton*>("dice"));
    ui.actions.addButton(tr("Generator"), {"generator.savePreset", tr("Save the Settings as a Preset…")}, *savePreset_);
    settings_ = new SettingsForm(recipe_->form(), ui.model.editing);

    connect(settings_, &SettingsForm::dragged, &document_, &Document::previewSettings);
    connect(settings_, &SettingsForm::dragAborted, &document_, &Document::endPreview);
    connect(settings_, &SettingsForm::edited, this,
            [this](const SettingSpec& spec, const std::string& text) { assign({{spec.key, text}}); });
    connect(recipe_, &RecipeForm::edited, &document_, &Document::changeRecipe);
    connect(&document_, &Document::pluginsChanged, this, [this] {
        recipe_->setGenerators(document_.plugins().generators);
        refresh();
    });
    connect(&document_, &Document::recipeSettled, this, &GeneratorPanel::refresh);
    recipe_->setGenerators(document_.plugins().generators);
    refresh();
}

void GeneratorPanel::addProvenanceRow()
{
    auto* note = new QLabel;
    note->setObjectName("provenance");
    note->setTextFormat(Qt::PlainText);
    note->setWordWrap(true);
    QToolButton* accept = makeButton("acceptProvenance", tr("Accept"));
    accept->setToolTip(tr("Record that the edits belong on the land as it is now"));
    recipe_->form().addRow(note);
    recipe_->form().addRow(QString(), accept);
    const auto display = [this, note, accept](const QString& text) {
        note->setText(text);
        recipe_->form().setRowVisible(note, !text.isEmpty());
        recipe_->form().setRowVisible(accept, !text.isEmpty());
    };
    display({});
    connect(accept, &QToolButton::clicked, this, [this] { document_.acceptProvenance(); });
    connect(&document_, &Document::changed, this, [this, note, display] {
        const std::optional<std::string>& change = document_.snapshot().provenanceChange;
        if (const QString text = change ? sentence(*change) : QString(); text != note->text())
            display(text);
    });
}

void GeneratorPanel::addPresetRow()
{
    presets_->setObjectName("preset");
    presets_->setPlaceholderText(tr("Custom"));
    presets_->setFocusPolicy(Qt::TabFocus);
    presets_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* row = new QHBoxLayout;
    row->addWidget(presets_, 1);
    row->addWidget(savePreset_);
    row->addWidget(removePreset_);
    recipe_->form().addRow(tr("Preset"), row);

    connect(presets_, &QComboBox::activated, this, [this] {
        if (type_)
            assign(Presets(*type_).load(presets_->currentData().toString()));
    });
    connect(savePreset_, &QToolButton::clicked, this, &GeneratorPanel::askForPresetName);
    connect(removePreset_, &QToolButton::clicked, this, [this] {
        if (type_)
            Presets(*type_).remove(presets_->currentData().toString());
        showPresets();
    });
}

void GeneratorPanel::askForPresetName()
{
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Save Preset"));
    dialog->setLabelText(tr("A name for these settings:"));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& name) {
        if (type_ && !name.trimmed().isEmpty())
            Presets(*type_).save(name.trimmed(), values_);
        showPresets();
    });
    dialog->open();
}

void GeneratorPanel::assign(const Settings& settings)
{
    RecipeRequest request;
    for (const auto& [key, value] : settings)
        request.assignments.push_back(key + '=' + toText(value));
    document_.changeRecipe(request);
}

void GeneratorPanel::refresh()
{
    setEnabled(document_.isOpen());
    if (!document_.isOpen())
        return;
    const Recipe& recipe = document_.snapshot().state.recipe;
    recipe_->display(recipe);
    type_.reset();
    if (const auto found = document_.plugins().generators.forRecipe(recipe)) {
        type_ = GeneratorType{{}, found->settings, {}};
        type_->plugin.id = recipe.generator;
    }
    values_ = type_ ? type_->fit(recipe).settings : Settings();
    // A save that has moved with its world is shown where it is now.
    for (const Recipe& located = document_.snapshot().generator->recipe(); auto& [key, value] : values_)
        if (located.locations.contains(key) && !located.assets.contains(key))
            value = located.fileOf(key).string();
    settings_->display(type_.value_or(GeneratorType()).settings, values_);
    showPresets();
}

/// Lists the presets, and selects the one that matches the world's settings.
void GeneratorPanel::showPresets()
{
    presets_->clear();
    if (type_) {
        const Presets presets(*type_);
        for (const QString& name : QStringList{QString()} + presets.names()) {
            presets_->addItem(name.isEmpty() ? tr("Defaults") : name, name);
            if (presets.load(name) == values_)
                presets_->setCurrentIndex(presets_->count() - 1);
        }
    }
    presets_->setEnabled(!settings_->isEmpty());
    savePreset_->setEnabled(!settings_->isEmpty());
    removePreset_->setEnabled(presets_->currentIndex() > 0);
}

} // namespace

const PanelType generatorPanel{"generator", "Generator", "The land's generator, seed, sea level and other settings",
                               makePanel<GeneratorPanel>, PanelGroup::Forms};

} // namespace terrane
