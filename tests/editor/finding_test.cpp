#include "support/panel_fixture.hpp"

#include <QClipboard>
#include <QComboBox>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QTreeWidget>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct Finding : PanelFixture {
    QLineEdit& openSearch() const
    {
        press(Qt::Key_P, Qt::ControlModifier);
        return *find<QWidget>("commandSearch").findChild<QLineEdit*>();
    }

    void runCommand(const QString& words) const
    {
        type(openSearch(), words);
        waitUntil([&] { return window->findChild<QWidget*>("commandSearch") == nullptr; });
        settle();
    }

    /// Returns what the dialog says afterwards.
    QString giveKey(const QString& action, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        trigger("help.shortcuts");
        auto& tree = find<QTreeWidget>("shortcuts");
        tree.setCurrentItem(tree.findItems(action, Qt::MatchRecursive | Qt::MatchExactly).front());
        find<QPushButton>("changeKey").click();
        QTest::keyClick(tree.window(), Qt::Key_Space); // It is refused, and the dialog goes on waiting.
        QTest::keyClick(tree.window(), key, modifiers);
        const QString note = text("shortcutNote");
        tree.window()->close();
        regainFocus();
        return note;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(finding_suite, Finding)

BOOST_AUTO_TEST_CASE(on_a_laptop_the_view_has_most_of_the_width_and_every_form_shows_whole)
{
    open();
    window->resize(1440, 860);
    document->changeRecipe({"terrain", {}, {}});
    settle();
    waitUntil([&] { return view().width() >= 1440 * 7 / 10; });
    const auto showsWhole = [&](const char* dock) {
        const auto& form = *find<QDockWidget>(dock).findChild<QScrollArea*>();
        QTest::qWait(50);
        return QTest::qWaitFor(
            [&] {
                const QRect area(form.mapTo(window.get(), QPoint()), form.size());
                return form.isVisible() && window->rect().contains(area) && form.verticalScrollBar()->maximum() == 0 &&
                       form.horizontalScrollBar()->maximum() == 0;
            },
            10'000);
    };
    for (const ActionRegistry::Entry& entry : window->registry().entries())
        if (entry.group.startsWith("Tools › ") || (entry.group == "Tools" && entry.action->isCheckable())) {
            entry.action->trigger();
            BOOST_TEST(showsWhole("toolsDock"), entry.name.toStdString());
        }
    trigger("window.generator");
    BOOST_TEST(showsWhole("generatorDock"));
    for (const char* adding : {"layer.addCover", "layer.addScatter"}) {
        trigger(adding);
        trigger("window.layerSettings");
        BOOST_TEST(showsWhole("layerSettingsDock"), adding);
    }
    BOOST_TEST(view().width() >= 1440 * 7 / 10);

    for (const QTabBar* bar : window->findChildren<QTabBar*>())
        BOOST_TEST((!bar->isVisible() || bar->sizeHint().width() <= bar->width() || bar->geometry().right() < 0));
    // A panel has a tab or a title bar, and never both.
    const auto titleHeightOf = [&](const char* dock) { return find<QDockWidget>(dock).widget()->y(); };
    BOOST_TEST(titleHeightOf("layerSettingsDock") == 0);
    find<QDockWidget>("layerSettingsDock").setFloating(true);
    waitUntil([&] { return find<QDockWidget>("layerSettingsDock").titleBarWidget() == nullptr; });
}

BOOST_AUTO_TEST_CASE(every_action_is_found_by_its_name_and_runs)
{
    openFromAbove();
    QLineEdit& field = openSearch();
    const auto& found = *field.parentWidget()->findChild<QTreeWidget*>();
    for (const ActionRegistry::Entry& entry : window->registry().entries()) {
        field.setText(entry.name.toUpper());
        const QList<QTreeWidgetItem*> named = found.findItems(entry.name, Qt::MatchExactly);
        BOOST_TEST(
            std::ranges::any_of(named, [&](const QTreeWidgetItem* item) { return item->text(1) == entry.group; }),
            entry.name.toStdString());
        BOOST_TEST(!entry.name.contains(QRegularExpression(R"(\b(recipe|voids?|cells?|voxels?)\b)",
                                                           QRegularExpression::CaseInsensitiveOption)),
                   entry.name.toStdString());
    }
    field.window()->close();
    regainFocus();

    runCommand("tunnel");
    BOOST_TEST(&model->editing.chosen() == &pathTool);
    BOOST_TEST(std::get<ToolOption::Choice>(model->editing.toolbox().optionsOf(pathTool).front().control).value.get() ==
               2);
    model->navigator.setBookmarks({{"Tom & Jo", {.position = {7, 99, 7}}}});
    model->navigator.setWalking(true);
    runCommand("tom & jo");
    BOOST_TEST((view().camera().position == glm::dvec3(7, 99, 7)));
    BOOST_TEST(!model->navigator.isWalking());
    runCommand("copy view");
    BOOST_TEST(QGuiApplication::clipboard()->text().startsWith("--camera 7.00,99.00,7.00 --look 0.00,"));
    runCommand("spawn set");
    BOOST_TEST(find<QAbstractButton>("setSpawn").isChecked());
}

BOOST_AUTO_TEST_CASE(a_changed_shortcut_is_kept_and_shown_and_no_two_actions_share_one)
{
    openFromAbove();
    BOOST_TEST(giveKey("Turn Paste or Block", Qt::Key_Space).contains("The view needs Space"));
    BOOST_TEST(giveKey("Turn Paste or Block", Qt::Key_Z).contains("Double-click"));
    BOOST_TEST(giveKey("Shape", Qt::Key_L).contains("taken from “Land”"));
    close();

    openFromAbove();
    waitUntil([&] { return text("hint").contains("Z: turn"); });
    press(Qt::Key_O);
    BOOST_TEST(&model->editing.chosen() == &placeTool);
    press(Qt::Key_L);
    BOOST_TEST(&model->editing.chosen() == &shapeTool);
    BOOST_TEST(window->registry()["tool.shape"]->toolTip().endsWith("(L)"));
    trigger("help.shortcuts");
    find<QPushButton>("resetKeys").click();
    BOOST_TEST((window->registry()["tool.landscape"]->shortcut() == QKeySequence("L")));
}

BOOST_AUTO_TEST_CASE(the_hotbar_keeps_what_is_taken_from_the_palette)
{
    openFromAbove();
    press(Qt::Key_L);
    press(Qt::Key_3);
    click(Qt::LeftButton);
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:cobblestone");

    trigger("window.blocks");
    find<QComboBox>("blockCategory").setCurrentText("Lights");
    auto& palette = find<QListWidget>("palette");
    QMap<QString, QListWidgetItem*> shown;
    for (int row = 0; row < palette.count(); ++row)
        if (!palette.isRowHidden(row))
            shown[palette.item(row)->data(Qt::AccessibleTextRole).toString()] = palette.item(row);
    BOOST_TEST_REQUIRE((shown.contains("Glowstone") && !shown.contains("Stone")));
    palette.scrollToItem(shown["Glowstone"]);
    QTest::mouseClick(palette.viewport(), Qt::LeftButton, {}, palette.visualItemRect(shown["Glowstone"]).center());
    press(Qt::Key_1);
    close();

    openFromAbove();
    BOOST_TEST(model->editing.options().blocks == "bricks");
    const QWidget& third = *window->findChildren<QWidget*>("hotbarSlot")[2];
    QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {}, third.mapTo(window.get(), third.rect().center()));
    click(Qt::LeftButton);
    BOOST_TEST(stateAt({0, 65, 0}) == "minecraft:glowstone");
    BOOST_TEST(document->snapshot().state.history.undoSteps == 2);
}

BOOST_AUTO_TEST_CASE(walking_sets_the_view_at_a_players_height_until_esc)
{
    openFromAbove();
    press(Qt::Key_F7);
    waitUntil([&] { return std::abs(view().camera().position.y - 65.62) < 1e-6; });
    QTest::keyPress(window->windowHandle(), Qt::Key_Up);
    waitUntil([&] { return view().camera().position.z < -1; });
    QTest::keyRelease(window->windowHandle(), Qt::Key_Up);
    BOOST_TEST(view().camera().position.y == 65.62, boost::test_tools::tolerance(1e-6));
    press(Qt::Key_Escape);
    setCamera({.position = {0, 90, 0}});
    settle();
    BOOST_TEST((view().camera().position.y == 90 && !window->registry()["view.walk"]->isChecked()));
}

BOOST_AUTO_TEST_CASE(the_key_in_the_place_of_w_flies_forward_on_any_layout)
{
    openFromAbove();
    const double before = view().camera().position.z;
    // A French keyboard has its Z there.
    QKeyEvent event(QEvent::KeyPress, Qt::Key_Z, {}, isWindows ? 0x11 : 25, 0, 0);
    QCoreApplication::sendEvent(&view(), &event);
    waitUntil([&] { return view().camera().position.z != before; });
    BOOST_TEST(view().camera().position.z < before);
}

BOOST_AUTO_TEST_SUITE_END()
