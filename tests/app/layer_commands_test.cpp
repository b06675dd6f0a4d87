#include "support/checks.hpp"
#include "support/finished_land.hpp"
#include "support/process.hpp"

#include <QImage>
#include <boost/json.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct LayerCommandsFixture : Scratch {
    LayerCommandsFixture() { runJson({"new", folder, "--generator", "flat"}); }

    boost::json::value waterAt(const char* place) const
    {
        return runJson({"ground", folder, "--at", place}).at("water");
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(layer_commands_suite, LayerCommandsFixture)

BOOST_AUTO_TEST_CASE(a_feature_is_added_listed_changed_and_deleted_by_its_id)
{
    BOOST_TEST(waterAt("0,0").is_null());
    const std::string id =
        serialize(runJson({"edit", folder, "lake", "--at", "0,0", "--radius", "30", "--level", "70"}).at("id"));
    BOOST_TEST(waterAt("0,0") == 70);
    runJson({"edit", folder, "road", "--at", "-90,-90", "--through", "90,-90", "--width", "3"});
    BOOST_TEST(runJson({"feature", folder, "list"}).at("features").as_array().size() == 2U);
    runJson({"feature", folder, "set", id, "--at", "500,0", "--level", "66"});
    BOOST_TEST(waterAt("0,0").is_null());
    BOOST_TEST(waterAt("500,0") == 66);
    checkRefusal(run({"feature", folder, "set", id, "--grade", "5"}), 1, "has no setting grade");
    BOOST_TEST(runJson({"feature", folder, "delete", id}).at("features").as_array().size() == 1U);
    checkRefusal(run({"feature", folder, "delete", id}), 1, "no feature");
}

BOOST_AUTO_TEST_CASE(a_waterfall_goes_with_the_land_that_it_fell_from)
{
    const auto hasFall = [&] {
        return count({{780, 30, -1270}, {830, 200, -1220}}).blocks.contains("minecraft:water[level=8]");
    };
    folder = root / "falls";
    runJson({"new", folder, "--generator", "terrain@2", "--seed", "480051960"});
    BOOST_TEST(hasFall());
    runJson({"edit", folder, "flatten", "--at", "806,-1243", "--radius", "200", "--to", "40"});
    BOOST_TEST(!hasFall());
    runJson({"undo", folder});
    runJson({"edit", folder, "raise", "--at", "806,-1243", "--radius", "400", "--by", "-200"});
    BOOST_TEST(!hasFall());
}

BOOST_AUTO_TEST_CASE(layers_are_in_an_export_and_objects_count_as_vegetation)
{
    runJson({"layer", folder, "add", "Rock", "--kind", "cover", "--block", "calcite", "--where", "x < 8"});
    runJson({"layer", folder, "add", "Wood", "--kind", "scatter", "--object", "birch", "--spacing", "5", "--where",
             "painted"});
    runJson({"edit", folder, "paint", "--at", "16,16", "--radius", "40", "--layer", "Wood"});
    runJson({"layer", folder, "set", "Rock", "--depth", "2"});
    const Box box{{0, 60, 0}, {31, 90, 31}};
    const BlockCount made = count(box);
    BOOST_TEST(made.blocks.at("minecraft:calcite") == 8 * 32 * 2);
    BOOST_TEST(made.blocks.contains("minecraft:birch_wood[axis=y]"));
    for (const char* place : {"10,10", "16,16", "20,13"})
        BOOST_TEST(runJson({"ground", folder, "--at", place}).at("y") == 63);

    runJson({"export", folder, root / "save", "--format", "minecraft", "--box", "0,-64,0,31,319,31"});
    folder = root / "again";
    runJson({"new", folder, "--generator", "minecraft", "--set", "path=" + (root / "save").string()});
    BOOST_TEST(count(box).blocks.at("minecraft:calcite") == 8 * 32 * 2);
    BOOST_TEST(count(box).blocks.at("minecraft:birch_wood[axis=y]") == made.blocks.at("minecraft:birch_wood[axis=y]"));

    // A save takes layers as any generator does.
    runJson({"edit", folder, "lake", "--at", "16,16", "--radius", "8", "--level", "62"});
    BOOST_TEST(waterAt("16,16") == 62);
}

BOOST_AUTO_TEST_CASE(on_a_save_a_road_spares_a_house_and_trees_of_the_library_are_cleared_whole)
{
    runJson({"layer", folder, "add", "Wood", "--kind", "scatter", "--object", "spruce", "--where", "8 < z < 50"});
    runJson({"edit", folder, "fill", "--box", "28,64,76,36,68,84", "--block", "bricks"});
    runJson({"export", folder, root / "save", "--format", "minecraft", "--box", "0,-64,0,63,319,95"});
    folder = root / "again";
    runJson({"new", folder, "--generator", "minecraft", "--set", "path=" + (root / "save").string()});
    const Box wood{{10, 64, 0}, {53, 120, 60}};
    BOOST_TEST_REQUIRE(count(wood).nonAir > 1000);
    runJson({"layer", folder, "add", "Rocks", "--kind", "scatter", "--object", "boulder", "--strength", "1",
             "--spacing", "1000", "--replace-trees", "true"});
    BOOST_TEST(count(wood).nonAir == 0);

    runJson({"edit", folder, "road", "--at", "2,80", "--through", "61,80", "--block", "gold_block"});
    const Box house{{28, 60, 76}, {36, 75, 84}};
    BOOST_TEST(count(house).blocks.at("minecraft:bricks") == 9 * 5 * 9);
    BOOST_TEST(count({{0, 60, 80}, {63, 75, 80}}).blocks.at("minecraft:gold_block") > 45);
}

BOOST_AUTO_TEST_CASE(an_import_can_level_a_pad)
{
    runJson({"import", folder, writeMast(root / "mast.schem"), "--at", "0,70,0", "--pad"});
    BOOST_TEST(runJson({"ground", folder, "--at", "0,0"}).at("y") == 69);
}

BOOST_AUTO_TEST_CASE(a_map_has_contours_only_where_the_ground_crosses_them)
{
    runJson({"edit", folder, "raise", "--at", "0,0", "--radius", "100", "--by", "50"});
    const auto draw = [&](const char* interval) {
        runJson({"map", folder, "-o", root / "map.png", "--center", "0,0", "--radius", "128", "--size", "256",
                 "--contours", interval});
        return QImage(QString::fromStdString((root / "map.png").string()));
    };
    const QImage plain = draw("0");
    const QImage lined = draw("10");
    const auto differs = [&](int x) { return plain.pixel(x, 128) != lined.pixel(x, 128); };
    BOOST_TEST(std::ranges::count_if(std::views::iota(0, 20), differs) == 0);
    BOOST_TEST(std::ranges::count_if(std::views::iota(20, 128), differs) >= 4);
}

BOOST_AUTO_TEST_CASE(a_new_voxel_layer_takes_a_mask_once_its_kind_is_given)
{
    const std::string masked = (root / "masked").string();
    runJson({"new", masked, "--generator", "flat"});
    checkRefusal(run({"layer", masked, "add", "East", "--where", "x > 4"}), 1, "needs its kind");
    checkRefusal(run({"layer", masked, "add", "East", "--kind", "voxels", "--depth", "2"}), 1, "no setting depth");
    runJson({"layer", masked, "add", "East", "--kind", "voxels", "--where", "x > 4"});
    runJson({"edit", masked, "fill", "--box", "0,70,0,9,70,0", "--block", "bricks"});
    BOOST_TEST(runJson({"count", masked, "--box", "0,70,0,9,70,0"}).at("non_air") == 5);
}

BOOST_AUTO_TEST_SUITE_END()
