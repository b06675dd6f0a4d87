#pragma once

#include "edit/fill.hpp"
#include "render/offscreen_view.hpp"
#include "support/checks.hpp"
#include "support/pictures.hpp"

namespace terrane::testing {

inline constexpr Colour magenta = 0xff00ff;
inline constexpr QRectF centre(0.48, 0.48, 0.04, 0.04);

/// Renders a world off screen. With one sample for each pixel, a crack shows as pure background.
struct RenderFixture : Scratch {
    WithDisplay display;
    std::unique_ptr<World> world;
    Scene scene{.camera = {.position = {0.5, 80, 0.5}, .pitch = -90},
                .distance = 96,
                .background = magenta,
                .effects = {"plain", referenceCellPixels, voxelDistance, 0, 1, false}};
    FrameStatistics statistics;

    void create(const Recipe& recipe) { world = std::make_unique<World>(valueOrThrow(World::create(folder, recipe))); }
    void fill(const Box& box, std::string_view state) const { valueOrThrow(fillBox(*world, box, block(state))); }

    Streamer stream() const
    {
        const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Live));
        return {start(valueOrThrow(reader->state()).recipe), reader, Executor(2)};
    }

    QImage renderImage(GraphicsApi api)
    {
        const auto device = valueOrThrow(Device::create(api));
        OffscreenView view(device->rhi(), {320, 240});
        Streamer streamer = stream();
        view.load(streamer, scene);
        QImage image;
        std::tie(image, statistics) = view.capture(scene);
        return image;
    }
};

} // namespace terrane::testing
