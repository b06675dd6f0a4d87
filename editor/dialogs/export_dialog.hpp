#pragma once

#include "dialogs/form_dialog.hpp"
#include "model/editing.hpp"
#include "export/export.hpp"

class QCheckBox;
class QComboBox;

namespace terrane {

/// Needs an open world. The export holds the edits that were made before it, and runs beside later ones.
class ExportDialog : public FormDialog {
    Q_OBJECT

public:
    ExportDialog(Editing& editing, QWidget* parent);

private:
    void listAreas();
    void addTarget();
    void followFormat();
    const ExportFormat& format() const;
    ExportRequest request() const;
    void check();
    void run();

    Editing& editing_;
    QComboBox *format_, *area_, *release_, *gameMode_, *outside_;
    QLineEdit *target_, *name_;
    QCheckBox *border_, *clips_, *replaces_;
    /// Beside the entries of `area_`. None stands for all of a save.
    std::vector<std::optional<Box>> boxes_;
    bool copiesSave_;
};

} // namespace terrane
