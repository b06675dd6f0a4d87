#pragma once

#include "render/renderer.hpp"

#include <QImage>

namespace terrane {

struct ScreenshotSize {
    static constexpr int maxSide = 32'768, maxSamples = 8;
    static constexpr std::int64_t maxPixels = std::int64_t{16'384} * 16'384;

    QSize pixels;
    /// Each pixel is the mean of this many along each side.
    int samples = 1;

    /// Throws if the picture is too large.
    void check() const;
};

struct Screenshot {
    QImage image;
    /// These describe the whole view.
    FrameStatistics statistics;
    Clock::duration loadTime;

    /// Loads the scene in the detail that its size calls for, and draws it in parts if it is large. Throws on failure.
    static Screenshot take(QRhi& rhi, Streamer& streamer, Scene scene, ScreenshotSize size, const JobControl& job = {});
};

} // namespace terrane
