#include "render/screenshot.hpp"

#include "render/offscreen_view.hpp"

namespace terrane {

void ScreenshotSize::check() const
{
    if (std::int64_t{pixels.width()} * pixels.height() > maxPixels)
        throwError(ErrorCode::TooLarge, "{}x{} is more than the limit of {} million pixels", pixels.width(),
                   pixels.height(), maxPixels / 1'000'000);
}

Screenshot Screenshot::take(QRhi& rhi, Streamer& streamer, Scene scene, ScreenshotSize size, const JobControl& job)
{
    constexpr int maxPartSide = 2560;
    size.check();
    const glm::ivec2 pixels(size.pixels.width(), size.pixels.height());
    const glm::ivec2 parts = (pixels * size.samples + maxPartSide - 1) / maxPartSide;
    const glm::ivec2 partPixels = (pixels + parts - 1) / parts;
    OffscreenView view(rhi, QSize(partPixels.x, partPixels.y) * size.samples);
    scene.framing = {pixels * size.samples};
    if (pixels.y * size.samples > maxPartSide / 2)
        scene.effects.shadowTexels *= 2;

    const auto start = Clock::now();
    view.load(streamer, scene, {}, job.stage(0, 2));
    Screenshot shot{.image = {}, .statistics = {}, .loadTime = Clock::now() - start};
    // Each part mirrors the land of this first view, so that no seam shows in the water.
    std::tie(shot.image, shot.statistics) = view.capture(scene);
    if (parts == glm::ivec2(1)) {
        shot.image = shot.image.scaled(size.pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        return shot;
    }
    shot.image = QImage(size.pixels, QImage::Format_RGB32);
    if (shot.image.isNull())
        throw std::bad_alloc();
    for (int part = 0; part < parts.x * parts.y; ++part) {
        job.stage(1, 2).report(1.0 * part / (parts.x * parts.y));
        const glm::ivec2 corner = glm::ivec2(part % parts.x, part / parts.x) * partPixels;
        scene.framing = {pixels * size.samples, corner * size.samples};
        const QImage drawn = view.capture(scene).first.scaled(partPixels.x, partPixels.y, Qt::IgnoreAspectRatio,
                                                              Qt::SmoothTransformation);
        const glm::ivec2 kept = glm::min(partPixels, pixels - corner);
        for (int y = 0; y < kept.y && kept.x > 0; ++y)
            std::memcpy(shot.image.scanLine(corner.y + y) + sizeof(QRgb) * corner.x, drawn.constScanLine(y),
                        sizeof(QRgb) * kept.x);
    }
    return shot;
}

} // namespace terrane
