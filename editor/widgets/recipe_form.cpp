#include "widgets/recipe_form.hpp"

#include "model/qt_text.hpp"
#include "widgets/theme.hpp"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace terrane {
namespace {

constexpr int idRole = Qt::UserRole;
constexpr int descriptionRole = Qt::UserRole + 1;
constexpr int hasGameSeedsRole = Qt::UserRole + 2;

QString nameOf(const std::string& id, std::uint32_t version)
{
    return toQt(std::format("{}@{}", id, version));
}

} // namespace

RecipeForm::RecipeForm(QWidget* parent)
    : QWidget(parent),
      form_(new QFormLayout(this)),
      generators_(new QComboBox),
      description_(new QLabel),
      seed_(new QLineEdit)
{
    generators_->setObjectName("generator");
    generators_->setPlaceholderText(tr("Not installed"));
    generators_->setFocusPolicy(Qt::TabFocus);
    generators_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    description_->setTextFormat(Qt::PlainText);
    description_->setWordWrap(true);
    description_->setForegroundRole(QPalette::PlaceholderText);
    seed_->setObjectName("seed");
    seed_->setToolTip(tr("A number or any text"));
    auto* dice = new QToolButton;
    dice->setObjectName("dice");
    dice->setIcon(iconNamed("dice"));
    dice->setToolTip(tr("A random seed"));
    dice->setFocusPolicy(Qt::TabFocus);
    auto* seedRow = new QHBoxLayout;
    seedRow->addWidget(seed_);
    seedRow->addWidget(dice);
    generators_->setAccessibleName(tr("Generator"));
    form_->addRow(tr("Land from"), generators_);
    form_->addRow(description_);
    form_->addRow(tr("Seed"), seedRow);

    const auto seedEdited = [this] {
        seed_->setModified(false);
        Q_EMIT edited({{}, request().seed, {}});
    };
    connect(generators_, &QComboBox::currentIndexChanged, this,
            [this] { description_->setText(generators_->currentData(descriptionRole).toString()); });
    connect(generators_, &QComboBox::activated, this, [this] { Q_EMIT edited({request().generator, {}, {}}); });
    connect(seed_, &QLineEdit::editingFinished, this, [this, seedEdited] {
        if (seed_->isModified())
            seedEdited();
    });
    connect(dice, &QToolButton::clicked, this, [this, seedEdited] {
        seed_->setText(QString::number(randomSeed()));
        seedEdited();
    });
}

void RecipeForm::setGenerators(const GeneratorCatalogue& catalogue)
{
    generators_->clear();
    for (const GeneratorType& type : catalogue.all()) {
        const Plugin& plugin = type.plugin;
        const bool alone =
            std::ranges::count(catalogue.all(), plugin.id, [](const auto& other) { return other.plugin.id; }) == 1;
        generators_->addItem(alone ? toQt(plugin.name)
                                   : tr("%1, version %2").arg(toQt(plugin.name), QString::number(plugin.version)),
                             nameOf(plugin.id, plugin.version));
        generators_->setItemData(generators_->count() - 1, toQt(plugin.description), descriptionRole);
        generators_->setItemData(generators_->count() - 1, !type.keyOf(TERRANE_SETTING_GAME).empty(), hasGameSeedsRole);
    }
}

void RecipeForm::display(const Recipe& recipe)
{
    generators_->setCurrentIndex(generators_->findData(nameOf(recipe.generator, recipe.version), idRole));
    const auto seedOf = generators_->currentData(hasGameSeedsRole).toBool() ? minecraftSeedFromText : seedFromText;
    if (seed_->text().isEmpty() || seedOf(seed_->text().toStdString()) != recipe.seed)
        seed_->setText(QString::number(recipe.seed));
}

RecipeRequest RecipeForm::request() const
{
    const QString seed = seed_->text().trimmed();
    return {generators_->currentData(idRole).toString().toStdString(),
            seed.isEmpty() ? std::nullopt : std::optional(seed.toStdString()),
            {}};
}

} // namespace terrane
