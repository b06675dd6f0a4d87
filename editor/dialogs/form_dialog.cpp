#include "dialogs/form_dialog.hpp"

#include "model/qt_text.hpp"

#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace terrane {

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& verb)
    : QDialog(parent),
      form_(new QFormLayout),
      problem_(new QLabel),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(380);
    problem_->setTextFormat(Qt::PlainText);
    problem_->setWordWrap(true);
    problem_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    buttons_->button(QDialogButtonBox::Ok)->setText(verb);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(form_);
    layout->addWidget(problem_);
    layout->addWidget(buttons_);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QLineEdit* FormDialog::addLine(const QString& label, const QString& text, const QString& placeholder)
{
    auto* line = new QLineEdit(text);
    line->setPlaceholderText(placeholder);
    line->selectAll();
    form_->addRow(label, line);
    connect(line, &QLineEdit::textChanged, this, &FormDialog::validate);
    return line;
}

void FormDialog::start(std::function<void()> check)
{
    check_ = std::move(check);
    validate();
    form_->itemAt(0, QFormLayout::FieldRole)->widget()->setFocus();
    open();
}

void FormDialog::validate()
{
    const Result<> checked = attempt(check_);
    problem_->setText(checked ? QString() : sentence(checked.error()));
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(checked.has_value());
}

} // namespace terrane
