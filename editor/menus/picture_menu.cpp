#include "menus/menus.hpp"

#include <QActionGroup>
#include <QLabel>
#include <QSettings>
#include <QSlider>
#include <QTime>
#include <QToolBar>

namespace terrane {

void addTimeOfDay(QMenu& menu, QToolBar& bar, WorldView& view)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("timeOfDay");
    slider->setToolTip(QMenu::tr("Time of day"));
    slider->setAccessibleName(slider->toolTip());
    slider->setFocusPolicy(Qt::TabFocus);
    slider->setFixedWidth(220);
    slider->setRange(0, 24 * 60 - 1); // minutes
    slider->setSingleStep(15);
    slider->setPageStep(60);
    slider->setValue(QSettings().value("minuteOfDay", 60 * Scene::usualHour).toInt());
    auto* clock = new QLabel;
    clock->setContentsMargins(8, 0, 6, 0);
    bar.addSeparator();
    bar.addWidget(clock);
    bar.addWidget(slider);

    const auto apply = [clock, &view](int minute) {
        clock->setText(QTime(minute / 60, minute % 60).toString("hh:mm"));
        view.setHour(minute / 60.0);
    };
    apply(slider->value());
    QObject::connect(slider, &QSlider::valueChanged, &view, [apply](int minute) {
        apply(minute);
        QSettings().setValue("minuteOfDay", minute);
    });
    const auto addStep = [&](const Command& command, int minutes) {
        addCommand(menu, command, [=] { slider->setValue((slider->value() + 24 * 60 + minutes) % (24 * 60)); });
    };
    addStep({QMenu::tr("&Earlier in the Day"), "F5"}, -30);
    addStep({QMenu::tr("Later in the &Day"), "F6"}, 30);
}

void addOverlays(QMenu& menu, WorldView& view)
{
    auto* group = new QActionGroup(&menu);
    const auto add = [&](Overlay overlay, const Command& command) {
        QAction* action = group->addAction(addCommand(menu, command, [overlay, &view] { view.setOverlay(overlay); }));
        action->setCheckable(true);
        action->setChecked(overlay == Overlay::None);
    };
    add(Overlay::None, {QMenu::tr("&None"), "Alt+0"});
    add(Overlay::Wireframe, {QMenu::tr("&Wireframe"), "Alt+1"});
    add(Overlay::Chunks, {QMenu::tr("&Chunk Borders"), "Alt+2"});
    add(Overlay::Levels, {QMenu::tr("Level of &Detail"), "Alt+3"});
    add(Overlay::Biomes, {QMenu::tr("&Biomes"), "Alt+4"});
    add(Overlay::Light, {QMenu::tr("&Light"), "Alt+5"});
}

} // namespace terrane
