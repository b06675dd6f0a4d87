#include "dialogs/form_dialog.hpp"
#include "menus/menus.hpp"
#include "panels/statistics_overlay.hpp"
#include "widgets/theme.hpp"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QSlider>
#include <QSpinBox>
#include <QTime>
#include <QVBoxLayout>

namespace terrane {
namespace {

void askWhereToGo(CameraNavigator& navigator, QWidget* window)
{
    const glm::ivec3 here(glm::floor(navigator.camera().position));
    auto* dialog = new FormDialog(window, QMenu::tr("Go to Coordinates"), QMenu::tr("Go"));
    const QLineEdit* line =
        dialog->addLine(QMenu::tr("x, y, z or x, z"), toQt(std::format("{}, {}, {}", here.x, here.y, here.z)));
    const auto typed = [line] { return valueOrThrow(Destination::parse(line->text().toStdString())); };
    QObject::connect(dialog, &QDialog::accepted, &navigator, [&, typed] { navigator.goTo(typed()); });
    dialog->start(typed);
}

void askForBookmark(CameraNavigator& navigator, QWidget* window)
{
    auto* dialog = new FormDialog(window, QMenu::tr("Add Bookmark"), QMenu::tr("Add"));
    QLineEdit* line = dialog->addLine(QMenu::tr("Name"), QMenu::tr("Place %1").arg(navigator.bookmarks().size() + 1));
    line->setMaxLength(100);
    const auto name = [line] { return line->text().simplified().toStdString(); };
    QObject::connect(dialog, &QDialog::accepted, &navigator, [&, name] {
        std::vector<Bookmark> bookmarks = navigator.bookmarks();
        bookmarks.push_back({name(), navigator.camera()});
        navigator.setBookmarks(std::move(bookmarks));
    });
    dialog->start([&navigator, name] {
        if (name().empty() || std::ranges::contains(navigator.bookmarks(), name(), &Bookmark::name))
            throwError(ErrorCode::Invalid, "give it a name of its own");
    });
}

void addBookmarks(QMenu& menu, const WindowContext& ui)
{
    CameraNavigator& navigator = ui.model.navigator;
    menu.setObjectName("bookmarks");
    ui.actions.add(menu, {"view.addBookmark", QMenu::tr("&Add Bookmark…"), "Ctrl+B"},
                   [&] { askForBookmark(navigator, ui.view.window()); });
    QMenu* removal = menu.addMenu(QMenu::tr("&Remove"));
    menu.addSeparator();
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&, removal, fixed = menu.actions().size()] {
        qDeleteAll(menu.actions().mid(fixed));
        removal->clear();
        removal->setEnabled(!navigator.bookmarks().empty());
        for (const Bookmark& bookmark : navigator.bookmarks()) {
            const QString text = plainMenuText(toQt(bookmark.name));
            menu.addAction(text, &navigator, [&navigator, camera = bookmark.camera] {
                navigator.setWalking(false);
                navigator.setCamera(camera);
            });
            removal->addAction(QMenu::tr("Remove %1").arg(text), &navigator, [&navigator, name = bookmark.name] {
                std::vector<Bookmark> bookmarks = navigator.bookmarks();
                std::erase_if(bookmarks, [&](const Bookmark& other) { return other.name == name; });
                navigator.setBookmarks(std::move(bookmarks));
            });
        }
    });
}

void addSlice(QMenu& menu, QToolBar& bar, const WindowContext& ui)
{
    auto* height = new QSpinBox;
    height->setObjectName("slice");
    height->setPrefix(QMenu::tr("y ≤ "));
    height->setToolTip(QMenu::tr("The highest blocks that show"));
    height->setKeyboardTracking(false);
    QAction* slice = ui.actions.add(menu,
                                    {"view.slice", QMenu::tr("Sl&ice"), "H", "slice",
                                     QMenu::tr("Hide everything above a height, to work underground")},
                                    [] {});
    slice->setCheckable(true);

    bar.addAction(slice);
    QAction* field = bar.addWidget(height);
    field->setVisible(false);
    const auto apply = [=, &ui] {
        ui.view.setSlice(slice->isChecked() ? std::optional(height->value()) : std::nullopt);
    };
    QObject::connect(height, &QSpinBox::valueChanged, &ui.view, apply);
    QObject::connect(slice, &QAction::toggled, &ui.view, [=, &ui](bool on) {
        const HeightRange range = ui.model.document.snapshot().state.recipe.height;
        height->setRange(range.min, range.max);
        if (const std::optional<RayHit> hit = on ? ui.view.input().lookedAt() : std::nullopt)
            height->setValue(hit->voxel.y - 1);
        field->setVisible(on);
        apply();
    });
    QObject::connect(&ui.model.document, &Document::aboutToClose, slice, [slice] { slice->setChecked(false); });
    const auto addStep = [&](const ActionSpec& spec, int rise) {
        QAction* action = ui.actions.add(menu, spec, [height, rise] { height->setValue(height->value() + rise); });
        action->setEnabled(false);
        QObject::connect(slice, &QAction::toggled, action, &QAction::setEnabled);
    };
    addStep({"view.lowerSlice", QMenu::tr("&Lower the Slice"), ","}, -1);
    addStep({"view.raiseSlice", QMenu::tr("&Raise the Slice"), "."}, 1);
}

void addWalking(QMenu& menu, QToolBar& bar, const WindowContext& ui)
{
    CameraNavigator& navigator = ui.model.navigator;
    QAction* walk = ui.actions.add(menu,
                                   {"view.walk", QMenu::tr("&Walk"), "F7", "walk",
                                    QMenu::tr("Go about on foot, and see the map at a player's height")},
                                   [&] {
                                       navigator.setWalking(!navigator.isWalking());
                                       ui.view.setFocus();
                                   });
    walk->setCheckable(true);
    bar.addAction(walk);
    QObject::connect(&navigator, &CameraNavigator::walkingChanged, walk,
                     [&navigator, walk] { walk->setChecked(navigator.isWalking()); });
}

void addComparison(QMenu& menu, const WindowContext& ui)
{
    Document& document = ui.model.document;
    QAction* pin = ui.actions.add(
        menu,
        {"view.pinRecipe", QMenu::tr("&Pin This Land"), "Shift+C", nullptr,
         QMenu::tr("Remember the land as its generator, seed and settings make it now, to compare with")},
        [&] { document.pinRecipe(); });
    pin->setIconText(QMenu::tr("Pin"));
    QAction* compare = ui.actions.add(menu,
                                      {"view.compareRecipe", QMenu::tr("&Compare with Pinned Land"), "C", nullptr,
                                       QMenu::tr("Flip between the world's land and the pinned one")},
                                      [&] { document.togglePinnedRecipe(); });
    compare->setIconText(QMenu::tr("Show Pinned"));
    compare->setCheckable(true);
    compare->setEnabled(false);
    QObject::connect(&document, &Document::changed, compare, [&document, compare] {
        compare->setEnabled(document.hasPinnedRecipe());
        compare->setChecked(document.showsPinnedRecipe());
    });
}

void addTimeOfDay(QMenu& menu, QToolBar& bar, const WindowContext& ui)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("timeOfDay");
    slider->setToolTip(QMenu::tr("Time of day"));
    slider->setAccessibleName(slider->toolTip());
    slider->setFocusPolicy(Qt::TabFocus);
    slider->setMinimumWidth(70);
    slider->setRange(0, 24 * 60 - 1); // minutes
    slider->setSingleStep(15);
    slider->setPageStep(60);
    slider->setValue(QSettings().value("minuteOfDay", 60 * Scene::defaultHour).toInt());
    auto* clock = new QLabel;
    clock->setAlignment(Qt::AlignCenter);
    auto* both = new QWidget;
    both->setMaximumWidth(170);
    auto* rows = new QVBoxLayout(both);
    rows->setContentsMargins(6, 2, 6, 2);
    rows->setSpacing(0);
    rows->addWidget(slider);
    rows->addWidget(clock);
    bar.addSeparator();
    bar.addWidget(both);

    const auto apply = [clock, &ui](int minute) {
        clock->setText(QTime(minute / 60, minute % 60).toString("hh:mm"));
        ui.view.setHour(minute / 60.0);
    };
    apply(slider->value());
    QObject::connect(slider, &QSlider::valueChanged, &ui.view, [apply](int minute) {
        apply(minute);
        QSettings().setValue("minuteOfDay", minute);
    });
    const auto addStep = [&](const ActionSpec& spec, int minutes) {
        ui.actions.add(menu, spec, [=] { slider->setValue((slider->value() + 24 * 60 + minutes) % (24 * 60)); });
    };
    const QString help = QMenu::tr("Move the sun and the time of day: sunrise, noon, sunset or night");
    addStep({"view.earlier", QMenu::tr("&Earlier in the Day"), "F5", nullptr, help}, -30);
    addStep({"view.later", QMenu::tr("Later in the &Day"), "F6", nullptr, help}, 30);
}

void copyView(const WindowContext& ui)
{
    const Scene scene = ui.view.scene();
    const Camera& camera = scene.camera;
    const QString options = toQt(
        std::format("--camera {:.2f},{:.2f},{:.2f} --look {:.2f},{:.2f} --fov {:g} --time {:.3f}", camera.position.x,
                    camera.position.y, camera.position.z, camera.yaw, camera.pitch, camera.fieldOfView, scene.hour));
    QGuiApplication::clipboard()->setText(options);
    ui.model.notifications.inform(QMenu::tr("Copied %1").arg(options));
}

void addOverlays(QMenu& menu, const WindowContext& ui)
{
    auto* group = new QActionGroup(&menu);
    const auto add = [&](Overlay overlay, const ActionSpec& spec) {
        QAction* action = group->addAction(ui.actions.add(menu, spec, [overlay, &ui] { ui.view.setOverlay(overlay); }));
        action->setCheckable(true);
        action->setChecked(overlay == Overlay::None);
    };
    add(Overlay::None, {"overlay.none", QMenu::tr("&None"), "Alt+0"});
    add(Overlay::Wireframe, {"overlay.wireframe", QMenu::tr("&Wireframe"), "Alt+1"});
    add(Overlay::Chunks, {"overlay.chunks", QMenu::tr("&Chunk Borders"), "Alt+2"});
    add(Overlay::Levels, {"overlay.levels", QMenu::tr("Level of &Detail"), "Alt+3"});
    add(Overlay::Biomes, {"overlay.biomes", QMenu::tr("&Biomes"), "Alt+4"});
    add(Overlay::Light, {"overlay.light", QMenu::tr("&Light"), "Alt+5"});
}

void addThemes(QMenu& menu, ActionRegistry& actions)
{
    auto* group = new QActionGroup(&menu);
    const auto add = [&](Theme theme, const ActionSpec& spec) {
        QAction* action = group->addAction(actions.add(menu, spec, [theme] { applyTheme(theme); }));
        action->setCheckable(true);
        action->setChecked(theme == savedTheme());
    };
    add(Theme::System, {"theme.system", QMenu::tr("As the &System")});
    add(Theme::Light, {"theme.light", QMenu::tr("&Light")});
    add(Theme::Dark, {"theme.dark", QMenu::tr("&Dark")});
}

} // namespace

void addViewMenu(QMenuBar& menus, QToolBar& bar, const WindowContext& ui)
{
    QMenu& menu = *menus.addMenu(QMenu::tr("&View"));
    ui.actions.add(menu, {"view.frame", QMenu::tr("&Frame Selection"), "F", "frame"},
                   [&] { ui.view.input().frameSelection(); });
    ui.actions.add(menu, {"view.goTo", QMenu::tr("&Go to Coordinates…"), "Ctrl+G", "locate"},
                   [&] { askWhereToGo(ui.model.navigator, ui.view.window()); });
    ui.actions.add(menu, {"view.goToSpawn", QMenu::tr("Go to &Spawn"), "Home"},
                   [&] { ui.model.navigator.goToSpawn(); });
    addBookmarks(*menu.addMenu(QMenu::tr("&Bookmarks")), ui);
    ui.actions.add(menu,
                   {"view.copy",
                    QMenu::tr("Cop&y the View"),
                    {},
                    nullptr,
                    QMenu::tr("Copy the camera and the time as options for terrane render")},
                   [&] { copyView(ui); });
    menu.addSeparator();
    addSlice(menu, bar, ui);
    addWalking(menu, bar, ui);
    menu.addSeparator();
    addComparison(menu, ui);
    menu.addSeparator();
    addTimeOfDay(menu, bar, ui);
    addThemes(*menu.addMenu(QMenu::tr("Th&eme")), ui.actions);
    addOverlays(*menu.addMenu(QMenu::tr("&Overlay")), ui);
    const auto toggleStatistics = [&ui, statistics = new StatisticsOverlay(ui)] {
        statistics->setVisible(statistics->isHidden());
        ui.refresh.refreshNow();
    };
    ui.actions.add(menu, {"view.statistics", QMenu::tr("S&tatistics"), "F3"}, toggleStatistics)->setCheckable(true);
}

} // namespace terrane
