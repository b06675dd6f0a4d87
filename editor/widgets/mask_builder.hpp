#pragma once

#include "model/editing.hpp"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace terrane {

/// Builds a mask from conditions that must all hold, beside its text. While it is open, the land shows where the mask
/// holds. It shows itself, and deletes itself when it closes.
class MaskBuilder : public QDialog {
    Q_OBJECT

public:
    MaskBuilder(QWidget& parent, Editing& editing, const QString& text);
    ~MaskBuilder() override;

Q_SIGNALS:
    void built(const std::string& text);

private:
    /// One row of the form. Its text is the prefix, the value, the suffix and the fade.
    struct Condition {
        const char *label, *prefix, *suffix = "";
        /// A condition without an initial value has no field, and likewise for the fade.
        const char *initial = nullptr, *unit = "", *initialFade = nullptr;
        QCheckBox* box = nullptr;
        QLineEdit *value = nullptr, *fade = nullptr;

        QString text() const;
        /// Returns false if the clause is not this condition.
        bool take(const QString& clause) const;
    };

    void addRow(QGridLayout& grid, Condition& condition);
    void readText();
    void writeText();
    void check();

    Editing& editing_;
    std::vector<Condition> conditions_;
    /// These clauses of the text have no row.
    QStringList others_;
    QLineEdit* text_;
    QLabel* mistake_;
    QPushButton* ok_;
    QTimer previewTimer_;
};

} // namespace terrane
