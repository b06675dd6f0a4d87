#include "support/checks.hpp"
#include "support/render_fixture.hpp"
#include "system/files.hpp"
#include "voxel/models/texture.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

std::vector<std::string> validationMessages;

/// Averages light, as the eye does from afar. The mean of the encoded values is too dark for rocks in snow.
QColor meanLightOf(const QImage& image)
{
    glm::vec3 sum(0);
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            sum += toLinear(image.pixel(x, y));
    return QColor::fromRgb(fromLinear(sum / static_cast<float>(image.width() * image.height())));
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(picture_suite, RenderFixture)

BOOST_AUTO_TEST_CASE(each_side_of_a_cube_shows_from_that_side_and_north_is_up)
{
    create(recipeOf("void"));
    fill({{-4, 60, -4}, {4, 68, 4}}, "#00c000");
    fill({{8, 64, -12}, {12, 64, -8}}, "#ff0000");
    for (const GraphicsApi api : bothApis) {
        for (const auto& [yaw, pitch] : {std::pair(0, 0), {90, 0}, {180, 0}, {270, 0}, {0, 90}, {0, -90}}) {
            scene.camera = {.yaw = 1.0 * yaw, .pitch = 1.0 * pitch};
            scene.camera.position = glm::dvec3(0.5, 64.5, 0.5) - 30.0 * scene.camera.forward();
            const QImage image = renderImage(api);
            // The near face is 9 m wide at 25.5 m. The far one, drawn by mistake, would be smaller.
            const QColor rim = meanColour(image, {0.415, 0.39, 0.01, 0.01});
            BOOST_TEST((rim.green() > 50 && rim.red() < 10), "yaw " << yaw << ", pitch " << pitch);
        }
        const QColor northEast = meanColour(renderImage(api), {0.67, 0.26, 0.02, 0.02});
        BOOST_TEST((northEast.red() > 200 && northEast.blue() < 10));
    }
}

BOOST_AUTO_TEST_CASE(water_blends_over_its_bed_and_darkens_it_with_depth)
{
    create(recipeOf("flat", 1, {"surface=#ff0000", "soil=#ff0000", "rock=#ff0000"}));
    fill({{-60, 62, -60}, {-1, 63, 60}}, "water");
    fill({{0, 52, -60}, {60, 63, -1}}, "water");
    for (const GraphicsApi api : bothApis) {
        const QImage image = renderImage(api);
        const QColor shallow = meanColour(image, {0.1, 0.6, 0.2, 0.2});
        const QColor deep = meanColour(image, {0.7, 0.1, 0.2, 0.2});
        const QColor dry = meanColour(image, {0.7, 0.7, 0.2, 0.2});
        BOOST_TEST((dry.red() > 230 && dry.blue() < 5));
        BOOST_TEST((shallow.blue() > 80 && shallow.red() > 90 && shallow.red() < 170));
        BOOST_TEST(deep.red() < shallow.red() - 30);
        BOOST_TEST(countPixels(image, magenta) == 0);
    }
}

BOOST_AUTO_TEST_CASE(the_nearer_of_two_panes_is_blended_last)
{
    create(recipeOf("void"));
    // The panes are first in one chunk, and then in two.
    for (const int upper : {70, 100}) {
        fill({{-20, upper, -20}, {20, upper, 20}}, "red_stained_glass");
        fill({{-20, 66, -20}, {20, 66, 20}}, "blue_stained_glass");
        scene.background = 0;
        scene.camera.position.y = 110;
        const QColor seen = meanColour(renderImage(GraphicsApi::OpenGl), centre);
        BOOST_TEST(seen.red() > seen.blue());
        valueOrThrow(world->undo(2));
    }
}

BOOST_AUTO_TEST_CASE(leaves_have_holes_and_lamps_light_a_sealed_room)
{
    create(recipeOf("void"));
    fill({{-9, 77, -9}, {9, 77, 9}}, "oak_leaves");
    const int holes = countPixels(renderImage(GraphicsApi::Vulkan), magenta);
    BOOST_TEST((holes > 1000 && holes < 320 * 240 / 2));

    fill({{-9, 70, -9}, {9, 90, 9}}, "white_concrete");
    fill({{-8, 71, -8}, {8, 89, 8}}, "air");
    const int dark = meanColour(renderImage(GraphicsApi::Vulkan), centre).red();
    fill({{3, 71, 0}, {3, 71, 0}}, "glowstone");
    BOOST_TEST(dark < 60);
    BOOST_TEST(meanColour(renderImage(GraphicsApi::Vulkan), centre).red() > 150);
}

BOOST_AUTO_TEST_CASE(both_apis_draw_the_same_terrain_without_holes)
{
    const Recipe recipe = recipeOf("terrain", 7);
    create(recipe);
    scene.camera = Camera::above(valueOrThrow(start(recipe)->spawn()));
    scene.camera.pitch = -65;
    scene.distance = 160;
    scene.effects.shadowTexels = 512;
    const QImage openGl = renderImage(GraphicsApi::OpenGl);
    BOOST_TEST(countPixels(openGl, magenta) == 0);
    BOOST_TEST(fractionDiffering(openGl, renderImage(GraphicsApi::Vulkan)) < 0.02);
}

BOOST_AUTO_TEST_CASE(no_background_shows_below_the_horizon)
{
    const Recipe recipe = recipeOf("terrain", 2);
    create(recipe);
    const Camera spawn = Camera::above(valueOrThrow(start(recipe)->spawn()));
    scene.distance = maxViewDistance;
    for (const GraphicsApi api : bothApis) {
        const auto device = valueOrThrow(Device::create(api));
        OffscreenView view(device->rhi(), {320, 240});
        Streamer streamer = stream();
        for (const double height : {spawn.position.y - 14, 2000.0})
            for (const double fieldOfView : {110, 70, 30}) {
                // The top of the picture is just under the land's edge, which lies 1.8 degrees down from 2,000 m.
                scene.camera = {{spawn.position.x, height, spawn.position.z},
                                spawn.yaw + fieldOfView,
                                -fieldOfView / 2 - (height > 1000 ? 4 : 0.3),
                                fieldOfView};
                view.load(streamer, scene);
                BOOST_TEST(countPixels(view.capture(scene).first, magenta) == 0,
                           "from y = " << height << " at " << fieldOfView << " degrees");
            }
    }
}

BOOST_AUTO_TEST_CASE(far_slopes_have_no_cracks_when_seen_flatly)
{
    create(recipeOf("terrain", 42));
    scene.distance = maxViewDistance;
    const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
    OffscreenView view(device->rhi(), {640, 480});
    Streamer streamer = stream();
    for (const double yaw : {20, 135, 245, 300}) {
        scene.camera = {{-39.5, 2000, 1040.5}, yaw, -25, 42};
        view.load(streamer, scene);
        BOOST_TEST(countPixels(view.capture(scene).first, magenta) == 0, "toward " << yaw);
    }
}

BOOST_AUTO_TEST_CASE(the_same_ground_has_the_same_colour_near_and_far)
{
    for (const char* id : {"terrain@1", "terrain@2"}) {
        const Recipe recipe = recipeOf(id, 1);
        world.reset();
        std::filesystem::remove_all(folder);
        create(recipe);
        const auto generator = start(recipe);
        const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
        OffscreenView view(device->rhi(), {320, 240});
        Streamer streamer = stream();
        scene.distance = 2500;
        scene.cellPixels = 64;
        for (int place = 0; place < 10; ++place) {
            const glm::ivec3 spot(place * 1500, 0, place * -700);
            const Surface surface = valueOrThrow(generator->tile({columnOf(spot)})).surfaces[0];
            const glm::dvec3 target(spot.x, present(std::max(surface.ground, surface.water)), spot.z);
            // One camera, while the detail is centred further and further off: voxels, and then cells of 1, 4 and 16 m.
            std::optional<QColor> near;
            for (const double offset : {0, 400, 520, 1700}) {
                Scene elsewhere = scene;
                elsewhere.camera = {.position = target + glm::dvec3(offset, 0, 0),
                                    .fieldOfView = offset == 400 ? 1.0 : 2.5};
                view.load(streamer, elsewhere);
                scene.camera = {.pitch = -45, .fieldOfView = 12};
                scene.camera.position = target - 600.0 * scene.camera.forward();
                const QColor seen = meanLightOf(view.capture(scene).first);
                const QColor wanted = near.value_or(seen);
                near = wanted;
                const int difference =
                    std::max({std::abs(seen.red() - wanted.red()), std::abs(seen.green() - wanted.green()),
                              std::abs(seen.blue() - wanted.blue())});
                BOOST_TEST(difference <= 12, id << ", place " << place << ", " << offset
                                                << " m: " << seen.name().toStdString() << " against "
                                                << wanted.name().toStdString());
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_metre_of_depth_is_resolved_at_every_distance)
{
    // Wherever the bed won the depth test, it would show through the water as plain red.
    create(recipeOf("flat", 1, {"surface=#ff0000", "soil=#ff0000", "rock=#ff0000"}));
    fill({{-1000, 64, -1000}, {1000, 64, 1000}}, "water");
    scene.distance = maxViewDistance;
    scene.cellPixels = 16;
    for (const GraphicsApi api : bothApis)
        for (const double range : {0.3, 23.0, 300.0, 1536.0, 20'000.0, 64'000.0}) {
            scene.camera = {.pitch = -20, .fieldOfView = std::min(30.0, 8000 / range)};
            scene.camera.position = glm::dvec3(0, 65, 0) - range * scene.camera.forward();
            const QImage image = renderImage(api);
            int dry = 0;
            for (int y = 0; y < image.height(); ++y)
                for (int x = 0; x < image.width(); ++x)
                    dry += static_cast<int>(qBlue(image.pixel(x, y)) < 40 || qGreen(image.pixel(x, y)) < 20);
            BOOST_TEST(dry == 0, "at " << range << " m: " << dry << " pixels");
        }
}

BOOST_AUTO_TEST_CASE(the_picture_is_the_same_30000_km_out)
{
    create(recipeOf("flat"));
    std::vector<QImage> images;
    for (const int x : {0, 29'999'808}) {
        fill({{x + 2, 64, -9}, {x + 4, 67, -6}}, "bricks");
        scene.camera = {.position = {x + 0.375, 66.3, 0.2}, .yaw = 17, .pitch = -12};
        images.push_back(renderImage(GraphicsApi::OpenGl));
    }
    BOOST_TEST((images[0] == images[1]));
}

BOOST_AUTO_TEST_CASE(nothing_is_drawn_or_held_for_what_cannot_be_seen)
{
    create(recipeOf("void"));
    BOOST_TEST(countPixels(renderImage(GraphicsApi::OpenGl), magenta) == 320 * 240);
    BOOST_TEST(statistics.pool.reservedBytes == 0U);
    BOOST_TEST(statistics.draws == 1U); // the sky

    fill({{40, 10, 40}, {40, 10, 40}}, "stone");
    renderImage(GraphicsApi::OpenGl);
    BOOST_TEST(statistics.quads == 3U);
    scene.camera.pitch = 90;
    renderImage(GraphicsApi::OpenGl);
    BOOST_TEST(statistics.quads == 0U);
}

BOOST_AUTO_TEST_CASE(vulkan_validation_is_silent_through_streaming_and_edits,
                     *onlyOnLinux("the validation layer is built only for Linux"))
{
    const Recipe recipe = recipeOf("terrain", 7);
    create(recipe);
    scene.camera = Camera::above(valueOrThrow(start(recipe)->spawn()));
    scene.distance = 4000;
    qputenv("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true");
    const auto usual = qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
        validationMessages.push_back(message.toStdString());
    });
    {
        const auto device = valueOrThrow(Device::create(GraphicsApi::Vulkan, true));
        BOOST_TEST_REQUIRE(device->isValidated());
        validationMessages.clear(); // the loader's remarks about drivers that it passed over
        OffscreenView view(device->rhi(), {160, 120});
        Streamer streamer = stream();
        for (int leg = 0; leg < 5; ++leg) {
            scene.effects = leg % 2 == 0 ? lowEffects : Effects{"small", 12, 96, 64 << leg / 2, 4, true};
            scene.overlay = leg == 4 ? Overlay::Wireframe : Overlay::None;
            scene.camera.position.x += 40;
            const glm::ivec3 ahead(scene.camera.position + 5.0 * scene.camera.forward());
            scene.marks.addBox({ahead, ahead + 3}, magenta);
            streamer.reloadEdits(valueOrThrow(fillBox(*world, {ahead, ahead + 3}, block("water"))).columns);
            do
                statistics = view.advance(streamer, scene).statistics;
            while (streamer.waitForUpdates());
        }
        BOOST_TEST(view.capture(scene).second.quads > 1000U);
    }
    qInstallMessageHandler(usual);
    for (const std::string& complaint : validationMessages)
        BOOST_ERROR(complaint);
}

BOOST_AUTO_TEST_CASE(drawing_the_same_view_again_takes_no_more_memory)
{
    create(recipeOf("flat"));
    for (const GraphicsApi api : bothApis) {
        const auto device = valueOrThrow(Device::create(api));
        OffscreenView view(device->rhi(), {64, 48});
        Streamer streamer = stream();
        view.load(streamer, scene);
        scene.camera.pitch = -30;
        // Each has other shaders, or takes other branches in them.
        std::array<Scene, 5> scenes{scene, scene, scene, scene, scene};
        scenes[1].distance = 1000;
        scenes[2].marks.selection = {.box = {{0, 0, -40}, {9, 90, 0}}, .colour = 0};
        scenes[3].effects.shadowTexels = 256;
        scenes[4].overlay = Overlay::Light;
        for (const auto& [number, shown] : std::views::enumerate(scenes)) {
            view.capture(shown);
            const std::size_t before = residentBytes();
            for (int frame = 0; frame < 50; ++frame)
                view.capture(shown);
            BOOST_TEST(residentBytes() < before + (30 << 20), "scene " << number);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
