#include "model/world_folders.hpp"
#include "panels/map_panel.hpp"
#include "support/panel_fixture.hpp"
#include "support/rasters.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>
#include <QToolButton>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct Starting : PanelFixture {
    void launchOnStartScreen()
    {
        launch();
        window->showStartScreen();
    }

    void choose(const char* beginning) const { QTest::mouseClick(&find<QToolButton>(beginning), Qt::LeftButton); }
    QPushButton& create() const
    {
        return *find<FormDialog>().findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(starting_suite, Starting)

BOOST_AUTO_TEST_CASE(a_new_island_has_the_size_and_the_height_that_were_asked_for)
{
    launchOnStartScreen();
    BOOST_TEST((!view().isVisible() && !find<QDockWidget>("toolsDock").isVisible()));
    choose("start_island");
    find<QLineEdit>("location").setText(pathToQt(root));
    find<QSpinBox>("size").setValue(1024);
    find<QSpinBox>("lowest").setValue(400);
    BOOST_TEST(!create().isEnabled());
    QTest::keyClick(&find<QComboBox>("height"), Qt::Key_T);
    auto& generators = *find<FormDialog>().findChild<QComboBox*>("generator");
    const int terrain = generators.currentIndex();
    QTest::keyClick(&generators, Qt::Key_F);
    BOOST_TEST(!create().isEnabled()); // A flat world has no coast.
    generators.setCurrentIndex(terrain);
    Q_EMIT generators.activated(terrain);
    create().click();
    settle();

    const WorldState& made = document->snapshot().state;
    BOOST_TEST(toText(made.recipe.settings.at("island")) == "1024");
    BOOST_TEST((made.recipe.height == HeightRange{-64, 1023} && made.history.undoSteps == 0));
    BOOST_TEST((made.landmarks.exportArea == Area{{-512, -512}, {511, 511}}));
    BOOST_TEST((view().isVisible() && find<QDockWidget>("toolsDock").isVisible()));
    BOOST_TEST(&model->editing.chosen() == &landTool);

    const auto& map = find<MapPanel>();
    const glm::dvec2 northWest = map.placeAt({0, 0});
    const glm::dvec2 southEast = map.placeAt(QRectF(map.rect()).bottomRight());
    BOOST_TEST((std::max(northWest.x, northWest.y) < -512 && std::min(southEast.x, southEast.y) > 512));
    BOOST_TEST(std::min(southEast.x, southEast.y) < 700);
}

BOOST_AUTO_TEST_CASE(a_recent_world_shows_as_it_was_left_and_opens_with_one_key)
{
    openFromAbove();
    document->submit([](const EditContext& context) {
        return fillBox(context.world, {{-40, 63, -40}, {40, 63, 40}}, block("#0000ff"));
    });
    settle();
    close();
    rememberWorld(root / "deleted since");

    launchOnStartScreen();
    auto& worlds = find<QListWidget>("startWorlds");
    waitUntil([&] { return worlds.count() == 1; });
    const QColor colour = meanColour(worlds.item(0)->icon().pixmap(worlds.iconSize()).toImage(), {0, 0, 1, 1});
    BOOST_TEST(colour.blue() > colour.green() + 100);
    press(Qt::Key_Return);
    BOOST_TEST((document->folder() == folder && view().isVisible()));
}

BOOST_AUTO_TEST_CASE(no_key_changes_a_world_that_the_start_screen_hides)
{
    openFromAbove();
    click(Qt::LeftButton);
    press(Qt::Key_Home, Qt::ControlModifier);
    BOOST_TEST(!view().isVisible());
    press(Qt::Key_Z, Qt::ControlModifier);
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:bricks");
    press(Qt::Key_Escape);
    press(Qt::Key_Z, Qt::ControlModifier);
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:air");
}

BOOST_AUTO_TEST_CASE(a_heightmap_starts_a_world_and_its_rare_settings_are_behind_advanced)
{
    launchOnStartScreen();
    choose("start_heightmap");
    auto& field = find<QLineEdit>("fileNameEdit");
    waitUntil([&] {
        field.activateWindow();
        return field.hasFocus();
    });
    field.setText(toQt(writeGrid(root / "hill.asc", 8, 8, std::plus())));
    QTest::keyClick(&field, Qt::Key_Return);
    waitUntil([&] { return create().isEnabled(); });
    create().click();
    settle();
    BOOST_TEST(document->snapshot().state.recipe.generator == "heightmap");

    trigger("window.generator");
    const auto& panel = find<QDockWidget>("generatorDock");
    BOOST_TEST(
        (panel.findChild<QWidget*>("snow_line")->isVisible() && !panel.findChild<QWidget*>("voids")->isVisible()));
    panel.findChild<QToolButton*>("advanced")->click();
    BOOST_TEST(panel.findChild<QWidget*>("voids")->isVisible());
}

BOOST_AUTO_TEST_SUITE_END()
