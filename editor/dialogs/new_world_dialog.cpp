#include "dialogs/new_world_dialog.hpp"

#include "places.hpp"
#include "qt_text.hpp"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace terrane {

NewWorldDialog::NewWorldDialog(const GeneratorCatalogue& catalogue, QWidget* parent)
    : QDialog(parent),
      name_(new QLineEdit(pathToQt(unusedWorldFolder().filename()))),
      location_(new QLineEdit(pathToQt(worldsFolder()))),
      recipe_(new RecipeForm)
{
    setWindowTitle(tr("New World"));
    setMinimumWidth(480);
    name_->setObjectName("name");
    location_->setObjectName("location");
    recipe_->offer(catalogue);
    Recipe recipe = catalogue.named("terrain").value_or(GeneratorType()).adopt({});
    recipe.seed = randomSeed();
    recipe_->display(recipe);

    auto* browse = new QToolButton;
    browse->setText(tr("Browse…"));
    auto* locationRow = new QHBoxLayout;
    locationRow->addWidget(location_);
    locationRow->addWidget(browse);
    recipe_->form().setContentsMargins({});
    recipe_->form().insertRow(0, tr("Name"), name_);
    recipe_->form().insertRow(1, tr("In folder"), locationRow);
    setTabOrder({name_, location_, browse});

    auto* warning = new QLabel;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Create"));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(recipe_);
    layout->addWidget(warning);
    layout->addWidget(buttons);

    const auto review = [this, warning, buttons] {
        warning->setText(objection());
        buttons->button(QDialogButtonBox::Ok)->setEnabled(warning->text().isEmpty());
    };
    connect(name_, &QLineEdit::textChanged, this, review);
    connect(location_, &QLineEdit::textChanged, this, review);
    connect(browse, &QToolButton::clicked, this, [this] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, {}, location_->text()); !chosen.isEmpty())
            location_->setText(chosen);
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    name_->setFocus();
    name_->selectAll();
}

std::filesystem::path NewWorldDialog::folder() const
{
    return pathFromQt(QDir(location_->text()).filePath(name_->text().trimmed()));
}

QString NewWorldDialog::objection() const
{
    const QString name = name_->text().trimmed();
    if (name.isEmpty() || name.contains('/') || name == "." || name == "..")
        return tr("The name becomes a folder's name, so it cannot be empty or contain a slash.");
    if (QDir::isRelativePath(location_->text()))
        return tr("Give the folder's full path.");
    return QFileInfo::exists(pathToQt(folder())) ? tr("That name is taken in this folder.") : QString();
}

} // namespace terrane
