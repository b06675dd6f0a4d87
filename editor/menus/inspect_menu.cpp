#include "menus/menus.hpp"
#include "panels/field_legend.hpp"
#include "panels/theme_menu.hpp"

namespace terrane {

void fillInspectMenu(QMenu& menu, const WindowContext& ui)
{
    menu.addMenu(new ThemeMenu(ui.model, &menu));
    menu.addSeparator();
    for (const char* id : {"tool.section", "window.charts", "window.seeds", "window.profile", "window.output"})
        menu.addAction(ui.actions[id]);
    new FieldLegend(ui);
}

} // namespace terrane
