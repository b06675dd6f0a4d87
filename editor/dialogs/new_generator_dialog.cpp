#include "dialogs/new_generator_dialog.hpp"

#include "qt_text.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace terrane {

NewGeneratorDialog::NewGeneratorDialog(Document& document, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("New Generator"));
    setMinimumWidth(480);
    auto* id = new QLineEdit;
    id->setObjectName("id");
    auto* language = new QComboBox;
    language->setObjectName("language");
    language->addItems({tr("Lua: needs no compiler"), tr("C++: the fastest")});
    auto* openSource = new QCheckBox(tr("Open it in my text editor"));
    openSource->setChecked(true);
    auto* note = new QLabel;
    note->setTextFormat(Qt::PlainText);
    note->setTextInteractionFlags(Qt::TextSelectableByMouse);
    note->setWordWrap(true);
    note->setMinimumHeight(4 * fontMetrics().lineSpacing());
    note->setAlignment(Qt::AlignTop);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Create"));
    auto* form = new QFormLayout(this);
    form->addRow(tr("Id"), id);
    form->addRow(tr("Language"), language);
    form->addRow({}, openSource);
    form->addRow(note);
    form->addRow(buttons);

    connect(id, &QLineEdit::textChanged, this, [&document, note, buttons](const QString& text) {
        const std::string typed = text.toStdString();
        const bool spelled = isPluginId(typed) && !typed.starts_with('.');
        const bool taken = document.plugins().generators.named(typed).has_value();
        buttons->button(QDialogButtonBox::Ok)->setEnabled(spelled && !taken);
        if (!spelled)
            note->setText(tr("Use small letters, digits, “_” and “-”."));
        else if (taken)
            note->setText(tr("A generator has that id already."));
        else
            note->setText(
                tr("It goes in %1. This world switches to it, as one undo step, and changes whenever you save.")
                    .arg(pathToQt(document.plugins().userFolder / typed)));
    });
    connect(buttons, &QDialogButtonBox::accepted, this, [this, &document, id, language, openSource] {
        document.createGenerator(id->text().toStdString(),
                                 language->currentIndex() == 0 ? Language::Lua : Language::Cpp,
                                 openSource->isChecked());
        accept();
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    id->setText("my_world");
    id->selectAll();
}

} // namespace terrane
