#include "model/block_picture.hpp"
#include "support/packs.hpp"
#include "support/panel_fixture.hpp"
#include "support/process.hpp"
#include "support/render_fixture.hpp"
#include "system/conventions.hpp"

#include <QCheckBox>
#include <QPlainTextEdit>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Returns whether a lit colour is mostly made of the channels that are full in `wanted`.
bool hasHueOf(const QColor& colour, Colour wanted)
{
    if (wanted == defaultTint)
        return colour.green() > colour.red() + 15 && colour.red() > colour.blue();
    const int peak = std::max({colour.red(), colour.green(), colour.blue()});
    return std::ranges::all_of(std::array{0, 8, 16}, [&](int shift) {
        return (std::cmp_greater(colour.rgb() >> shift & 255, 2 * peak / 3)) == ((wanted >> shift & 255) > 0x80);
    });
}

/// Returns the standard deviation of a picture's green, as a share of its mean.
double contrastOf(const QImage& image)
{
    const double mean = meanColour(image).green();
    double squares = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            squares += std::pow(qGreen(image.pixel(x, y)) - mean, 2);
    return std::sqrt(squares / (image.width() * image.height())) / mean;
}

} // namespace

BOOST_AUTO_TEST_SUITE(textures_suite)

BOOST_FIXTURE_TEST_CASE(a_packs_textures_tile_across_merged_quads_and_lie_on_models, RenderFixture)
{
    PackWriter pack = smallGame();
    pack.texture("dirt", quarteredPng(24));
    pack.texture("grate", pngOf(16, 16, [](int x, int) { return x < 8 ? 0xff00ffff : 0; }));
    pack.model(
        "grate",
        std::format(R"({{"textures": {{"all": "grate"}}, "elements": [{{"from": [0,0,0], "to": [16,1,16], {}}}]}})",
                    allFaces()));
    pack.states("mod:grate", R"({"variants": {"": {"model": "grate", "y": 90}}})");
    scene.models = ResourcePacks::open(std::array{saveZip(root / "game.jar", pack.files)}).models;
    create(recipeOf("flat", 1, {"surface=dirt"}));
    fill({{0, 64, 0}, {0, 64, 0}}, "mod:grate");
    // A block is a quarter of the picture's height.
    scene.camera = {.position = {0, 66, 0}, .pitch = -90, .fieldOfView = 90};
    for (const GraphicsApi api : bothApis) {
        const QImage image = renderImage(api);
        const auto at = [&](double x, double z) {
            return image.pixelColor(static_cast<int>(160 + 60 * x), static_cast<int>(120 + 60 * z));
        };
        for (const double west : {-2.0, 1.0}) {
            BOOST_TEST(hasHueOf(at(west + 0.25, -0.75), topLeft));
            BOOST_TEST(hasHueOf(at(west + 0.75, -0.75), topRight));
            BOOST_TEST(hasHueOf(at(west + 0.25, -0.25), bottomLeft));
            BOOST_TEST(hasHueOf(at(west + 0.75, -0.25), bottomRight));
        }
        BOOST_TEST(hasHueOf(at(0.75, 0.25), 0x00ffff));
        BOOST_TEST(hasHueOf(at(0.75, 0.75), bottomRight));
    }
}

BOOST_FIXTURE_TEST_CASE(far_land_has_the_colour_that_textures_fade_to, RenderFixture)
{
    create(recipeOf("flat", 1, {"surface=dirt"}));
    scene.camera.position.y = 220;
    scene.camera.fieldOfView = 110; // A pixel covers more than a block.
    scene.distance = 1024;
    for (const auto& models : {BlockModels::builtIn(),
                               ResourcePacks::open(std::array{saveZip(root / "game.jar", smallGame().files)}).models}) {
        scene.models = models;
        scene.effects.voxelReach = voxelDistance;
        const QImage image = renderImage(GraphicsApi::OpenGl);

        scene.effects.voxelReach = 0;
        const QColor far = meanColour(renderImage(GraphicsApi::OpenGl), {0.1, 0.1, 0.1, 0.1});
        const QColor near = meanColour(image, centre);
        BOOST_TEST(std::abs(near.red() - far.red()) + std::abs(near.green() - far.green()) +
                       std::abs(near.blue() - far.blue()) <
                   14);
    }
}

BOOST_FIXTURE_TEST_CASE(own_materials_show_their_patterns_at_50_m, RenderFixture)
{
    create(recipeOf("void"));
    // A pixel is as wide as at 720 lines and 70 degrees.
    scene.camera = {.position = {0, 70, 51}, .fieldOfView = 26.3};
    std::map<std::string, double> contrasts;
    for (const char* name : {"oak_log", "oak_planks", "stone", "sand", "grass_block", "white_concrete"}) {
        fill({{-20, 50, 0}, {20, 90, 0}}, name);
        contrasts[name] = contrastOf(renderImage(GraphicsApi::OpenGl));
    }
    BOOST_TEST(contrasts["white_concrete"] < 0.005);
    BOOST_TEST(contrasts["sand"] > 0.01);
    for (const char* rough : {"oak_log", "oak_planks", "stone", "grass_block"})
        BOOST_TEST(contrasts[rough] > 0.04, rough << " has " << contrasts[rough]);
    for (const char* name : {"oak_log", "oak_planks", "stone", "sand", "grass_block"}) {
        const BlockModel& model = *BlockLooks().drawn(block(name)).model;
        BOOST_TEST(model.sides[std::to_underlying(Face::Up)] != model.sides[std::to_underlying(Face::South)]);
    }
}

BOOST_AUTO_TEST_CASE(icons_have_the_shapes_of_their_blocks)
{
    const auto coverOf = [](const char* state) {
        const QImage picture = drawBlock(block(state), {}, 64);
        int covered = 0;
        for (int at = 0; at < 64 * 64; ++at)
            covered += qAlpha(picture.pixel(at % 64, at / 64)) > 128 ? 1 : 0;
        return covered;
    };
    BOOST_TEST(coverOf("stone") > 2200);
    BOOST_TEST(coverOf("stone_stairs") < coverOf("stone"));
    BOOST_TEST(coverOf("stone_slab") < coverOf("stone_stairs"));
    BOOST_TEST(coverOf("oak_fence") < coverOf("stone_slab"));
    BOOST_TEST((coverOf("poppy") > 50 && coverOf("poppy") < coverOf("stone") / 3));
}

BOOST_FIXTURE_TEST_CASE(random_variants_come_as_often_as_their_weights_say_and_form_no_lattice, RenderFixture)
{
    PackWriter pack = smallGame();
    pack.cube("red", plainPng(0xff0000)).cube("green", plainPng(0x00ff00)).cube("blue", plainPng(0x0000ff));
    pack.states("sand", R"({"variants": {"": [{"model": "green", "weight": 88}, {"model": "red", "weight": 10},
                                              {"model": "blue", "weight": 2}]}})");
    scene.models = ResourcePacks::open(std::array{saveZip(root / "game.jar", pack.files)}).models;
    create(recipeOf("flat", 1, {"surface=sand"}));
    // The picture has 80 x 60 blocks, of four pixels a side.
    scene.camera = {.position = {0, 94, 0}, .pitch = -90, .fieldOfView = 90};
    const QImage image = renderImage(GraphicsApi::OpenGl);
    const auto shows = [&](int x, int z, Colour hue) { return hasHueOf(image.pixelColor(4 * x + 2, 4 * z + 2), hue); };
    int reds = 0;
    int blues = 0;
    std::array<int, 33> redsAgain{};
    for (int z = 0; z < 60; ++z)
        for (int x = 0; x < 80; ++x) {
            reds += static_cast<int>(shows(x, z, 0xff0000));
            blues += static_cast<int>(shows(x, z, 0x0000ff));
            for (int apart = 1; apart < std::ssize(redsAgain) && x + apart < 80; ++apart)
                redsAgain[apart] += static_cast<int>(shows(x, z, 0xff0000) && shows(x + apart, z, 0xff0000));
        }
    BOOST_TEST((reds > 380 && reds < 580), reds);
    BOOST_TEST((blues > 45 && blues < 150), blues);
    BOOST_TEST(std::ranges::max(redsAgain) < reds / 5);
}

BOOST_FIXTURE_TEST_CASE(a_dropped_pack_shows_reloads_and_names_its_faults, PanelFixture)
{
    openFromAbove();
    const auto shows = [&](Colour hue) {
        return QTest::qWaitFor(
            [&] {
                settle();
                return hasHueOf(colourUnderCursor(), hue);
            },
            60'000);
    };
    // This pack has most of the game's files, and still needs the game.
    PackWriter large = smallGame();
    large.files.erase("assets/minecraft/models/block/block.json");
    window->open(saveZip(root / "large.zip", large.files));
    waitUntil([&] { return text("bannerText").contains("need its jar under them"); });
    window->open(saveZip(root / "game.jar", smallGame().files));
    BOOST_TEST(shows(packedPlains));
    waitUntil([&] { return !find<QWidget>("banner").isVisible(); });
    BOOST_TEST(model->packs.choice().game == root / "game.jar");

    const std::filesystem::path mine = root / "my pack";
    saveFolder(mine, PackWriter{{{"pack.mcmeta", "{}"}}}.texture("grass_block", plainPng(0xff0000)).files);
    window->open(mine);
    BOOST_TEST(shows(0xff0000));
    save(mine / "assets/minecraft/textures/grass_block.png", plainPng(0x0000ff));
    BOOST_TEST(shows(0x0000ff));
    waitUntil([&] {
        return hasHueOf(model->icons.of(block("grass_block")).pixmap(64).toImage().pixelColor(32, 16), 0x0000ff);
    });

    save(mine / "assets/minecraft/models/grass_block.json", "{");
    BOOST_TEST(shows(defaultTint));
    waitUntil(
        [&] { return find<QPlainTextEdit>("packProblems").toPlainText().contains("grass_block.json in my pack"); });
    waitUntil([&] { return find<QWidget>("banner").isVisible(); });
    std::filesystem::remove(mine / "assets/minecraft/models/grass_block.json");
    BOOST_TEST(shows(0x0000ff));
    BOOST_TEST(!find<QWidget>("banner").isVisible());
    BOOST_TEST(document->snapshot().state.history.current == 0);

    close();
    openFromAbove();
    BOOST_TEST(shows(0x0000ff));
    find<QCheckBox>("packsOn").click();
    BOOST_TEST(shows(defaultTint));
}

BOOST_FIXTURE_TEST_CASE(commands_take_packs_and_find_the_installed_game, Scratch)
{
    runJson({"new", folder, "--generator", "flat"});
    const Words home{std::from_range, homeVariables(root)};
    const std::string picture = (root / "map.png").string();
    const auto mapped = [&](const Words& packs) {
        Words arguments{"map", folder, "-o", picture, "--size", "16", "--radius", "64"};
        arguments.append_range(packs);
        const Outcome outcome = run(arguments, home);
        BOOST_TEST_REQUIRE(outcome.status == 0, outcome.errors);
        return meanColour(QImage(toQt(picture)));
    };
    checkRefusal(run({"packs"}, home), 1, "no installed Minecraft");
    checkRefusal(run({"render", folder, "-o", picture, "--pack", root / "gone.zip"}, home), 1, "gone.zip");
    saveZip(minecraftFolder(root) / "versions/1.21.4/1.21.4.jar", smallGame().files);
    const Word red = saveZip(root / "red.zip",
                             PackWriter().texture("grass_block", plainPng(0xff0000)).texture("stone", "junk").files);
    BOOST_TEST(hasHueOf(mapped({}), defaultTint));
    BOOST_TEST(hasHueOf(mapped({"--pack", "installed"}), packedPlains));
    BOOST_TEST(hasHueOf(mapped({"--pack", red}), 0xff0000));
    const Outcome checked = run({"packs", "--pack", red}, home);
    BOOST_TEST(mentions(checked.output, "stone: assets/minecraft/textures/stone.png in red.zip: it is not a PNG"));
    BOOST_TEST(mentions(checked.output, "Tried 5 states of 4 blocks, of which 1 keep"));
}

BOOST_AUTO_TEST_SUITE_END()
