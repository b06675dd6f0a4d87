#include "dialogs/new_generator_dialog.hpp"

#include "dialogs/form_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>

#include <QLabel>
#include <QLineEdit>

namespace terrane {

void askForNewGenerator(EditorModel& model, QWidget* parent, bool makesWorld)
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
        (makesWorld ? FormDialog::tr("It goes in %1. A new world opens on it, and changes whenever you save.")
                    : FormDialog::tr(
                          "It goes in %1. This world switches to it, as one undo step, and changes whenever you save."))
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
                                       openSource->isChecked(), makesWorld);
    });
    dialog->start([id, &document] {
        const std::string typed = id->text().toStdString();
        valueOrThrow(checkProjectId(typed));
        if (document.plugins().generators.named(typed))
            throwError(ErrorCode::AlreadyExists, "a generator has that id already");
    });
}

} // namespace terrane
