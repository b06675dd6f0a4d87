#include "base/profiler.hpp"
#include "dialogs/form_dialog.hpp"
#include "support/window_fixture.hpp"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSlider>
#include <QTest>
#include <qpa/qwindowsysteminterface.h>

#include <QDockWidget>
#include <numbers>

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(window_suite, WindowFixture)

BOOST_AUTO_TEST_CASE(a_click_places_a_block_that_survives_reopening_with_its_undo)
{
    for (const GraphicsApi api : bothApis) {
        openFromAbove(api);
        BOOST_TEST(!showsBricks());
        click(Qt::LeftButton);
        BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:bricks");
        BOOST_TEST(showsBricks());
        press(Qt::Key_Z, Qt::ControlModifier);
        BOOST_TEST(!showsBricks());
        press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        close();

        open(api);
        BOOST_TEST(view().camera().position.y == 72);
        BOOST_TEST(showsBricks());
        press(Qt::Key_Z, Qt::ControlModifier);
        BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:air");
        close();
    }
}

BOOST_AUTO_TEST_CASE(the_camera_is_stored_without_closing_the_window)
{
    openFromAbove();
    const auto stored = [&] {
        const auto copy = root / "copy";
        remove_all(copy);
        document->saveCopy(copy);
        settle();
        return parseCamera(valueOrThrow(valueOrThrow(World::open(copy)).note(cameraNote)).value_or(""));
    };
    waitUntil([&] { return stored() == view().camera(); });
}

BOOST_AUTO_TEST_CASE(hovering_breaking_picking_and_searching)
{
    openFromAbove();
    const QImage plain = view().grabFramebuffer();
    QTest::mouseMove(window->windowHandle(), centreOfView());
    waitUntil([&] { return text("hovered") == "Grass block at 0, 63, 0"; });
    BOOST_TEST(fractionDiffering(plain, view().grabFramebuffer()) > 0.001);

    click(Qt::LeftButton, Qt::ShiftModifier);
    BOOST_TEST(stateAt({0, 63, 0}) == "minecraft:air");
    click(Qt::MiddleButton);
    click(Qt::LeftButton);
    BOOST_TEST(stateAt({0, 63, 0}) == "minecraft:dirt");

    auto* search = window->findChild<QLineEdit*>("blockSearch");
    QTest::keyClicks(search, "Gold Bl");
    QTest::keyClick(search, Qt::Key_Return);
    click(Qt::LeftButton);
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:gold_block");
    press(Qt::Key_B, Qt::ShiftModifier);
    click(Qt::LeftButton);
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:air");
}

BOOST_AUTO_TEST_CASE(a_drag_turns_by_a_fixed_angle_and_keys_fly_by_their_place)
{
    open();
    setCamera({.position = {0, 80, 0}});
    QWindow* handle = window->windowHandle();
    QTest::mousePress(handle, Qt::RightButton, {}, centreOfView());
    for (int step = 1; step <= 3; ++step)
        QTest::mouseMove(handle, centreOfView() + QPoint(50, 10) * step);
    BOOST_TEST(view().camera().yaw == 30, boost::test_tools::tolerance(1e-9));
    BOOST_TEST(view().camera().pitch == -6, boost::test_tools::tolerance(1e-9));

    // Where QWERTY has W, AZERTY has Z.
    const auto send = [&](QEvent::Type type) {
        QWindowSystemInterface::handleExtendedKeyEvent(handle, type, Qt::Key_Z, {}, isWindows ? 0x11 : 25, 0, 0);
    };
    send(QEvent::KeyPress);
    waitUntil([&] { return view().camera().position.z < -1; });
    send(QEvent::KeyRelease);
    const double speed = view().input().flight().speed();
    QTest::wheelEvent(handle, centreOfView() + QPoint(150, 30), {0, 120});
    waitUntil([&] { return view().input().flight().speed() > speed; });
    QTest::mouseRelease(handle, Qt::RightButton, {}, centreOfView() + QPoint(150, 30));
    settle();
    const glm::dvec3 stopped = view().camera().position;
    BOOST_TEST(stopped.x / -stopped.z == std::tan(std::numbers::pi / 6), boost::test_tools::tolerance(1e-6));
    settle();
    BOOST_TEST((view().camera().position == stopped));
}

BOOST_AUTO_TEST_CASE(the_chooser_swaps_the_generator_under_the_edits_and_undo_swaps_it_back)
{
    openFromAbove();
    click(Qt::LeftButton);
    auto* chooser = window->findChild<QComboBox*>("generator");
    QTest::keyClick(chooser, Qt::Key_End);
    settle();
    BOOST_TEST(document->snapshot().state.recipe.generator == "void");
    BOOST_TEST(showsBricks());
    BOOST_TEST(view().statistics().chunks == 1U);
    press(Qt::Key_Z, Qt::ControlModifier);
    BOOST_TEST(chooser->currentText().toStdString() == "Flat");
    BOOST_TEST(view().statistics().chunks > 1U);
}

BOOST_AUTO_TEST_CASE(it_survives_a_resize_and_the_loss_of_its_rhi)
{
    for (const GraphicsApi api : bothApis) {
        openFromAbove(api);
        click(Qt::LeftButton);
        const int narrow = view().grabFramebuffer().width();
        window->resize(1300, 700);
        waitUntil([&] { return view().grabFramebuffer().width() > narrow; });
        BOOST_TEST(showsBricks());

        // Each top-level window has a QRhi of its own.
        WorldView& moved = view();
        QWidget* home = moved.parentWidget();
        moved.setParent(nullptr);
        moved.show();
        BOOST_TEST_REQUIRE(QTest::qWaitForWindowExposed(&moved));
        settle();
        BOOST_TEST(showsBricks());
        moved.setParent(home);
        moved.show();
        settle();
        BOOST_TEST(showsBricks());
        close();
    }
}

BOOST_AUTO_TEST_CASE(a_new_world_replaces_the_open_one_and_a_bad_one_does_not)
{
    openFromAbove();
    document->open(root / "<b>nowhere</b>");
    waitUntil([&] { return text("bannerText").contains("There is no world at"); });
    BOOST_TEST(window->findChild<QLabel*>("bannerText")->textFormat() == Qt::PlainText);
    BOOST_TEST(document->session()->folder() == folder);

    press(Qt::Key_N, Qt::ControlModifier);
    auto* dialog = window->findChild<FormDialog*>();
    BOOST_TEST_REQUIRE(dialog != nullptr);
    dialog->findChild<QLineEdit*>("location")->setText(root.string().c_str());
    QTest::keyClicks(dialog->findChild<QLineEdit*>("name"), "Second");
    QTest::keyClick(dialog, Qt::Key_Return);
    waitUntil([&] { return window->windowTitle() == "Second"; });
    settle();
    BOOST_TEST(document->snapshot().state.recipe.generator == "terrain");
    BOOST_TEST(view().statistics().quads > 1000U);
    waitUntil([&] { return World::open(folder).has_value(); });
}

BOOST_AUTO_TEST_CASE(the_slider_reaches_the_horizon_and_the_cache_panel_follows)
{
    open();
    window->findChild<QDockWidget*>("mapDock")->close(); // it uses the cache too, and may have begun
    close();
    std::filesystem::remove_all(folder / "lod_cache");
    open();
    const auto reports = [&](const QString& part) {
        std::ignore = QTest::qWaitFor([&] { return text("cacheStatistics").contains(part); }, 10'000);
        BOOST_TEST_REQUIRE(mentions(text("cacheStatistics").toStdString(), part.toStdString()));
    };
    QTest::keyClick(window->findChild<QSlider*>("distance"), Qt::Key_End);
    settle();
    const std::size_t regions = document->session()->streamer().status().regions;
    BOOST_TEST(regions > 50U);
    reports(QStringLiteral("in %1 regions").arg(regions));
    close();

    QSettings().setValue("viewDistance", defaultViewDistance);
    open();
    QTest::keyClick(window->findChild<QSlider*>("distance"), Qt::Key_End);
    settle();
    BOOST_TEST(document->session()->streamer().status().farCounts.generated == 0U);
    reports(QStringLiteral("%1 hits, 0 misses").arg(regions));
    QTest::mouseClick(window->findChild<QPushButton*>("clearCache"), Qt::LeftButton);
    reports("in 0 regions");

    QTest::keyClick(window->findChild<QComboBox*>("cacheBackend"), Qt::Key_S);
    settle();
    setCamera({.position = {900'000, 80, 0}});
    waitUntil([&] { return std::filesystem::exists(folder / "lod_cache/cache.sqlite"); });
    QTest::keyClick(window->findChild<QComboBox*>("cacheBackend"), Qt::Key_End);
    reports("Nothing is cached");
}

BOOST_AUTO_TEST_CASE(an_idle_editor_draws_nothing)
{
    openFromAbove();
    view().setViewDistance(defaultViewDistance);
    settle();
    press(Qt::Key_F3);
    waitUntil([&] { return text("statistics").contains("quads"); });
    QTest::qWait(400);
    const std::int64_t frames = zoneTotals(Zone::Draw).calls;
    QTest::qWait(400);
    BOOST_TEST(zoneTotals(Zone::Draw).calls == frames);
}

BOOST_AUTO_TEST_SUITE_END()
