#include "widgets/property_menu.hpp"

#include "formats/states.hpp"
#include "model/qt_text.hpp"

#include <QActionGroup>
#include <QMenu>

namespace terrane {

void fillPropertyMenu(QMenu& menu, Block block, const std::function<void(Block)>& choose)
{
    // One of the menu's own actions may be calling this, so the submenus are deleted later.
    for (QMenu* old : menu.findChildren<QMenu*>())
        old->deleteLater();
    menu.clear();
    const StateText state(block.state());
    const BlockType* type = BlockRegistry::vanilla().latest(vanillaName(state.name));
    if (type == nullptr)
        return;
    for (const BlockType::Property& property : type->properties) {
        const std::string key(property.name);
        QMenu* values =
            menu.addMenu(state[key].empty() ? toQt(key) : QString("%1: %2").arg(toQt(key), toQt(state[key])));
        values->setObjectName(toQt(key));
        auto* group = new QActionGroup(values);
        const auto addValue = [&](const QString& label, std::string_view value) {
            StateText changed = state;
            changed.properties.erase(key);
            if (!value.empty())
                changed.properties[key] = value;
            QAction* action =
                values->addAction(label, &menu, [=] { choose(Block::parse(changed.text()).value_or(block)); });
            action->setCheckable(true);
            action->setChecked(state[key] == value);
            group->addAction(action);
        };
        addValue(QMenu::tr("As the game would"), "");
        for (const std::string_view value : property.values)
            addValue(toQt(value), value);
    }
}

} // namespace terrane
