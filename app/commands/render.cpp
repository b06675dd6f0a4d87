#include "commands/command.hpp"
#include "commands/view_options.hpp"
#include "model/picture_file.hpp"
#include "render/screenshot.hpp"

namespace terrane {
namespace {

glm::dvec3 parsePosition(const std::string& text)
{
    const std::vector<double> numbers = parseNumbers("--camera", "x,y,z", text);
    const glm::dvec3 position(numbers[0], numbers[1], numbers[2]);
    if (Camera::clampToWorld(position) != position)
        throwError(ErrorCode::Invalid,
                   "the camera {} is outside the world, where x and z reach {} m, and a camera's y {:.0f} m", text,
                   worldReach, Camera::maxAltitude);
    return position;
}

void aim(Camera& camera, const std::string& text)
{
    const std::vector<double> angles = parseNumbers("--look", "YAW,PITCH", text);
    if (std::abs(angles[1]) > 90)
        throwError(ErrorCode::Malformed, "--look takes a pitch from -90 to 90, not {}", angles[1]);
    camera.yaw = angles[0];
    camera.pitch = angles[1];
}

} // namespace

Runner defineRender(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto output = arguments.required("-o,--output", "F.png", "The picture to write");
    const auto position = arguments.optional("--camera", "x,y,z", "Instead of above the spawn");
    const auto look = arguments.optional("--look", "YAW,PITCH",
                                         "In degrees: yaw 0 is north and 90 east; a negative pitch looks down");
    const auto fieldOfView = arguments.withDefault("--fov", "DEG", "70", "From the bottom of the picture to its top");
    const auto background = arguments.optional("--background", "#rrggbb", "Replaces the sky, and turns fog off");
    const auto samples =
        arguments.withDefault("--samples", "N", "1", "Draws N x N pixels for each one, with far detail to match");
    const ViewOptions options(arguments);
    return [=](Context& context) {
        Scene scene = options.scene(highEffects);
        scene.background =
            background->transform([](const std::string& text) { return parseColour("--background", text); });
        const ScreenshotSize size{options.size(), parseInteger("--samples", *samples, 1, ScreenshotSize::maxSamples)};
        size.check();
        scene.models = options.packs().open(context).models;
        const ReadWorld world = context.read(*folder);
        scene.camera = *position ? Camera{.position = parsePosition(**position)}
                                 : Camera::above(valueOrThrow(world.generator->spawn(world.landmarks.spawn)));
        scene.camera.fieldOfView = parseNumberWithin("--fov", *fieldOfView, 1, 170);
        if (*look)
            aim(scene.camera, **look);

        world.guard().require(*output, WriteGuard::Output::Picture); // A missing display must not hide this error.
        Display display(options.api());
        PictureFile file(*output, world.guard());

        Streamer streamer(world.generator, world.reader, context.executor);
        streamer.setCache(context.tryOpenCache(world));
        const auto [image, statistics, loadTime] = Screenshot::take(display.device().rhi(), streamer, scene, size,
                                                                    {context.executor, Context::progress("Drawing")});
        const double seconds = std::chrono::duration<double>(loadTime).count();
        file.write(image);
        PackOptions::warnOfProblems(*scene.models, context);
        const StreamStatus status = streamer.status();
        streamer.setCache(nullptr); // The cache may warn as it closes.
        context.report({{"quads_drawn", statistics.quads},
                        {"quads_in_view", statistics.quadsInView},
                        {"draw_calls", statistics.draws},
                        {"shadow_draw_calls", statistics.shadowDraws},
                        {"load_seconds", seconds},
                        {"lod",
                         {{"regions", status.regions},
                          {"generated", status.farCounts.generated},
                          {"cache_hits", status.farCounts.cacheHits}}}},
                       std::format("Wrote {}: {} quads in {} draws, loaded in {:.2f} s", *output, statistics.quads,
                                   statistics.draws, seconds));
    };
}

} // namespace terrane
