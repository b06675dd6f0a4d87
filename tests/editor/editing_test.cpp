// The tools and panels, through a real window.

#include "dialogs/form_dialog.hpp"
#include "panels/map_panel.hpp"
#include "support/panel_fixture.hpp"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>
#include <QSlider>
#include <QSpinBox>
#include <QToolBar>
#include <QToolButton>
#include <QTreeWidget>
#include <QWidgetAction>

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(editing_suite, PanelFixture)

BOOST_AUTO_TEST_CASE(a_typed_selection_is_filled_replaced_stacked_moved_counted_and_restored)
{
    const Box around{{-20, 64, -20}, {20, 70, 20}};
    openFromAbove();
    selectByTyping({{-1, 64, -1}, {1, 65, 1}});
    type(find<QLineEdit>("mix"), "Sand");
    press(Qt::Key_F, Qt::ControlModifier);
    fillDialog(Qt::Key_D, "2");
    BOOST_TEST(count({{-1, 64, -7}, {1, 65, 1}}).blocks.at("minecraft:sand") == 3 * 18);
    type(find<QLineEdit>("mix"), "glass");
    fillDialog(Qt::Key_R, "sand");
    BOOST_TEST(count(around).blocks.at("minecraft:glass") == 18);

    press(Qt::Key_G);
    type(find<QSpinBox>("cornerX"), "10");
    press(Qt::Key_Return);
    BOOST_TEST(count({{10, 64, -1}, {12, 65, 1}}).nonAir == 18);
    BOOST_TEST(count(around).nonAir == 3 * 18);
    press(Qt::Key_I, Qt::ControlModifier);
    BOOST_TEST(find<QTreeWidget>("counts").topLevelItem(0)->text(1).toStdString() == "18");
    find<QDialog>().close();
    regainFocus();
    press(Qt::Key_Delete, Qt::ShiftModifier);
    BOOST_TEST(count(around).nonAir == 2 * 18);
}

BOOST_AUTO_TEST_CASE(the_clipboard_crosses_to_another_world_and_esc_cancels_a_paste)
{
    openFromAbove();
    click(Qt::LeftButton);
    selectByTyping({{0, 64, 0}, {0, 64, 0}});
    press(Qt::Key_C, Qt::ControlModifier);
    const std::filesystem::path first = std::exchange(folder, root / "b & w");
    document->create(folder, {"flat", {}, {}});
    waitUntil([&] { return window->windowTitle() == "b & w"; });
    setCamera({.position = {0.5, 72, 0.5}, .pitch = -90});
    settle();

    press(Qt::Key_V, Qt::ControlModifier);
    settle();
    BOOST_TEST(showsBricks());
    press(Qt::Key_Escape);
    BOOST_TEST(!showsBricks());
    press(Qt::Key_V, Qt::ControlModifier);
    click(Qt::LeftButton);
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:bricks");

    auto& recent = find<QMenu>("recentWorlds");
    Q_EMIT recent.aboutToShow();
    BOOST_TEST(recent.actions().at(0)->text().endsWith("b && w"));
    recent.actions().at(1)->trigger();
    waitUntil([&] { return document->session()->folder() == first; });
}

BOOST_AUTO_TEST_CASE(layers_and_the_history_are_operated_from_their_panels)
{
    openFromAbove();
    auto& layers = find<QListWidget>("layers");
    trigger("layer.addVoxels");
    click(Qt::LeftButton);
    clickRow(layers, 0, 9);
    BOOST_TEST(!showsBricks());
    click(Qt::LeftButton);
    waitUntil([&] { return text("bannerText").contains("is hidden"); });
    clickRow(layers, 0, 9);

    for (const char* name : {"<b>Roof</b>", "Edits"}) {
        trigger("layer.rename");
        type(*layers.findChildren<QLineEdit*>().back(), name);
        waitUntil([&] { return layers.item(0)->text() == "<b>Roof</b>" && document->session()->pending() == 0; });
    }
    waitUntil([&] { return text("bannerText").contains("already a layer"); });
    trigger("layer.moveDown");
    BOOST_TEST(document->snapshot().state.layers.front().name == "<b>Roof</b>");
    BOOST_TEST(layers.currentRow() == 1);
    trigger("layer.delete");
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:air");

    find<QDockWidget>("historyDock").raise();
    auto& history = find<QListView>("history");
    waitUntil([&] { return history.model()->rowCount() == 8; });
    history.scrollToTop();
    clickRow(history, 2);
    BOOST_TEST(document->snapshot().state.history.undoLabel == "Place: bricks at 0, 64, 0");
    BOOST_TEST(showsBricks());
}

BOOST_AUTO_TEST_CASE(the_map_shows_edits_and_a_double_click_goes_there)
{
    open();
    auto& map = find<MapPanel>();
    waitUntil([&] { return map.placeAt(QRectF(map.rect()).center()).x == view().camera().position.x; });
    const QPoint point = map.rect().center() + QPoint(40, 20);
    const glm::ivec2 place(map.placeAt(point));
    document->submit([=](const EditContext& context) {
        return fillBox(context.world, {{place.x - 30, 64, place.y - 30}, {place.x + 30, 64, place.y + 30}},
                       block("#0000ff"));
    });
    waitUntil([&] { return map.grab().toImage().pixelColor(point).blue() > 200; });
    QTest::mouseDClick(&map, Qt::LeftButton, {}, point);
    waitUntil([&] { return glm::ivec2(view().camera().position.x, view().camera().position.z) == place; });
    BOOST_TEST(view().camera().position.y > 64);
}

BOOST_AUTO_TEST_CASE(the_map_follows_an_edit_that_reuses_the_number_of_an_undone_step)
{
    open();
    auto& map = find<MapPanel>();
    const auto fillWith = [&](const char* colour) {
        document->submit([=](const EditContext& context) {
            return fillBox(context.world, {{-200, 64, -200}, {200, 64, 200}}, block(colour));
        });
        settle();
    };
    const auto shown = [&] { return map.grab().toImage().pixelColor(map.rect().center() + QPoint(20, 20)); };
    fillWith("#0000ff");
    waitUntil([&] { return shown().blue() > 200; });
    find<QDockWidget>("mapDock").hide();
    document->undo();
    fillWith("#ff0000");
    find<QDockWidget>("mapDock").show();
    waitUntil([&] { return shown().red() > 200; });
}

BOOST_AUTO_TEST_CASE(land_is_raised_on_the_map_weakened_with_the_slider_and_carries_an_anchored_selection)
{
    openFromAbove();
    selectByTyping({{-1, 64, -1}, {1, 64, 1}});
    press(Qt::Key_F, Qt::ControlModifier);
    press(Qt::Key_K, Qt::ControlModifier);
    view().setFocus();
    press(Qt::Key_L);
    type(find<QSpinBox>("roughness"), "0");
    auto& map = find<MapPanel>();
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.rect().center() + QPoint(1, 1));
    settle();
    const auto ground = [&] { return present(document->snapshot().generator->groundAt({0, 0})); };
    BOOST_TEST(ground() == 103);
    BOOST_TEST(stateAt({0, 104, 0}) == "minecraft:bricks");
    waitUntil([&] { return view().camera().position.y > 103; });

    auto& slider = find<QSlider>("layerStrength");
    BOOST_TEST((slider.isVisible() && slider.value() == 100));
    const int steps = document->snapshot().state.history.undoSteps;
    slider.setSliderDown(true);
    for (const int percent : {80, 50}) {
        slider.setSliderPosition(percent);
        settle();
    }
    BOOST_TEST(present(document->snapshot().shown->groundAt({0, 0})) == 83);
    BOOST_TEST(ground() == 103);
    slider.setSliderDown(false);
    settle();
    BOOST_TEST(ground() == 83);
    BOOST_TEST(document->snapshot().state.history.undoSteps == steps + 1);

    // Blocks go back to their own layer.
    view().setFocus();
    press(Qt::Key_B);
    BOOST_TEST(!slider.isVisible());
    click(Qt::LeftButton);
    BOOST_TEST(stateAt({0, 85, 0}) == "minecraft:bricks");
}

BOOST_AUTO_TEST_CASE(the_slice_lets_the_tools_reach_underground)
{
    openFromAbove();
    press(Qt::Key_H);
    press(Qt::Key_Comma);
    BOOST_TEST(find<QSpinBox>("slice").value() == 61);
    type(find<QSpinBox>("slice"), "50");
    BOOST_TEST(std::abs(colourUnderCursor().green() - colourUnderCursor().red()) < 15);
    click(Qt::LeftButton, Qt::ShiftModifier);
    BOOST_TEST(stateAt({0, 50, 0}) == "minecraft:air");
    selectByTyping({{9, 40, 9}, {9, 60, 9}});
    press(Qt::Key_Delete);
    BOOST_TEST(count({{9, 40, 9}, {9, 60, 9}}).nonAir == 10);
    view().setFocus();
    QTest::mouseMove(window->windowHandle(), {5, 5});
    press(Qt::Key_H);
    BOOST_TEST(colourUnderCursor().green() > colourUnderCursor().red() + 20);
}

BOOST_AUTO_TEST_CASE(a_refused_move_leaves_the_selection_on_its_blocks_and_the_keys_with_the_view)
{
    openFromAbove();
    press(Qt::Key_H);
    const Box blocks{{0, 50, 0}, {3, 52, 3}};
    selectByTyping(blocks);
    view().setFocus();
    press(Qt::Key_G);
    auto& editing = model->editing;
    waitUntil([&] { return editing.floatingPaste().has_value(); });
    type(find<QSpinBox>("cornerY"), "100");
    find<QSpinBox>("cornerY").setFocus();
    editing.use(&Toolbox::confirm);
    waitUntil([&] { return text("bannerText").contains("above the height slice"); });
    BOOST_TEST((editing.selection() == blocks && view().hasFocus()));
}

BOOST_AUTO_TEST_CASE(bookmarks_and_panels_are_where_they_were_left)
{
    open();
    fillDialog(Qt::Key_G, "100 90 -7");
    fillDialog(Qt::Key_B, "Tom & \"Jo\"");
    fillDialog(Qt::Key_G, "5, 5");
    waitUntil([&] { return view().camera().position.x == 5; });
    window->addDockWidget(Qt::RightDockWidgetArea, &find<QDockWidget>("blocksDock"));
    close();

    open();
    BOOST_TEST(window->dockWidgetArea(&find<QDockWidget>("blocksDock")) == Qt::RightDockWidgetArea);
    auto& bookmarks = find<QMenu>("bookmarks");
    Q_EMIT bookmarks.aboutToShow();
    BOOST_TEST(bookmarks.actions().back()->text().toStdString() == "Tom && \"Jo\"");
    bookmarks.actions().back()->trigger();
    BOOST_TEST((view().camera().position == glm::dvec3(100, 90, -7)));
}

BOOST_AUTO_TEST_CASE(a_long_operation_shows_progress_holds_up_closing_and_can_be_cancelled)
{
    openFromAbove();
    const auto endless = [](const EditTarget& editTarget) {
        fillShape({}, Shape::box({{0, 64, 0}, {9, 69, 9}}), Mix(block("sand"))).draw(editTarget);
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(5)))
            editTarget.job.report(0.5);
    };
    document->session()->apply({"Fill", {}, endless}, {});
    waitUntil([&] { return find<QToolButton>("cancel").isVisible(); });
    BOOST_TEST(!window->close());
    QTest::mouseClick(&find<QToolButton>("cancel"), Qt::LeftButton);
    waitUntil([&] { return window->isHidden(); });
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:air");
}

BOOST_AUTO_TEST_CASE(a_screenshot_has_no_marks_and_a_copy_has_the_edits)
{
    openFromAbove();
    click(Qt::LeftButton);

    const QSize size = view().size();
    const auto saveScreenshot = [&](const std::string& name, int scale) {
        press(Qt::Key_F2);
        find<QSpinBox>("screenshotWidth").setValue(scale * size.width());
        find<QSpinBox>("screenshotHeight").setValue(scale * size.height());
        find<QComboBox>("screenshotSamples").setCurrentIndex(0);
        find<QCheckBox>("screenshotBest").setChecked(false);
        find<FormDialog>().accept();
        choosePath(pathToQt(root / name));
        waitUntil([&] { return exists(root / (name + ".png")); });
        return QImage(pathToQt(root / (name + ".png")));
    };
    const QImage plain = saveScreenshot("plain", 1);
    BOOST_TEST(fractionDiffering(plain, view().grabFramebuffer()) < 0.05);
    selectByTyping({{-3, 63, -3}, {3, 63, 3}});
    BOOST_TEST(fractionDiffering(plain, view().grabFramebuffer()) > 0.1);
    BOOST_TEST(fractionDiffering(plain, saveScreenshot("view", 1)) == 0);
    BOOST_TEST((saveScreenshot("large", 3).size() == 3 * plain.size()));
    press(Qt::Key_F2);
    BOOST_TEST(find<QSpinBox>("screenshotWidth").value() == 3 * size.width());
    BOOST_TEST(find<QComboBox>("screenshotSize").currentIndex() == -1);
    find<FormDialog>().reject();
    regainFocus();
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    choosePath(pathToQt(root / "second"));
    folder = root / "second";
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:bricks");
}

BOOST_AUTO_TEST_CASE(no_two_commands_share_a_key)
{
    open();
    QSet<QKeySequence> keys;
    for (const QAction* action : window->findChildren<QAction*>())
        for (const QKeySequence& key : action->shortcuts()) {
            BOOST_TEST((!keys.contains(key) && key[0].key() != Qt::Key_unknown), action->text().toStdString());
            keys.insert(key);
        }
    press(Qt::Key_F1);
    BOOST_TEST(find<QTreeWidget>("shortcuts").findItems("Ctrl+B", Qt::MatchRecursive, 1).size() == 1);
}

BOOST_AUTO_TEST_CASE(every_menu_and_toolbar_action_is_registered_under_an_id_of_its_own)
{
    open();
    QList<QAction*> actions = window->menuBar()->actions();
    for (const QToolBar* bar : window->findChildren<QToolBar*>())
        actions += bar->actions();
    QSet<QString> ids;
    while (!actions.empty()) {
        QAction* action = actions.takeFirst();
        if (action->menu()) {
            actions += action->menu()->actions();
        } else if (!action->isSeparator() && qobject_cast<QWidgetAction*>(action) == nullptr) {
            const QString id = action->objectName();
            BOOST_TEST_REQUIRE(id.contains(QRegularExpression(R"(^[a-z]+\.[a-z][A-Za-z0-9]*$)")),
                               action->text().toStdString());
            BOOST_TEST(window->registry()[id] == action, id.toStdString());
            BOOST_TEST(window->findChildren<QAction*>(id).size() == 1, id.toStdString());
            ids.insert(id);
        }
    }
    BOOST_TEST(ids.contains({"edit.undo", "tool.place", "overlay.light", "window.map", "layer.merge"}));
}

BOOST_AUTO_TEST_CASE(another_world_keeps_the_options_and_ends_the_tool_the_selection_and_the_slice)
{
    openFromAbove();
    press(Qt::Key_H);
    press(Qt::Key_U);
    type(find<QSpinBox>("brushRadius"), "9");
    type(find<QLineEdit>("mix"), "sand");
    selectByTyping({{0, 60, 0}, {1, 61, 1}});
    document->create(root / "next", {"flat", {}, {}});
    waitUntil([&] { return window->windowTitle() == "next"; });
    const Editing& editing = model->editing;
    BOOST_TEST((&editing.chosen() == &landTool && !editing.selection() && !editing.toolbox().context().ceiling));
    BOOST_TEST((find<QSpinBox>("brushRadius").value() == 9 && editing.options().blocks == "sand"));
}

// Each scale needs an application of its own, so this has no fixture.
BOOST_FIXTURE_TEST_CASE(a_click_lands_on_the_block_that_is_drawn_there_at_any_scale, std::monostate)
{
    for (const double scale : {1.0, 1.5, 2.0}) {
        qputenv("QT_SCALE_FACTOR", QByteArray::number(scale));
        WindowFixture editor;
        editor.openFromAbove();
        for (QDockWidget* dock : editor.window->findChildren<QDockWidget*>())
            dock->close();
        editor.window->resize(640, 480);
        editor.document->submit([](const EditContext& context) {
            return fillBox(context.world, {{4, 63, 3}, {4, 63, 3}}, block("#ff0000"));
        });
        QTest::qWait(200);
        editor.settle();
        BOOST_TEST(editor.view().devicePixelRatio() == scale);

        const QImage picture = editor.view().grabFramebuffer();
        QRect red;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x)
                if (qRed(picture.pixel(x, y)) > 200 && qGreen(picture.pixel(x, y)) < 60)
                    red |= QRect(x, y, 1, 1);
        QTest::mouseClick(editor.window->windowHandle(), Qt::LeftButton, {},
                          editor.view().mapTo(editor.window.get(), red.center() / scale));
        editor.settle();
        BOOST_TEST(editor.stateAt({4, 64, 3}) == "minecraft:bricks");
    }
    qunsetenv("QT_SCALE_FACTOR");
}

BOOST_AUTO_TEST_SUITE_END()
