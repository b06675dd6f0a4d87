#include "panels/recipe_form.hpp"

#include "qt_text.hpp"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace terrane {
namespace {

constexpr int idRole = Qt::UserRole;
constexpr int descriptionRole = Qt::UserRole + 1;

} // namespace

RecipeForm::RecipeForm(const GeneratorCatalogue& catalogue, QWidget* parent)
    : QWidget(parent),
      form_(new QFormLayout(this)),
      generators_(new QComboBox),
      description_(new QLabel),
      seed_(new QLineEdit)
{
    generators_->setObjectName("generator");
    generators_->setPlaceholderText(tr("Not installed"));
    generators_->setFocusPolicy(Qt::TabFocus);
    for (const GeneratorType& type : catalogue.all())
        if (generators_->findData(toQt(type.plugin.id), idRole) < 0) {
            generators_->addItem(toQt(type.plugin.name), toQt(type.plugin.id));
            generators_->setItemData(generators_->count() - 1, toQt(type.plugin.description), descriptionRole);
        }
    description_->setTextFormat(Qt::PlainText);
    description_->setWordWrap(true);
    description_->setForegroundRole(QPalette::PlaceholderText);
    seed_->setObjectName("seed");
    seed_->setToolTip(tr("A number or any text"));
    auto* dice = new QToolButton;
    dice->setText(tr("Random"));
    auto* seedRow = new QHBoxLayout;
    seedRow->addWidget(seed_);
    seedRow->addWidget(dice);
    form_->addRow(tr("Generator"), generators_);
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

void RecipeForm::display(const Recipe& recipe)
{
    generators_->setCurrentIndex(generators_->findData(toQt(recipe.generator), idRole));
    if (seed_->text().isEmpty() || seedFromText(seed_->text().toStdString()) != recipe.seed)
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
