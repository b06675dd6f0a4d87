#include "dialogs/creation_dialogs.hpp"

#include "dialogs/form_dialog.hpp"
#include "model/world_folders.hpp"
#include "widgets/browse_field.hpp"
#include "widgets/recipe_form.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>

namespace terrane {

void askForNewWorld(Document& document, QWidget* parent)
{
    auto* dialog = new FormDialog(parent, FormDialog::tr("New World"), FormDialog::tr("Create"));
    dialog->setMinimumWidth(480);
    auto* name = new QLineEdit(pathToQt(unusedWorldFolder().filename()));
    auto* location = new QLineEdit(pathToQt(worldsFolder()));
    name->setObjectName("name");
    location->setObjectName("location");
    auto* locationField = new BrowseField(location, [=] {
        if (const QString chosen = QFileDialog::getExistingDirectory(dialog, {}, location->text()); !chosen.isEmpty())
            location->setText(chosen);
    });

    const GeneratorCatalogue& catalogue = document.plugins().generators;
    Recipe initial = catalogue.named("terrain").value_or(GeneratorType()).adopt({});
    initial.seed = randomSeed();
    auto* recipe = new RecipeForm;
    recipe->setGenerators(catalogue);
    recipe->display(initial);
    recipe->form().setContentsMargins({});
    recipe->form().insertRow(0, FormDialog::tr("Name"), name);
    recipe->form().insertRow(1, FormDialog::tr("In folder"), locationField);
    dialog->form().addRow(recipe);
    QWidget::setTabOrder({name, location, locationField->button()});

    const auto folder = [=] { return QDir(location->text()).filePath(name->text().trimmed()); };
    for (const QLineEdit* line : {name, location})
        QObject::connect(line, &QLineEdit::textChanged, dialog, &FormDialog::validate);
    QObject::connect(dialog, &QDialog::accepted, &document,
                     [=, &document] { document.create(pathFromQt(folder()), recipe->request()); });
    dialog->start([=] {
        const QString typed = name->text().trimmed();
        if (typed.isEmpty() || typed.contains('/') || typed == "." || typed == "..")
            throwError(ErrorCode::Invalid,
                       "the name becomes a folder's name, so it cannot be empty or contain a slash");
        if (QDir::isRelativePath(location->text()))
            throwError(ErrorCode::Invalid, "give the folder's full path");
        if (QFileInfo::exists(folder()))
            throwError(ErrorCode::AlreadyExists, "that name is taken in this folder");
    });
    name->setFocus();
    name->selectAll();
}

void askForNewGenerator(EditorModel& model, QWidget* parent)
{
    const Document& document = model.document;
    auto* dialog = new FormDialog(parent, FormDialog::tr("New Generator"), FormDialog::tr("Create"));
    dialog->setMinimumWidth(480);
    QLineEdit* id = dialog->addLine(FormDialog::tr("Id"), "my_world");
    id->setObjectName("id");
    auto* language = new QComboBox;
    language->setObjectName("language");
    language->addItems({FormDialog::tr("Lua: needs no compiler"), FormDialog::tr("C++: the fastest")});
    auto* openSource = new QCheckBox(FormDialog::tr("Open it in my text editor"));
    openSource->setChecked(true);
    auto* note = new QLabel(
        FormDialog::tr("It goes in %1. This world switches to it, as one undo step, and changes whenever you save.")
            .arg(pathToQt(document.plugins().paths.userPlugins)));
    note->setTextFormat(Qt::PlainText);
    note->setTextInteractionFlags(Qt::TextSelectableByMouse);
    note->setWordWrap(true);
    dialog->form().addRow(FormDialog::tr("Language"), language);
    dialog->form().addRow({}, openSource);
    dialog->form().addRow(note);

    QObject::connect(dialog, &QDialog::accepted, &model.projects, [=, &model] {
        model.projects.createGenerator(id->text().toStdString(),
                                       language->currentIndex() == 0 ? ProjectKind::LuaGenerator
                                                                     : ProjectKind::CppGenerator,
                                       openSource->isChecked());
    });
    dialog->start([id, &document] {
        const std::string typed = id->text().toStdString();
        if (!isPluginId(typed) || typed.starts_with('.'))
            throwError(ErrorCode::Invalid, "use small letters, digits, “_” and “-”");
        if (document.plugins().generators.named(typed))
            throwError(ErrorCode::AlreadyExists, "a generator has that id already");
    });
}

} // namespace terrane
