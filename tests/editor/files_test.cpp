// Importing, exporting and opening saves, through a real window.

#include "dialogs/export_dialog.hpp"
#include "import/model.hpp"
#include "panels/map_panel.hpp"
#include "support/files.hpp"
#include "support/panel_fixture.hpp"
#include "support/saves.hpp"

#include <QComboBox>
#include <QLineEdit>
#include <QMimeData>
#include <QToolButton>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct FileFixture : PanelFixture {
    void drop(const std::filesystem::path& file) const
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(QString::fromStdString(file.string()))});
        QDragEnterEvent enter(centreOfView(), Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QDropEvent release(centreOfView(), Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(window.get(), &enter);
        QCoreApplication::sendEvent(window.get(), &release);
        BOOST_TEST((enter.isAccepted() && release.dropAction() == Qt::CopyAction));
    }

    /// Exports a box of a flat world with that surface.
    void exportFlat(const std::string& surface, const char* format, const std::filesystem::path& target,
                    const char* box) const
    {
        const std::string world = (root / surface).string();
        runJson({"new", world, "--generator", "flat", "--set", "surface=" + surface});
        runJson({"export", world, target, "--format", format, "--box", box, "--force"});
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(files_suite, FileFixture)

BOOST_AUTO_TEST_CASE(a_dropped_file_floats_until_it_is_placed)
{
    exportFlat("bricks", "schem", root / "floor", "0,63,0,4,70,4");
    save(root / "letter.schem", "dear");
    openFromAbove();
    drop(root / "letter.schem");
    waitUntil([&] { return text("bannerText").contains("is none of .litematic"); });
    drop(root / "floor");
    waitUntil([&] { return model->editing.floatingPaste().has_value(); });
    settle();
    BOOST_TEST((showsBricks() && count({{-9, 64, -9}, {9, 70, 9}}).nonAir == 0));
    click(Qt::LeftButton);
    BOOST_TEST(count({{-2, 64, -2}, {2, 64, 2}}).blocks["minecraft:bricks"] == 25);
}

BOOST_AUTO_TEST_CASE(the_area_that_is_dragged_on_the_map_is_exported)
{
    openFromAbove();
    auto& map = find<MapPanel>();
    const QPoint middle = map.rect().center();
    find<QToolButton>("setExportArea").click();
    QTest::mousePress(&map, Qt::LeftButton, {}, middle + QPoint(2, 2));
    QTest::mouseMove(&map, middle + QPoint(10, 6));
    QTest::mouseRelease(&map, Qt::LeftButton, {}, middle + QPoint(10, 6));
    find<QToolButton>("setSpawn").click();
    QTest::mouseClick(&map, Qt::LeftButton, {}, middle + QPoint(5, 5));
    settle();
    BOOST_TEST((document->snapshot().state.landmarks ==
                Landmarks{Area{{0, 0}, {47, 31}}, glm::ivec2(map.placeAt(middle + QPoint(5, 5)))}));

    press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    auto& formats = find<QComboBox>("exportFormat");
    formats.setCurrentIndex(formats.findData("vox"));
    type(find<QLineEdit>("exportTarget"), '"' + pathToQt(root / "land.vox") + '"'); // as Explorer copies a path
    regainFocus();
    settle();
    BOOST_TEST(valueOrThrow(Model::read(root / "land.vox")).nonAir == 48 * 128 * 32);
}

BOOST_AUTO_TEST_CASE(a_save_is_exported_for_the_chosen_release_with_its_mode_and_name)
{
    valueOrThrow(valueOrThrow(World::open(folder)).setLandmarks({Area{{0, 0}, {15, 15}}, {}}));
    openFromAbove();
    press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    find<QComboBox>("exportRelease").setCurrentText("1.19.4");
    find<QComboBox>("exportGameMode").setCurrentText("Adventure");
    find<QLineEdit>("exportName").setText("Остров");
    type(find<QLineEdit>("exportTarget"), QString::fromStdString((root / "save").string()));
    regainFocus();
    settle();
    BOOST_TEST(
        holdsNbt(readNbtFile(root / "save/level.dat"), R"({Data:{DataVersion:3337,GameType:2,LevelName:"Остров"}})"));
}

BOOST_AUTO_TEST_CASE(a_luanti_world_is_exported_with_its_rules_mode_and_name)
{
    valueOrThrow(valueOrThrow(World::open(folder)).setLandmarks({Area{{0, 0}, {15, 15}}, {}}));
    save(root / "nodes.txt", "game = mine\n* = mine:rock\n");
    openFromAbove();
    press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    auto& formats = find<QComboBox>("exportFormat");
    formats.setCurrentIndex(formats.findData("luanti"));
    find<QComboBox>("exportGameMode").setCurrentText("Survival");
    find<QLineEdit>("exportName").setText("Остров");
    find<QLineEdit>("exportNodes").setText(QString::fromStdString((root / "nodes.txt").string()));
    type(find<QLineEdit>("exportTarget"), QString::fromStdString((root / "island").string()));
    regainFocus();
    settle();
    const std::string settings = contentsOf(root / "island/world.mt");
    for (const char* line : {"gameid = mine\n", "creative_mode = false\n", "world_name = Остров\n"})
        BOOST_TEST(settings.contains(line), settings << " lacks " << line);
}

BOOST_AUTO_TEST_CASE(choosing_a_tall_save_makes_room_for_it_until_that_is_undone)
{
    openFromAbove();
    const Box pillar{{0, -128, 0}, {15, 639, 15}};
    document->changeRecipe({"minecraft", {}, {"path=" + caseFile("tall-save/save")}});
    waitUntil([&] { return document->snapshot().state.recipe.generator == "minecraft"; });
    settle();
    BOOST_TEST(count(pillar).nonAir == 768);
    document->undo();
    settle();
    BOOST_TEST((document->snapshot().state.recipe.height == HeightRange()));
}

BOOST_AUTO_TEST_CASE(a_save_s_entities_are_pinned_in_the_view)
{
    runJson({"set", folder, "--generator", "minecraft", "--set", "path=" + caseFile("save-entities/save")});
    const std::int64_t entities = runJson({"count", folder, "--box", "0,-64,0,15,319,15"}).at("entities").as_int64();
    openFromAbove();
    const auto pins = [&] {
        return std::ranges::count_if(model->editing.toolbox().marks().lines,
                                     [](const auto& line) { return line.colour == 0xff7ad9 && line.from != line.to; });
    };
    BOOST_TEST((entities > 0 && pins() == entities));
}

BOOST_AUTO_TEST_CASE(building_goes_on_during_an_export_and_survives_its_cancelling)
{
    valueOrThrow(valueOrThrow(World::open(folder)).setLandmarks({Area{{0, 0}, {60'000, 60'000}}, {}}));
    openFromAbove();
    press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    auto& target = find<QLineEdit>("exportTarget");
    target.setText(QString::fromStdString((root / "endless").string()));
    QTest::keyClick(&target, Qt::Key_Return);
    regainFocus();
    auto& cancel = find<QToolButton>("cancel");

    QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {}, centreOfView());
    QTest::keyClick(window->windowHandle(), Qt::Key_Escape);
    waitUntil([&] { return stateAt({0, 64, 0}) == "minecraft:bricks"; });
    BOOST_TEST(document->reads().running() == 1);
    QTest::mouseClick(&cancel, Qt::LeftButton);
    settle();
    BOOST_TEST((stateAt({0, 64, 0}) == "minecraft:bricks" && valueOrThrow(listFolder(root)).size() == 1U));
}

BOOST_AUTO_TEST_CASE(a_lost_save_is_relinked_from_the_banner_and_a_generator_without_its_file_says_so)
{
    exportFlat("bricks", "minecraft", root / "save", "-32,60,-32,31,70,31");
    runJson({"set", folder, "--generator", "minecraft", "--set", "path=" + (root / "save").string()});
    std::filesystem::rename(root / "save", root / "moved");
    openFromAbove();
    auto& remedy = find<QToolButton>("remedy");
    waitUntil([&] { return remedy.isVisible() && remedy.text() == "Relink…"; });
    remedy.click();
    choosePath(QString::fromStdString((root / "moved").string()));
    settle();
    BOOST_TEST(showsBricks());

    document->changeRecipe({"heightmap", {}, {}});
    waitUntil([&] { return text("bannerText").contains("no land until") && find<QWidget>("banner").isVisible(); });
}

BOOST_AUTO_TEST_CASE(a_dropped_save_offers_its_dimensions_and_the_view_follows_its_files)
{
    const char* box = "-32,60,-32,31,70,31";
    exportFlat("sand", "minecraft", root / "save", box);
    exportFlat("moss_block", "minecraft", root / "save/DIM-1", box);
    exportFlat("bricks", "minecraft", root / "later", box);
    openFromAbove();
    drop(root / "save");
    auto* dimensions = find<FormDialog>().findChild<QComboBox*>();
    BOOST_TEST(dimensions->count() == 2);
    dimensions->setCurrentText("nether");
    find<FormDialog>().accept();
    waitUntil([&] { return document->snapshot().state.recipe.generator == "minecraft"; });
    BOOST_TEST(window->windowTitle().toStdString() == "save (nether)");
    setCamera({.position = {8.5, 72, 8.5}, .pitch = -90});
    settle();
    BOOST_TEST(!showsBricks());
    renameFile(root / "later/region/r.0.0.mca", root / "save/DIM-1/region/r.0.0.mca");
    waitUntil([&] {
        settle();
        return showsBricks();
    });
}

BOOST_AUTO_TEST_SUITE_END()
