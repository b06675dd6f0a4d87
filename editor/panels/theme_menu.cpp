#include "panels/theme_menu.hpp"

namespace terrane {

ThemeMenu::ThemeMenu(EditorModel& model, QWidget* parent) : QMenu(tr("&Map Shows"), parent), model_(model)
{
    setObjectName("mapThemes");
    connect(this, &QMenu::aboutToShow, this, &ThemeMenu::list);
}

void ThemeMenu::list()
{
    using enum MapTheme::Kind;
    clear();
    Inspector& inspector = model_.inspector;
    const auto add = [&](const QString& text, MapTheme::Kind kind, const std::string& field = {}) {
        QAction* action = addAction(text, this, [&inspector, kind, field] { inspector.choose(kind, field); });
        action->setCheckable(true);
        action->setChecked(inspector.chosenKind() == kind && inspector.chosenField() == field);
        return action;
    };
    add(tr("&Land"), Land);
    add(tr("&Height"), Height);
    add(tr("&Slope"), Slope);
    add(tr("&Biomes"), Biome);
    add(tr("&Difference from the Pinned Land"), Difference)->setEnabled(model_.document.hasPinnedRecipe());
    add(tr("Time to &Generate"), TileTime);
    addSeparator();
    addAction(inspector.fields().empty() ? tr("This generator names no fields") : tr("Fields, on the land too:"))
        ->setEnabled(false);
    for (const NamedField& field : inspector.fields())
        add(toQt(field.name), Field, field.name);
}

} // namespace terrane
