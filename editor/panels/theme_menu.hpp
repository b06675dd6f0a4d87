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

    EditorModel& model_;
};

} // namespace terrane
