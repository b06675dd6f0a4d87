#include "hosting/hot_reloader.hpp"
#include "panels/map_panel.hpp"
#include "support/files.hpp"
#include "support/window_fixture.hpp"

#include <QDialog>
#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// The window, on a script whose land is level, with a cave along z = 4 and a field that is each column's x.
struct InspectingFixture : WindowFixture {
    std::filesystem::path script = root / "my plugins/plain/plain.lua";
    std::shared_ptr<PrintedLines> printed = std::make_shared<PrintedLines>();
    std::optional<PluginHost> host;
    std::optional<HotReloader> reloader;

    /// `code` is on line 4, and runs for each tile.
    void saveScript(std::string_view code, std::string_view id = "plain") const
    {
        save(
            script,
            std::format(
                R"(return {{ id = "{}", settings = {{ {{ key = "level", default = 63, min = 0, max = 99 }} }}, create = function(world)
            local stone, east, top = world:block "stone", world:field("east", -100, 100), world.settings.level
            return function(tile) tile:layers(-64, top, stone) tile:box(-999, 40, 4, 999, 50, 4, 0) tile:show(east, (tile:points()))
                {}
            end end }})",
                id, code));
    }

    InspectingFixture()
    {
        saveScript("");
        PluginHost& watched = host.emplace(
            std::array{root / "my plugins", shippedFolder()}, hostPaths(),
            Isolation{.limits = {.printed = [lines = printed](std::string_view text) { lines->add(text); }}});
        plugins = watched.plugins();
        openFromAbove();
        model->printed = printed;
        reloader.emplace(
            watched, [this](const Plugins& fresh) { document->setPlugins(fresh); }, [](const BuildReport&) {});
        document->changeRecipe({"plain", "1", {}});
        settle();
    }

    template <class Widget>
    Widget& find(const char* name) const
    {
        auto* found = window->findChild<Widget*>(name);
        BOOST_TEST_REQUIRE(found != nullptr, name);
        return *found;
    }
    void choose(const char* menuName, const QString& text) const
    {
        auto& menu = find<QMenu>(menuName);
        Q_EMIT menu.aboutToShow();
        const QList<QAction*> actions = menu.actions();
        const auto found = std::ranges::find(actions, text, &QAction::text);
        BOOST_TEST_REQUIRE((found != actions.end() && (*found)->isEnabled()));
        (*found)->trigger();
    }
    /// The spot is a little to the north of the map's middle, beside the camera's mark.
    QColor mapColour() const
    {
        return meanColour(window->findChild<MapPanel*>()->grab().toImage(), {0.7, 0.3, 0.02, 0.02});
    }
    const WorldState& state() const { return document->snapshot().state; }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(inspecting_suite, InspectingFixture)

BOOST_AUTO_TEST_CASE(a_field_shows_on_the_land_and_the_map_with_its_value_under_the_pointer)
{
    const auto isGrey = [](const QColor& colour) { return colour.saturation() < 50 && colour.value() > 50; };
    waitUntil([&] { return isGrey(mapColour()); });
    choose("mapThemes", "east");
    waitUntil([&] { return find<QWidget>("fieldLegend").isVisible() && !isGrey(mapColour()); });
    const auto colourAt = [&](double x) {
        setCamera({.position = {x, 72, 0.5}, .pitch = -90});
        settle();
        return colourUnderCursor();
    };
    BOOST_TEST(colourAt(-90).blue() > 2 * colourAt(-90).green());
    BOOST_TEST(colourAt(42.5).green() > colourAt(42.5).blue() + 30);
    QTest::mouseMove(window->windowHandle(), centreOfView());
    waitUntil([&] { return text("hovered").startsWith("east 42 at 42, 63, 0"); });

    choose("mapThemes", "&Land");
    BOOST_TEST((isGrey(colourAt(42.5)) && !find<QWidget>("fieldLegend").isVisible() && state().history.undoSteps == 1));
}

BOOST_AUTO_TEST_CASE(the_map_shows_the_difference_from_the_pinned_recipe_and_keeps_its_picture_through_a_fault)
{
    press(Qt::Key_C, Qt::ShiftModifier);
    choose("mapThemes", "&Difference from the Pinned Land");
    waitUntil([&] { return mapColour().lightness() > 220; });
    document->changeRecipe({{}, {}, {"level=70"}});
    waitUntil([&] { return mapColour().red() > 3 * mapColour().blue(); });

    choose("mapThemes", "&Land");
    waitUntil([&] { return mapColour().saturation() < 50; });
    const QColor before = mapColour();
    saveScript("error('broken')");
    waitUntil([&] { return text("bannerText").contains("plain.lua:4: broken"); });
    QTest::qWait(1000); // The map tries again after a quarter of a second.
    BOOST_TEST((mapColour() == before));
}

BOOST_AUTO_TEST_CASE(a_dragged_section_cuts_the_view_and_fills_its_panel)
{
    setCamera({.position = {0.5, 72, 4.5}, .pitch = -90});
    press(Qt::Key_N);
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, centreOfView() - QPoint(150, 0));
    QTest::mouseMove(window->windowHandle(), centreOfView() + QPoint(150, 0));
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, centreOfView() + QPoint(150, 0));
    waitUntil([&] { return text("sectionReadout").startsWith("From"); });
    const SectionLine line = present(model->editing.toolbox().context().section);
    BOOST_TEST((line.from.y == 4 && line.to.y == 4));
    BOOST_TEST(countPixels(find<QWidget>("sectionPicture").grab().toImage(), 0xff16130f) > 20);
    const auto topAt = [&](int z) {
        return document->session()->streamer().column({0, chunkOf(z)})->section(1).chunk().at({0, 31, withinChunk(z)});
    };
    const int front = line.isInFront({0, 5}) ? 5 : 3;
    settle();
    BOOST_TEST((topAt(front).isAir() && !topAt(4).isAir() && !topAt(8 - front).isAir()));
    press(Qt::Key_B);
    BOOST_TEST((!topAt(front).isAir() && state().history.undoSteps == 1));
}

BOOST_AUTO_TEST_CASE(charts_seeds_and_the_profile_store_nothing_until_a_seed_is_used)
{
    find<QAction>("window.charts").trigger();
    waitUntil([&] { return find<QWidget>("charts").accessibleDescription().contains("from y = 63 to 63"); });
    find<QAction>("window.profile").trigger();
    find<QPushButton>("profileFar").click();
    waitUntil([&] { return find<QTreeWidget>("profile").topLevelItemCount() > 0; });

    find<QAction>("window.seeds").trigger();
    auto& sheet = find<QListWidget>("seeds");
    waitUntil([&] {
        return sheet.count() == 12 && sheet.item(11)->icon().pixmap(64).toImage().pixelColor(9, 9).value() > 60;
    });
    const std::int64_t seed = sheet.item(1)->text().toLongLong();
    sheet.setCurrentRow(1);
    waitUntil([&] { return document->snapshot().shown->recipe().seed == seed && text("comparing").contains("seed"); });
    BOOST_TEST((state().recipe.seed == 1 && state().history.undoSteps == 1));
    document->submit([](const EditContext& context) { return fillBox(context.world, {}, block("tuff")); }, "Fill");
    waitUntil([&] { return document->snapshot().shown->recipe().seed == 1; }); // An edit brings the world's land back.
    find<QAction>("edit.undo").trigger();
    settle();
    BOOST_TEST(sheet.selectedItems().isEmpty());
    sheet.setCurrentRow(1);
    waitUntil([&] { return document->snapshot().shown->recipe().seed == seed; });
    find<QPushButton>("useSeed").click();
    settle();
    BOOST_TEST((state().recipe.seed == seed && state().history.undoSteps == 2));
}

BOOST_AUTO_TEST_CASE(printed_lines_reach_a_panel_and_a_click_opens_the_file_of_an_error,
                     *onlyOnLinux("it stands in for xdg-open"))
{

    save(root / "bin/xdg-open", std::format("#!/bin/sh\necho \"$1\" >> '{}'\n", (root / "opened").string()));
    permissions(root / "bin/xdg-open", std::filesystem::perms::owner_all);
    const QByteArray path = qgetenv("PATH");
    qputenv("PATH", QByteArray::fromStdString((root / "bin").string()) + ':' + path);
    saveScript("if tile.x == 0 and tile.z == 0 then print('<b>at', tile.step) end");
    waitUntil([&] { return find<QPlainTextEdit>("output").toPlainText().contains("<b>at\t1"); });
    BOOST_TEST(find<QPlainTextEdit>("output").isVisible());

    saveScript("tile:fill()");
    waitUntil([&] { return find<QToolButton>("openSource").isVisible(); });
    BOOST_TEST(find<QToolButton>("openSource").text().toStdString() == "Open plain.lua");
    find<QToolButton>("openSource").click();
    waitUntil([&] { return contentsOf(root / "opened").ends_with("/plain/plain.lua\n"); });
    qputenv("PATH", path);
}

BOOST_AUTO_TEST_CASE(a_changed_id_can_be_followed_with_the_settings)
{
    document->changeRecipe({{}, {}, {"level=70"}});
    settle();
    saveScript("", "steppe");
    auto& remedy = find<QToolButton>("remedy");
    waitUntil([&] { return remedy.isVisible() && remedy.text() == "Follow It to steppe"; });
    BOOST_TEST(mentions(text("bannerText").toStdString(), "plain.lua now has the id \"steppe\""));
    remedy.click();
    settle();
    BOOST_TEST((state().recipe.generator == "steppe" && toText(state().recipe.settings.at("level")) == "70"));
    waitUntil([&] { return !find<QWidget>("banner").isVisible(); });
}

BOOST_AUTO_TEST_CASE(a_script_from_the_menu_asks_for_its_settings_and_is_one_step)
{
    model->editing.change([](ToolContext& context) { context.select({{0, 64, 0}, {8, 64, 8}}); });
    choose("scripts", "Fence…");
    waitUntil([&] { return window->findChild<QDialog*>("scriptDialog") != nullptr; });
    auto& dialog = find<QDialog>("scriptDialog");
    auto* post = dialog.findChild<QWidget*>("post")->findChild<QLineEdit*>();
    post->selectAll();
    QTest::keyClicks(post, "bricks");
    Q_EMIT post->editingFinished();
    dialog.accept();
    settle();
    BOOST_TEST((blockAt(*document->session()->streamer().column({0, 0}), 65) == block("bricks")));
    BOOST_TEST((state().history.undoSteps == 2 && state().history.undoLabel == "Fence"));

    model->editing.change([](ToolContext& context) { context.selection.reset(); });
    find<QAction>("script.again").trigger();
    waitUntil([&] { return text("bannerText").contains("select the land"); });
    BOOST_TEST(state().history.undoSteps == 2);
}

BOOST_AUTO_TEST_CASE(a_slow_start_has_a_bar_that_cancels_it)
{
    save(script, "return { id = 'plain', create = function(world) while true do world:progress(0.5) end end }");
    waitUntil([&] { return !document->reads().activities().empty(); });
    const Activity activity = document->reads().activities().front();
    BOOST_TEST((activity.label == "Starting the generator" && std::abs(activity.done - 0.5) < 1e-5));
    activity.stop.request_stop();
    waitUntil(
        [&] { return text("bannerText").contains("it was cancelled") && document->reads().activities().empty(); });
}

BOOST_AUTO_TEST_SUITE_END()
