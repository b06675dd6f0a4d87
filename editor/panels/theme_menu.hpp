#pragma once

#include "model/editor_model.hpp"

#include <QMenu>

namespace terrane {

/// Lists what the map can show, with the generator's own fields.
class ThemeMenu : public QMenu {
public:
    ThemeMenu(EditorModel& model, QWidget* parent);

private:
    void list();
    void searchFields();

    EditorModel& model_;
    /// Owns the actions of the last search.
    QObject* fieldActions_ = nullptr;
};

} // namespace terrane
