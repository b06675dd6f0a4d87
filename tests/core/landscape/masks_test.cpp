// Masks, and the brushes that take images or read the land.

#include "landscape/masks/mask_parser.hpp"
#include "stream/landscape_change.hpp"
#include "support/finished_land.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct MaskWorld : ShapedWorld {
    /// Returns the share of an area's ground on which a mask holds.
    double shareOf(const std::string& mask, const Area& within)
    {
        addLayerOf(coverLayers, {{"block", "gold_block"}, {"where", mask}});
        FinishedLand finished(land());
        double covered = 0;
        double all = 0;
        forEachPlace(within, [&](glm::ivec2 place) {
            covered += finished.topAt(place) == "gold_block" ? 1 : 0;
            ++all;
        });
        valueOrThrow(world().undo());
        return covered / all;
    }
    bool holdsAt(const std::string& mask, glm::ivec2 place) { return shareOf(mask, {place, place}) == 1; }

    /// Stamps a slope that rises eastward by `metres` over the 200 m around the origin.
    void addRamp(double metres)
    {
        add("stamp", {{0, 0}},
            {{"file", writeGrid(root / "ramp.asc", 200, 200, [](int x, int) { return x; })},
             {"size", 200.0},
             {"by", metres},
             {"falloff", 0}});
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(masks_suite, MaskWorld)

BOOST_AUTO_TEST_CASE(slope_is_in_degrees_and_height_is_the_y_of_the_ground)
{
    addRamp(200);
    const Area middle{{-20, -20}, {20, 20}};
    BOOST_TEST(shareOf("slope > 40 and slope < 50", middle) == 1);
    BOOST_TEST(shareOf("slope > 5", {{150, 0}, {160, 9}}) == 0);
    const int ground = groundAt({0, 0});
    BOOST_TEST(std::abs(ground - 163) <= 1);
    BOOST_TEST(holdsAt(std::format("height >= {0} and not height > {0}", ground), {0, 0}));
}

BOOST_AUTO_TEST_CASE(terms_join_with_the_usual_precedence_in_any_letter_case)
{
    BOOST_TEST(holdsAt("x > 5 and z > 5 or x < 1", {0, 0}));
    BOOST_TEST(!holdsAt("x > 5 and (z > 5 or x < 1)", {0, 0}));
    BOOST_TEST(holdsAt("NOT X > 5 And\r\n Biome(Plains, desert)", {0, 0}));
    BOOST_TEST(holdsAt("-1 < x < 1 and block(sand, grass_block) and not underwater", {0, 0}));
    BOOST_TEST(!holdsAt("-1 < x < 1", {1, 0}));
}

BOOST_AUTO_TEST_CASE(a_fade_is_a_soft_edge_of_that_width)
{
    const auto along = [&](int x) { return shareOf("x > 0 fade 20", {{x, 0}, {x, 999}}); };
    BOOST_TEST(along(-11) == 0);
    BOOST_TEST(std::abs(along(0) - 0.5) < 0.07);
    BOOST_TEST(along(11) == 1);
}

BOOST_AUTO_TEST_CASE(water_noise_images_and_paint_limit_a_layer)
{
    add("river", {{0, -100}, {0, 100}}, {{"width", 5.0}, {"widen", 0}});
    BOOST_TEST(holdsAt("water_distance < 40", {41, 0}));
    BOOST_TEST(!holdsAt("water_distance < 40", {44, 0}));
    BOOST_TEST(holdsAt("underwater", {0, 0}));
    BOOST_TEST(std::abs(shareOf("noise(20) > 0", {{50, 0}, {249, 199}}) - 0.5) < 0.1);

    const std::string image = writeGrid(root / "на half.asc", 8, 8, [](int, int z) { return z < 4 ? 1 : 0; });
    const std::string mask = std::format(R"(image("{}", 100, 100, 179, 179) > 0.5)", image);
    BOOST_TEST(shareOf(mask, {{105, 105}, {175, 135}}) == 1);
    BOOST_TEST(shareOf(mask, {{105, 145}, {175, 220}}) == 0);

    addLayerOf(coverLayers, {{"block", "calcite"}, {"where", "painted"}});
    add("paint", {{300, 0}}, {{"radius", 20.0}});
    add("paint", {{300, 0}}, {{"radius", 5.0}, {"by", -100.0}});
    FinishedLand finished(land());
    BOOST_TEST(finished.topAt({310, 0}) == "calcite");
    BOOST_TEST(finished.topAt({300, 0}) == "grass_block");
    BOOST_TEST(finished.topAt({325, 0}) == "grass_block");
}

BOOST_AUTO_TEST_CASE(a_mask_limits_a_stroke_a_landscape_layer_a_path_layer_and_a_fill)
{
    add("raise", {{0, 0}}, {{"radius", 60.0}, {"by", 20.0}, {"where", "x > 0"}});
    BOOST_TEST(groundAt({-5, 0}) == 63);
    BOOST_TEST(groundAt({5, 0}) > 75);
    valueOrThrow(
        tryRun("layer.set", {{"name", std::string(landscapeLayers.defaultName)}, {"where", std::string("z > 0")}}));
    BOOST_TEST(groundAt({5, -3}) == 63);
    BOOST_TEST(groundAt({5, 3}) > 75);

    addLayerOf(pathLayers, {{"where", "x > 220"}});
    add("wall", {{200, 0}, {240, 0}}, {{"block", "bricks"}});
    BOOST_TEST(count({{190, 64, 0}, {250, 64, 0}}).blocks.at("minecraft:bricks") == 20);

    const Mask mask{.where = std::make_shared<const MaskExpression>("height < 102 and z >= 8", AssetFile::ofImage)};
    BOOST_TEST(apply(fillShape("Fill", Shape::box({{500, 100, 0}, {509, 109, 9}}), Mix(block("stone")), mask)) ==
               10 * 2 * 2);
}

BOOST_AUTO_TEST_CASE(the_mask_of_a_voxel_layer_follows_the_land_and_loses_no_block)
{
    const Box deck{{-50, 120, 0}, {49, 120, 9}};
    const auto limitTo = [&](const std::string& mask) {
        valueOrThrow(tryRun("layer.set", {{"name", std::string("Edits")}, {"where", mask}}));
    };
    const auto shown = [&] { return count(deck).blocks["minecraft:bricks"]; };
    fill(deck, "bricks");
    limitTo("x >= 20");
    BOOST_TEST(shown() == 30 * 10);
    limitTo("height > 70 and z < 4");
    BOOST_TEST(shown() == 0);
    const auto low = land();
    draw(dab(flattenBrush, {0, 0}, 400, 80));
    BOOST_TEST(shown() == 100 * 4);
    const auto high = land();
    const LandscapeChange raised(*low, *high, Area::footprintOf(HeightRange().bounds()));
    BOOST_TEST(raised.affectsEditsIn(Area::footprintOf(deck)));
    BOOST_TEST(!raised.affectsEditsIn({{2000, 0}, {2100, 100}}));

    valueOrThrow(anchorLayer({world(), *land()}, "", false));
    BOOST_TEST(shown() == 100 * 4);
    limitTo("");
    BOOST_TEST(shown() == deck.volume());
}

BOOST_AUTO_TEST_CASE(a_mistake_is_pointed_at)
{
    const auto wrongPartOf = [](const std::string& text) {
        const auto parsed = parseMask(text, [](Block) { return false; });
        return parsed ? "(nothing)" : text.substr(parsed.error().offset, parsed.error().length);
    };
    BOOST_TEST(wrongPartOf("height > 3 and slop > 40") == "slop");
    BOOST_TEST(wrongPartOf("slope > 40 40") == "40");
    BOOST_TEST(wrongPartOf("170 < height < 100") == "100");
    BOOST_TEST(wrongPartOf("170 > height >= 100") == "(nothing)");
    BOOST_TEST(mentions(wrongPartOf("block(stonne) or painted"), "stonne"));
    for (const char* text :
         {"slope >", "(slope > 4", "slope", "noise(0) > 0", "water_distance < 9999", "slope > 1e999", "image()"})
        BOOST_TEST(wrongPartOf(text) != "(nothing)", text);
    BOOST_TEST(wrongPartOf(std::string(1000, '(') + "painted" + std::string(1000, ')')) == "(");
    BOOST_TEST(failsWith(tryRun("layer.add", layerOfKind(coverLayers, {{"where", "slop > 40"}})), "slope"));
}

BOOST_AUTO_TEST_CASE(a_stamp_adds_or_sets_heights_and_turns_clockwise)
{
    const std::string ramp = writeGrid(root / "ramp.asc", 100, 50, [](int x, int) { return x; });
    add("stamp", {{0, 0}}, {{"file", ramp}, {"size", 200.0}, {"range", "100,200"}, {"rotate", 90.0}, {"falloff", 0}});
    BOOST_TEST(std::abs(groundAt({0, 50}) - 175) <= 1);
    BOOST_TEST(std::abs(groundAt({40, -50}) - 125) <= 1);
    BOOST_TEST(groundAt({60, 0}) == 63);
}

BOOST_AUTO_TEST_CASE(a_drawing_is_the_coast_over_any_generator)
{
    const std::string drawing = writeGrid(root / "coast.asc", 64, 64, [](int x, int) { return x < 32 ? 1 : 0; });
    add("coast", {{0, 0}}, {{"file", drawing}, {"size", 1024.0}});
    SeededRandom rng(2);
    for (int turn = 0; turn < 6; ++turn) {
        use(randomRecipe(rng, turn));
        FinishedLand finished(land());
        for (const int z : {-200, 0, 200}) {
            BOOST_TEST(!finished.surface({-40, z}).water, "turn " << turn);
            BOOST_TEST(finished.surface({40, z}).water.has_value(), "turn " << turn);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_coast_fills_a_river_level_with_its_banks)
{
    use(recipeOf("terrain@1", 454'709'331));
    BOOST_TEST_REQUIRE(FinishedLand(land()).surface({330, -460}).water.has_value());
    const std::string drawing = writeGrid(root / "land.asc", 64, 64, [](int x, int) { return x < 60 ? 1 : 0; });
    add("coast", {{330, -460}}, {{"file", drawing}, {"size", 2800.0}});
    FinishedLand finished(land());
    for (const int bank : {-490, -420})
        BOOST_TEST(finished.ground({330, -460}) <= finished.ground({330, bank}) + 1);
}

BOOST_AUTO_TEST_CASE(the_sea_goes_on_past_a_black_border_and_is_held_in_where_it_ends)
{
    const std::string drawing =
        writeGrid(root / "isle.asc", 64, 64, [](int x, int z) { return std::hypot(x - 32, z - 32) < 10 ? 1 : 0; });
    add("coast", {{0, 0}}, {{"file", drawing}, {"size", 1024.0}, {"beyond", 600}});
    FinishedLand finished(land());
    for (int x = 200; x < 900; x += 10)
        BOOST_TEST_REQUIRE(finished.surface({x, 0}).water.has_value(), x);
    for (int x = 900; x < 1200; ++x)
        BOOST_TEST_REQUIRE(!finished.at({x, 62, 0}).isAir(), x);
    BOOST_TEST(finished.ground({1120, 0}) == 63);
}

BOOST_AUTO_TEST_CASE(an_image_is_a_brushs_tip_and_a_surface_takes_a_mix_from_one_metre)
{
    const std::string tip = writeGrid(root / "tip.asc", 16, 16, [](int x, int) { return x < 8 ? 0 : 1; });
    add("raise", {{0, 0}}, {{"radius", 40.0}, {"by", 20.0}, {"tip", tip}, {"roughness", 0}});
    BOOST_TEST(groundAt({-15, 0}) == 63);
    BOOST_TEST(groundAt({15, 0}) == 83);
    add("surface", {{100, 0}, {300, 0}},
        {{"radius", 1.0}, {"block", "gravel, sand"}, {"roughness", 0}, {"falloff", 0}});
    const BlockCount counted = count({{90, 63, -9}, {310, 63, 9}});
    BOOST_TEST(counted.blocks.at("minecraft:gravel") > 60);
    BOOST_TEST(counted.blocks.at("minecraft:sand") > 60);
    BOOST_TEST(counted.blocks.at("minecraft:gravel") + counted.blocks.at("minecraft:sand") <= 3 * 203);
}

BOOST_AUTO_TEST_CASE(erosion_cuts_valleys_that_run_downhill_and_follows_the_strokes_beneath)
{
    const FeatureId hill =
        add("raise", {{0, 0}}, {{"radius", 300.0}, {"by", 150.0}, {"roughness", 0}, {"falloff", 100}});
    const auto smooth = land();
    add("erode", {{0, 0}}, {{"radius", 400.0}, {"falloff", 10}});
    // Valleys that run down the hill make it uneven around its side, and much less so along its fall.
    const auto eroded = land();
    const auto cutAt = [&](double radius, double angle) {
        const glm::ivec2 place(radius * std::cos(angle), radius * std::sin(angle));
        return present(smooth->groundAt(place)) - present(eroded->groundAt(place));
    };
    int around = 0;
    int along = 0;
    int deepest = 0;
    for (int step = 0; step < 90; ++step) {
        const double angle = step * 0.07;
        deepest = std::max(deepest, cutAt(150, angle));
        around += std::abs(cutAt(150, angle) - cutAt(150, angle + 0.1));
        along += std::abs(cutAt(150, angle) - cutAt(165, angle));
    }
    BOOST_TEST(deepest >= 8);
    BOOST_TEST(around > 1.5 * along);
    valueOrThrow(tryRun("feature.delete", {{"id", std::to_string(hill.number)}}));
    BOOST_TEST(groundAt({150, 0}) == 63);
}

BOOST_AUTO_TEST_CASE(the_latest_version_of_every_generator_of_land_follows_guides)
{
    for (const char* id : {"terrain", "eroded", "flat", "islands", "mesas", "archipelago"}) {
        use(recipeOf(id, 3));
        BOOST_TEST(land()->guideReach().has_value(), id);
        draw(dab(flattenBrush, {0, 0}, 200, 90));
        FinishedLand finished(land());
        BOOST_TEST(finished.ground({0, 0}) == 90, id);
        BOOST_TEST(finished.lookAt({0, 90, 0}).hasBulk(), id);
        valueOrThrow(world().undo());
    }
}

BOOST_AUTO_TEST_SUITE_END()
