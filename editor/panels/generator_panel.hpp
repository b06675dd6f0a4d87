#pragma once

#include "model/document.hpp"

#include <QScrollArea>
#include <QTimer>

class QComboBox;
class QLabel;
class QToolButton;

namespace terrane {

class RecipeForm;
class SettingRow;

/// The open world's recipe: its generator, its seed, and a form made from the generator's description of its settings.
class GeneratorPanel : public QScrollArea {
    Q_OBJECT

public:
    /// The actions get a button each.
    GeneratorPanel(Document& document, const QList<QAction*>& comparing);

    QSize sizeHint() const override { return {340, 320}; }

private:
    void addPresetRow();
    void addProvenanceRow();
    void refresh();
    void rebuildRows();
    void showPresets();
    void askForPresetName();
    void assign(const Settings& settings);

    Document& document_;
    RecipeForm* recipe_;
    QComboBox* presets_;
    QToolButton *savePreset_, *removePreset_;
    int firstSettingRow_ = 0;
    std::vector<SettingRow*> rows_;
    /// Without `start`, so that it keeps no build loaded. Nothing while the world's generator is missing.
    std::optional<GeneratorType> type_;
    Settings values_;
    /// Gives each preview time to show before the next replaces it.
    QTimer previewTimer_;
    Settings dragged_;
};

} // namespace terrane
