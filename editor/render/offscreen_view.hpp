#pragma once

#include "base/profiler.hpp"
#include "render/renderer.hpp"

#include <QImage>

namespace terrane {

/// Runs the editor's renderer into an image. Failures throw Exception.
class OffscreenView {
public:
    struct Frame {
        FrameStatistics statistics;
        /// This thread spent this long before the driver took over.
        Clock::duration cpuTime;
    };

    OffscreenView(QRhi& rhi, QSize size);

    /// Uploads until the scene's view is complete.
    void load(Streamer& streamer, const Scene& scene, const Renderer::Observer& observer = {},
              const JobControl& job = {});
    /// Draws one frame as the editor does, with the meshes that have arrived and fit the upload budget.
    Frame advance(Streamer& streamer, const Scene& scene, const Renderer::Observer& observer = {});
    std::pair<QImage, FrameStatistics> capture(const Scene& scene);

private:
    void inFrame(const std::function<void(QRhiCommandBuffer&)>& record);

    QRhi& rhi_;
    std::unique_ptr<QRhiTexture> colour_;
    std::unique_ptr<QRhiRenderBuffer> depth_;
    std::unique_ptr<QRhiRenderPassDescriptor> pass_;
    std::unique_ptr<QRhiTextureRenderTarget> target_;
    Renderer renderer_;
};

} // namespace terrane
