// Tests the editor with a generator that makes the game's own land from a jar and data packs.

#include "support/game_data.hpp"
#include "support/panel_fixture.hpp"
#include "widgets/pack_list.hpp"
#include "widgets/setting_row.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QToolButton>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct GameWorldWindow : PanelFixture {
    std::filesystem::path home = root / "home";
    std::filesystem::path jar = saveJar(installedJar(home, "1.21.4"), 10);
    std::filesystem::path low = saveFolder(root / "low pack", packWithGround(20));
    std::filesystem::path high = saveZip(root / "high.zip", packWithGround(30));

    GameWorldWindow()
    {
        const PluginHost host(std::array<std::filesystem::path, 1>{packReaderFolder}, pathsTrusting(packReaderFolder));
        plugins.generators.add(valueOrThrow(host.generators().named("pack_reader")));
        plugins.paths.home = home;
    }

    void makeWorld()
    {
        folder = root / "moor";
        valueOrThrow(World::create(folder, recipeOf("pack_reader", 1, {"game=" + jar.string(), "packs=" + low.string()},
                                                    {-128, 447}, plugins.generators)));
    }
    void awaitGround(int y) const
    {
        waitUntil([&] { return !document->problem() && document->snapshot().generator->groundAt({0, 0}) == y; });
        settle();
    }
    static void drop(QWidget& target, const std::filesystem::path& path)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(pathToQt(path))});
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent dropped({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&target, &enter);
        QCoreApplication::sendEvent(&target, &dropped);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(game_worlds_suite, GameWorldWindow)

BOOST_AUTO_TEST_CASE(a_new_world_takes_the_installed_game_a_text_seed_and_a_dropped_pack)
{
    launch();
    window->showStartScreen();
    QTest::mouseClick(&find<QToolButton>("start_seed"), Qt::LeftButton);
    auto& dialog = find<FormDialog>();
    auto& generators = *dialog.findChild<QComboBox*>("generator");
    generators.setCurrentIndex(generators.findText("Pack reader"));
    Q_EMIT generators.activated(generators.currentIndex());
    waitUntil([&] { return dialog.findChild<SettingRow*>("game")->findChild<QLineEdit*>()->text() == pathToQt(jar); });
    dialog.findChild<QLineEdit*>("location")->setText(pathToQt(root));
    dialog.findChild<QLineEdit*>("seed")->setText("Glacier");
    drop(*dialog.findChild<PackList*>(), high);
    dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
    waitUntil([&] { return document->isOpen(); });
    awaitGround(30);
    const Recipe& made = document->snapshot().state.recipe;
    BOOST_TEST((made.seed == 1772835215 && made.height == HeightRange{-128, 447}));
}

BOOST_AUTO_TEST_CASE(packs_are_dropped_reordered_and_removed_as_undo_steps)
{
    makeWorld();
    open();
    trigger("window.generator");
    drop(*window, high);
    awaitGround(30);
    auto& row = find<SettingRow>("packs");
    auto& list = *row.findChild<QListWidget*>();
    BOOST_TEST((list.count() == 2 && list.item(0)->text() == "high.zip"));
    list.setCurrentRow(0);
    row.findChild<QToolButton*>("lowerPack")->click();
    awaitGround(20);
    BOOST_TEST(list.currentRow() == 1);
    list.setCurrentRow(0);
    row.findChild<QToolButton*>("removePack")->click();
    awaitGround(30);
    BOOST_TEST(document->snapshot().state.history.undoSteps == 3);
}

BOOST_AUTO_TEST_CASE(a_broken_pack_is_followed_until_it_works_and_then_the_last_good_land_stays)
{
    makeWorld();
    save(low / groundFile, "oops");
    open();
    BOOST_TEST(document->snapshot().lacksLand);
    save(low / groundFile, "21");
    awaitGround(21);

    save(low / groundFile, "wrong");
    waitUntil([&] { return document->problem() && find<QToolButton>("openSource").isVisible(); });
    BOOST_TEST(find<QToolButton>("openSource").text().toStdString() == "Open ground.json");
    BOOST_TEST((document->snapshot().generator->groundAt({0, 0}) == 21));
    save(low / groundFile, "22");
    awaitGround(22);
    BOOST_TEST(document->snapshot().state.history.undoSteps == 0);

    // No text editor can open a file in a zip.
    document->changeRecipe({{}, {}, {"packs=" + saveZip(high, {{groundFile, "oops"}}).string()}});
    waitUntil([&] { return QDir::fromNativeSeparators(text("bannerText")).contains("high.zip/"); });
    BOOST_TEST(!find<QToolButton>("openSource").isVisible());
}

BOOST_AUTO_TEST_CASE(one_of_thousands_of_fields_is_found_by_typing)
{
    makeWorld();
    open();
    auto& menu = find<QMenu>("mapThemes");
    Q_EMIT menu.aboutToShow();
    BOOST_TEST(menu.actions().size() < 30);
    menu.actions().back()->trigger();
    auto& field = *find<QFrame>("commandSearch").findChild<QLineEdit*>();
    QTest::keyClicks(&field, "ridge 2718");
    QTest::keyClick(&field, Qt::Key_Return);
    waitUntil([&] { return model->inspector.field().has_value(); });
    BOOST_TEST(model->inspector.chosenField() == "noise/minecraft:ridge_2718");
}

BOOST_AUTO_TEST_SUITE_END()
