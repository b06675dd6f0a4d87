#pragma once

#include "dialogs/form_dialog.hpp"
#include "export/export.hpp"
#include "model/editor_model.hpp"

class QCheckBox;
class QComboBox;

namespace terrane {

/// Needs an open world. The export has the edits that were made before it, and runs beside later ones.
class ExportDialog : public FormDialog {
    Q_OBJECT

public:
    ExportDialog(EditorModel& model, QWidget* parent);

private:
    void listAreas();
    void addTarget();
    void addNodeRules();
    void followFormat();
    const ExportFormat& format() const;
    QString target() const;
    /// Returns whether the chosen format copies the save that the world is based on.
    bool isCopy() const;
    /// Throws if the mapping of nodes cannot be used.
    ExportRequest request() const;
    void check();
    void run();

    Editing& editing_;
    Notifications& notifications_;
    QComboBox *format_, *area_, *release_, *gameMode_, *outside_;
    QLineEdit *target_, *name_, *nodes_;
    QCheckBox *border_, *clips_, *replaces_;
    /// The box for each entry of `area_`. An entry without a box stands for all of a save.
    std::vector<std::optional<Box>> boxes_;
    bool copiesSave_;
};

} // namespace terrane
