#include "generate/biomes.hpp"
#include "support/render_fixture.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(lighting_suite, RenderFixture)

BOOST_AUTO_TEST_CASE(a_wall_shades_the_side_away_from_the_sun_near_and_far)
{
    create(recipeOf("flat", 1, {"surface=#c0c0c0"}));
    fill({{-16, 64, -300}, {15, 200, 300}}, "stone");
    scene.effects.shadowTexels = 1024;
    scene.distance = 5000;
    for (const GraphicsApi api : bothApis) {
        const auto device = valueOrThrow(Device::create(api));
        OffscreenView view(device->rhi(), {160, 120});
        Streamer streamer = stream();
        // Each range falls in another shadow map.
        for (const double range : {20, 150, 1200, 4000}) {
            scene.camera = {
                .position = {-110, 64 + range, 0}, .pitch = -90, .fieldOfView = std::min(80000 / range, 60.0)};
            view.load(streamer, scene);
            scene.hour = 8;
            const int morning = meanColour(view.capture(scene).first, centre).red();
            scene.hour = 16;
            const int afternoon = meanColour(view.capture(scene).first, centre).red();
            BOOST_TEST(morning < afternoon - 50, "from " << range << " m: " << morning << " and " << afternoon);
            BOOST_TEST(view.capture(scene).second.shadowDraws == 0U);
        }
    }
}

BOOST_AUTO_TEST_CASE(open_ground_does_not_shade_itself)
{
    create(recipeOf("flat", 1, {"surface=#7cb04c"})); // Textures are filtered more finely along with shadows.
    scene.camera.pitch = -30;
    for (const double hour : {6.3, 9.0, 12.0, 23.0}) {
        scene.hour = hour;
        scene.effects.shadowTexels = 0;
        const QImage plain = renderImage(GraphicsApi::OpenGl);
        scene.effects.shadowTexels = 256;
        BOOST_TEST(fractionDiffering(plain, renderImage(GraphicsApi::OpenGl)) == 0);
    }
}

BOOST_AUTO_TEST_CASE(the_sky_is_blue_at_noon_red_at_sunset_and_dark_at_night)
{
    create(recipeOf("void"));
    scene.background.reset();
    scene.camera = {.yaw = 260};
    const auto skyAt = [&](double hour) {
        scene.hour = hour;
        return meanColour(renderImage(GraphicsApi::OpenGl), {0.3, 0.45, 0.4, 0.05});
    };
    const QColor noon = skyAt(12);
    const QColor sunset = skyAt(17.9);
    BOOST_TEST(noon.blue() > noon.red() + 30);
    BOOST_TEST(sunset.red() > sunset.blue() + 60);
    BOOST_TEST(skyAt(0).value() < 70);
}

BOOST_AUTO_TEST_CASE(a_lamp_outshines_the_night_and_hardly_shows_by_day)
{
    create(recipeOf("flat", 1, {"surface=#c0c0c0"}));
    fill({{0, 64, 0}, {0, 64, 0}}, "glowstone");
    const auto gainAt = [&](double hour) {
        scene.hour = hour;
        const QImage image = renderImage(GraphicsApi::OpenGl);
        return meanColour(image, {0.55, 0.48, 0.04, 0.04}).red() - meanColour(image, {0, 0, 0.04, 0.04}).red();
    };
    BOOST_TEST(gainAt(0) > 80);
    BOOST_TEST(gainAt(12) < 25);
}

BOOST_AUTO_TEST_CASE(water_mirrors_the_sky_at_grazing_angles_and_swallows_what_is_far_under_it)
{
    create(recipeOf("flat"));
    fill({{-200, 40, -200}, {200, 63, 200}}, "water");
    fill({{-30, 40, -9}, {-1, 62, -7}}, "#ff0000");
    fill({{0, 40, -90}, {90, 62, -88}}, "#ff0000");
    scene.distance = 200;
    scene.camera = {.position = {0, 70, 100}, .pitch = -35};
    const QImage above = renderImage(GraphicsApi::OpenGl);
    BOOST_TEST(meanColour(above, {0.1, 0.05, 0.8, 0.03}).red() > meanColour(above, {0.1, 0.9, 0.8, 0.1}).red() + 60);

    scene.camera = {.position = {0, 60, 0}};
    const QImage below = renderImage(GraphicsApi::OpenGl);
    const QColor near = meanColour(below, {0.3, 0.5, 0.1, 0.05});
    const QColor far = meanColour(below, {0.6, 0.5, 0.1, 0.03});
    BOOST_TEST(near.red() > far.red() + 40);
    BOOST_TEST(far.blue() > far.red() + 40);
}

BOOST_AUTO_TEST_CASE(several_samples_smooth_an_edge)
{
    create(recipeOf("void"));
    fill({{-4, 60, -4}, {4, 60, 4}}, "#000000");
    scene.background = 0xffffff;
    scene.camera.yaw = 20;
    const auto greyPixels = [](const QImage& image) {
        int count = 0;
        for (int at = 0; at < image.width() * image.height(); ++at)
            count += static_cast<int>(std::abs(qRed(image.pixel(at % image.width(), at / image.width())) - 128) < 100);
        return count;
    };
    for (const GraphicsApi api : bothApis) {
        scene.effects.samples = 1;
        BOOST_TEST(greyPixels(renderImage(api)) == 0);
        scene.effects.samples = 4;
        BOOST_TEST(greyPixels(renderImage(api)) > 100);
    }
}

BOOST_AUTO_TEST_CASE(each_overlay_shows_something_else_and_leaves_nothing_behind)
{
    const Recipe recipe = recipeOf("terrain", 7);
    create(recipe);
    scene.camera = Camera::above(valueOrThrow(start(recipe)->spawn()));
    scene.distance = 600;
    scene.effects = lowEffects;
    const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
    OffscreenView view(device->rhi(), {320, 240});
    Streamer streamer = stream();
    std::vector<QImage> images;
    for (std::size_t number = 0; number <= overlayNames.size(); ++number) {
        scene.overlay = static_cast<Overlay>(number % overlayNames.size());
        view.load(streamer, scene);
        images.push_back(view.capture(scene).first);
    }
    BOOST_TEST((images.back() == images.front()));
    for (std::size_t number = 1; number < overlayNames.size(); ++number)
        for (std::size_t other = 0; other < number; ++other)
            BOOST_TEST(fractionDiffering(images[number], images[other]) > 0.01, overlayNames[number]);
}

BOOST_AUTO_TEST_CASE(the_biome_overlay_has_one_colour_for_a_biome_near_and_far)
{
    create(recipeOf("flat", 1, {"surface=#ff0000"}));
    scene.overlay = Overlay::Biomes;
    scene.camera.pitch = -20;
    scene.distance = 4000;
    const QImage image = renderImage(GraphicsApi::OpenGl);
    const QColor wanted(colourOfBiome("minecraft:plains"));
    for (const double y : {0.25, 0.9}) {
        const QColor seen = meanColour(image, {0.2, y, 0.6, 0.01});
        BOOST_TEST(std::abs(seen.red() - wanted.red()) + std::abs(seen.green() - wanted.green()) < 8);
    }
}

BOOST_AUTO_TEST_SUITE_END()
