#include "generate/biomes.hpp"
#include "render/screenshot.hpp"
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

BOOST_AUTO_TEST_CASE(the_shadow_maps_follow_a_moving_sun_in_turns_and_then_catch_up)
{
    create(recipeOf("flat"));
    fill({{-16, 64, -300}, {15, 200, 300}}, "stone");
    scene.effects.shadowTexels = 256;
    scene.distance = 5000;
    scene.camera = {.position = {-40, 80, 0}};
    const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
    OffscreenView view(device->rhi(), {160, 120});
    Streamer streamer = stream();
    view.load(streamer, scene);
    view.capture(scene);
    scene.hour += 0.1;
    const std::size_t all = view.capture(scene).second.shadowDraws;
    scene.hour += 0.1;
    for (int frame = 0; frame < 3; ++frame) {
        const std::size_t some = view.advance(streamer, scene).statistics.shadowDraws;
        BOOST_TEST((some > 0U && some < all), some << " of " << all);
    }
    BOOST_TEST(view.capture(scene).second.shadowDraws == 0U);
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

BOOST_AUTO_TEST_CASE(a_selection_and_a_brush_tint_the_ground_with_and_without_shadows)
{
    create(recipeOf("flat", 1, {"surface=#404040"}));
    for (const int shadowTexels : {0, 1024})
        for (const auto tint : {&Marks::selection, &Marks::tool}) {
            scene.effects.shadowTexels = shadowTexels;
            scene.marks = {};
            scene.marks.*tint = Marks::Tint{{{-3, 60, -3}, {3, 70, 3}}, 0xff0000};
            const QImage image = renderImage(GraphicsApi::OpenGl);
            BOOST_TEST(meanColour(image, centre).red() > meanColour(image, {0, 0, 0.1, 0.1}).red() + 20);
        }
}

BOOST_AUTO_TEST_CASE(water_mirrors_the_land_beyond_it)
{
    create(recipeOf("flat"));
    fill({{-200, 50, -60}, {200, 63, 100}}, "water");
    fill({{-60, 64, -64}, {-1, 90, -61}}, "#ff0000");
    fill({{0, 64, -64}, {60, 90, -61}}, "#00ff00");
    scene.background.reset();
    scene.distance = 200;
    scene.effects.shadowTexels = 512;
    scene.camera = {.position = {0, 67, 0}};
    for (const GraphicsApi api : bothApis) {
        const QImage image = renderImage(api);
        const QColor left = meanColour(image, {0.3, 0.58, 0.1, 0.06});
        const QColor right = meanColour(image, {0.6, 0.58, 0.1, 0.06});
        BOOST_TEST(left.red() > right.red() + 40);
        BOOST_TEST(right.green() > left.green() + 30);
    }
}

BOOST_AUTO_TEST_CASE(clouds_shade_parts_of_a_plain)
{
    create(recipeOf("flat", 1, {"surface=#c0c0c0"}));
    scene.background.reset();
    scene.distance = 4000;
    scene.effects.shadowTexels = 256;
    scene.hour = 12;
    scene.camera = {.position = {0, 1400, 0}, .pitch = -90, .fieldOfView = 100};
    const QImage image = renderImage(GraphicsApi::OpenGl);
    std::vector<int> reds;
    for (int at = 0; at < image.width() * image.height(); at += 7)
        reds.push_back(qRed(image.pixel(at % image.width(), at / image.width())));
    std::ranges::sort(reds);
    BOOST_TEST(reds[reds.size() / 50] < reds[reds.size() / 2] - 25);
}

BOOST_AUTO_TEST_CASE(land_that_has_faded_away_hides_no_clouds)
{
    create(recipeOf("void"));
    scene.background.reset();
    scene.distance = 200;
    scene.camera = {.position = {0, 64, 0}, .pitch = 30};
    const QImage sky = renderImage(GraphicsApi::OpenGl);
    // Only the middle of this wall is within the view, and just so.
    fill({{-200, 64, -199}, {200, 300, -199}}, "stone");
    const QImage walled = renderImage(GraphicsApi::OpenGl);
    BOOST_TEST(statistics.quads > 0U);
    BOOST_TEST(fractionDiffering(sky, walled) < 0.001);
}

BOOST_AUTO_TEST_CASE(a_valley_sees_less_sky_than_the_plain)
{
    create(recipeOf("flat", 1, {"surface=#606060", "soil=#606060", "rock=#606060"}));
    // It runs east and west, so the sun reaches its floor.
    fill({{-900, 34, -20}, {900, 63, 20}}, "air");
    scene.distance = 1000;
    scene.hour = 12;
    scene.camera = {.position = {0, 300, 0}, .pitch = -90, .fieldOfView = 100};
    const QImage plain = renderImage(GraphicsApi::OpenGl);
    scene.effects.shadowTexels = 512;
    const QImage shaded = renderImage(GraphicsApi::OpenGl);
    const auto lossIn = [&](QRectF part) { return meanColour(plain, part).blue() - meanColour(shaded, part).blue(); };
    BOOST_TEST(lossIn({0.3, 0.485, 0.4, 0.01}) > 3);
    BOOST_TEST(lossIn({0.3, 0.1, 0.4, 0.05}) <= 1);
}

BOOST_AUTO_TEST_CASE(mist_lies_low_and_only_at_dawn)
{
    create(recipeOf("flat", 1, {"surface=#000000"}));
    fill({{-30, 64, -310}, {30, 200, -300}}, "#000000");
    scene.background.reset();
    scene.distance = 4000;
    scene.camera = {.position = {0, 100, 0}};
    const auto mistIn = [&](double hour, QRectF part) {
        scene.hour = hour;
        scene.effects.shadowTexels = 0;
        const int plain = meanColour(renderImage(GraphicsApi::OpenGl), part).blue();
        scene.effects.shadowTexels = 512;
        return meanColour(renderImage(GraphicsApi::OpenGl), part).blue() - plain;
    };
    const QRectF ground(0.1, 0.57, 0.2, 0.02);
    BOOST_TEST(mistIn(6.4, ground) > 20);
    BOOST_TEST(mistIn(6.4, {0.48, 0.29, 0.04, 0.02}) < 3);
    BOOST_TEST(mistIn(12, ground) < 3);
}

BOOST_AUTO_TEST_CASE(no_line_crosses_a_far_sea)
{
    create(recipeOf("flat", 1, {"surface=water", "soil=water"}));
    scene.background.reset();
    scene.distance = 16'384;
    scene.camera = {.position = {0, 400, 0}, .pitch = -8, .fieldOfView = 30};
    for (const Effects& effects : {lowEffects, highEffects}) {
        scene.effects = effects;
        const QImage image = renderImage(GraphicsApi::OpenGl);
        // The images of clouds darken only parts of a row.
        for (int y = 50; y < 228; ++y) {
            int darker = 0;
            for (int x = 0; x < image.width(); ++x)
                for (const int apart : {2, 10}) {
                    const int around = std::min(qGreen(image.pixel(x, y - apart)), qGreen(image.pixel(x, y + apart)));
                    darker += static_cast<int>(around - qGreen(image.pixel(x, y)) > 3 + apart);
                }
            BOOST_TEST(darker < image.width() * 2 / 3, effects.name << ", row " << y);
        }
    }
}

BOOST_AUTO_TEST_CASE(water_is_drawn_once_where_its_quads_meet)
{
    create(recipeOf("flat", 1, {"surface=water", "soil=water"}));
    scene.background.reset();
    scene.distance = 4096;
    scene.camera = {.position = {0, 600, 0}, .pitch = -45, .fieldOfView = 50};
    const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
    OffscreenView view(device->rhi(), {320, 240});
    Streamer streamer = stream();
    view.load(streamer, scene);
    // The picture moves by one row in all, so each level edge passes over the middles of some pixels.
    constexpr int steps = 60;
    int lighter = 0;
    for (int step = 0; step < steps; ++step) {
        scene.camera.pitch -= scene.camera.fieldOfView / 240 / steps;
        const QImage image = view.capture(scene).first;
        for (int y = 1; y + 1 < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x) {
                const int around = std::max(qBlue(image.pixel(x, y - 1)), qBlue(image.pixel(x, y + 1)));
                lighter += static_cast<int>(qBlue(image.pixel(x, y)) - around > 12);
            }
    }
    BOOST_TEST(lighter < steps);
}

BOOST_AUTO_TEST_CASE(a_screenshot_in_parts_is_the_same_picture_with_more_detail)
{
    const Recipe recipe = recipeOf("terrain", 7);
    create(recipe);
    scene.camera = Camera::above(valueOrThrow(start(recipe)->spawn()));
    scene.background.reset();
    scene.distance = 300;
    for (const GraphicsApi api : bothApis) {
        const auto device = valueOrThrow(Device::create(api));
        const auto take = [&](int samples) {
            Streamer streamer = stream();
            return Screenshot::take(device->rhi(), streamer, scene, {{701, 61}, samples}).image;
        };
        const QImage whole = take(3);
        const QImage inParts = take(4);
        BOOST_TEST((inParts.size() == QSize(701, 61)));
        BOOST_TEST(fractionDiffering(whole, inParts) < 0.5 * fractionDiffering(whole, take(1)));
    }
    BOOST_CHECK_THROW((ScreenshotSize{{20'000, 20'000}}.check()), std::exception);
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
