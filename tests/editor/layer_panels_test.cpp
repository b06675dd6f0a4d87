// The layers' settings, the mask's form, the library and the map, in a real window.

#include "panels/map_panel.hpp"
#include "support/panel_fixture.hpp"
#include "widgets/mask_builder.hpp"
#include "widgets/setting_row.hpp"

#include <QCheckBox>
#include <QDockWidget>
#include <QListWidget>
#include <QToolButton>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct LayerPanelsFixture : PanelFixture {
    SettingRow& layerRow(const char* key) const
    {
        return *find<QDockWidget>("layerSettingsDock").findChild<SettingRow*>(key);
    }
    std::string stored(const char* key) const
    {
        return toText(model->editing.toolbox().context().chosenLayer.settings.at(key));
    }
    bool showsPink() const { return colourUnderCursor().blue() > colourUnderCursor().green() + 30; }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(layer_panels_suite, LayerPanelsFixture)

BOOST_AUTO_TEST_CASE(a_mask_is_built_in_a_form_and_shown_on_the_land_and_a_mistake_is_pointed_at)
{
    openFromAbove();
    trigger("layer.addCover");
    type(*layerRow("block").findChild<QLineEdit*>(), "bricks");
    BOOST_TEST(!showsBricks());

    type(*layerRow("where").findChild<QLineEdit*>(), "hight < 40");
    BOOST_TEST(mentions(text("maskMistake").toStdString(), "&nbsp;hight&nbsp;"));
    type(*layerRow("where").findChild<QLineEdit*>(), "slop < 40");
    auto& builder = find<MaskBuilder>();
    BOOST_TEST(mentions(text("maskMistake").toStdString(), "&nbsp;slop&nbsp;"));
    BOOST_TEST(stored("where") == "slope > 40 fade 8");
    auto& mask = *builder.findChild<QLineEdit*>("maskText");
    mask.clear();
    QTest::keyClicks(&mask, "x > -99 or z > 0");
    for (QCheckBox* box : builder.findChildren<QCheckBox*>())
        if (box->text() == "Flatter than")
            box->click();
    BOOST_TEST(mask.text().toStdString() == "(x > -99 or z > 0) and slope < 30 fade 8");
    waitUntil([&] { return settle(), showsPink(); });
    builder.accept();
    regainFocus();
    settle();
    BOOST_TEST(stored("where") == "(x > -99 or z > 0) and slope < 30 fade 8");
    BOOST_TEST(stateAt({0, 63, 0}) == "minecraft:bricks");
    BOOST_TEST(!showsPink());
    find<QCheckBox>("showMask").click();
    settle();
    BOOST_TEST(showsPink());
}

BOOST_AUTO_TEST_CASE(an_object_of_the_library_has_a_picture_and_is_scattered_where_the_user_paints)
{
    openFromAbove();
    find<QDockWidget>("libraryDock").raise();
    auto& list = find<QListWidget>("library");
    const auto spruce = [&] { return list.findItems("spruce_1", Qt::MatchExactly).value(0); };
    waitUntil([&] { return spruce() != nullptr && !spruce()->toolTip().isEmpty(); });
    const QColor middle = spruce()->icon().pixmap(64).toImage().pixelColor(32, 36);
    BOOST_TEST(middle.alpha() > 200);
    BOOST_TEST(middle.green() > middle.red());

    list.setCurrentItem(spruce());
    find<QToolButton>("scatterObject").click();
    settle();
    const Box around{{-40, 64, -40}, {40, 90, 40}};
    BOOST_TEST(count(around).blocks.empty());
    click(Qt::LeftButton);
    BOOST_TEST(count(around).blocks.contains("minecraft:spruce_wood[axis=y]"));

    // A second kind gets a layer of its own, and leaves the wood alone.
    const auto wood = count(around).blocks;
    list.setCurrentItem(list.findItems("boulder_1", Qt::MatchExactly).value(0));
    find<QToolButton>("scatterObject").click();
    settle();
    BOOST_TEST((count(around).blocks == wood));
}

BOOST_AUTO_TEST_CASE(one_key_swaps_the_map_with_the_view_and_the_tools_work_on_it)
{
    openFromAbove();
    auto& map = find<MapPanel>();
    const QSize large = view().size();
    press(Qt::Key_F4);
    waitUntil([&] { return map.height() == large.height(); });
    BOOST_TEST(find<QDockWidget>("mapDock").widget() == &view());
    press(Qt::Key_J);
    const QPoint point = map.rect().center() + QPoint(60, 0);
    QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {}, map.mapTo(window.get(), point));
    settle();
    const glm::ivec2 place = map.placeAt(point);
    BOOST_TEST(mentions(stateAt({place.x, 61, place.y}), "water"));
    press(Qt::Key_F4);
    waitUntil([&] { return view().height() == large.height(); });
    BOOST_TEST(colourUnderCursor().green() > colourUnderCursor().red());
}

BOOST_AUTO_TEST_CASE(undo_takes_back_one_point_of_an_unfinished_path)
{
    openFromAbove();
    press(Qt::Key_P);
    for (const int x : {-80, 0, 80}) {
        QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {},
                          view().mapTo(window.get(), view().rect().center() + QPoint(x, 0)));
        settle();
    }
    model->editing.undo();
    press(Qt::Key_Return);
    settle();
    const auto courses = model->editing.document().snapshot().generator->landscape().courses();
    BOOST_TEST_REQUIRE(courses.size() == 1U);
    BOOST_TEST(courses.front().drawn->points.size() == 2U);
}

BOOST_AUTO_TEST_SUITE_END()
