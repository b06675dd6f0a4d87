#pragma once

#include "base/result.hpp"

#include <QDialog>
#include <QFormLayout>

class QDialogButtonBox;
class QLabel;
class QLineEdit;

namespace terrane {

/// A form whose OK button is disabled while its fields are invalid. It deletes itself when it closes.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(QWidget* parent, const QString& title, const QString& verb);

    QFormLayout& form() const { return *form_; }
    QLineEdit* addLine(const QString& label, const QString& text, const QString& placeholder = {});
    /// Shows the dialog. `check` runs now and on each `validate`; what it throws is shown beneath the fields.
    void start(std::function<void()> check = [] {});
    void validate();

private:
    QFormLayout* form_;
    QLabel* problem_;
    QDialogButtonBox* buttons_;
    std::function<void()> check_;
};

} // namespace terrane
