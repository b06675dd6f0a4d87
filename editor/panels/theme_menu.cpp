#include "panels/theme_menu.hpp"

#include "widgets/action_search.hpp"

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
    const std::vector<NamedField> fields = inspector.fields();
    addAction(fields.empty() ? tr("This generator names no fields") : tr("Fields, on the land too:"))
        ->setEnabled(false);
    constexpr std::size_t maxListed = 16;
    for (std::size_t place = 0; place < fields.size(); ++place)
        if (const std::string& name = fields[place].name; place < maxListed || name == inspector.chosenField())
            add(toQt(name), Field, name);
    if (fields.size() > maxListed)
        addAction(tr("&Find Among All %1 Fields…").arg(fields.size()), this, &ThemeMenu::searchFields);
}

void ThemeMenu::searchFields()
{
    delete std::exchange(fieldActions_, new QObject(this));
    std::vector<SearchedAction> actions;
    for (const NamedField& field : model_.inspector.fields()) {
        auto* action = new QAction(fieldActions_);
        connect(action, &QAction::triggered, this,
                [this, name = field.name] { model_.inspector.choose(MapTheme::Kind::Field, name); });
        actions.push_back({action, toQt(field.name), {}, {}});
    }
    QWidget* top = this;
    while (top->parentWidget() != nullptr)
        top = top->parentWidget();
    searchActions(*top, std::move(actions), tr("Type a part of a field's name"));
}

} // namespace terrane
