#include "menus/menus.hpp"

#include <ranges>

namespace terrane {
namespace {

/// Gives each of a tool's modes an action, so that it can be searched for and given a key.
void addModes(const ToolType& type, const QString& toolName, const WindowContext& ui)
{
    Editing& editing = ui.model.editing;
    const ToolOptions options = editing.toolbox().optionsOf(type);
    const auto* modes = std::get_if<ToolOption::Choice>(&options.front().control);
    if (modes == nullptr || &type == &restoreTool)
        return;
    for (const auto [index, button] : modes->buttons | std::views::enumerate) {
        const QString label = QMenu::tr(button.label);
        const auto choose = [&editing, &type, mode = modes->value, chosen = static_cast<int>(index)] {
            editing.use([&](Toolbox& toolbox) {
                toolbox.choose(type);
                toolbox.change([&](ToolContext&) { mode.set(chosen); });
            });
        };
        ui.actions.add(
            QMenu::tr("Tools › %1").arg(toolName),
            {QString("%1.%2").arg(type.id, QString(button.label).toLower().remove(' ')), label, "", button.icon},
            choose);
    }
}

void addHotbar(QMenu& menu, const WindowContext& ui)
{
    for (int slot = 0; slot < Hotbar::size; ++slot) {
        const QByteArray key = QByteArray::number(slot + 1);
        ui.actions.add(menu, {"hotbar.slot" + key, QMenu::tr("Slot &%1").arg(slot + 1), key.constData()},
                       [&hotbar = ui.model.hotbar, slot] { hotbar.choose(slot); });
    }
}

} // namespace

void addToolsMenu(QMenuBar& menus, QToolBar& bar, const WindowContext& ui)
{
    QMenu& menu = *menus.addMenu(QMenu::tr("&Tools"));
    Editing& editing = ui.model.editing;
    for (const ToolType* type : toolTypes) {
        if (type == &placeTool || type == &sectionTool) {
            menu.addSeparator();
            bar.addSeparator();
        }
        QAction* action = ui.actions.add(
            menu, {QString("tool.") + type->id, QMenu::tr(type->name), type->key, type->icon, QMenu::tr(type->help)},
            [&editing, type] { editing.use([&](Toolbox& toolbox) { toolbox.choose(*type); }); });
        action->setCheckable(true);
        bar.addAction(action);
        const auto refresh = [&editing, type, action] {
            action->setChecked(!editing.floatingPaste() && type == &editing.chosen());
        };
        QObject::connect(&editing, &Editing::changed, action, refresh);
        refresh();
        addModes(*type, action->iconText(), ui);
    }
    menu.addSeparator();
    ui.actions.add(menu, {"tool.nextMode", QMenu::tr("Ne&xt Mode"), "X"}, [&] { editing.use(&Toolbox::nextMode); });
    const auto adjustBy = [&editing](int steps) { editing.use([&](Toolbox& toolbox) { toolbox.adjust(steps); }); };
    ui.actions.add(menu, {"tool.larger", QMenu::tr("Lar&ger"), "]; +"}, [=] { adjustBy(1); });
    ui.actions.add(menu, {"tool.smaller", QMenu::tr("Sm&aller"), "[; -"}, [=] { adjustBy(-1); });
    menu.addSeparator();
    // The Blocks panel answers this.
    ui.actions.add(menu, {"tool.findBlock", QMenu::tr("Fin&d a Block…"), "/", nullptr, QMenu::tr("Search the palette")},
                   [] {});
    addHotbar(*menu.addMenu(QMenu::tr("H&otbar")), ui);
}

} // namespace terrane
