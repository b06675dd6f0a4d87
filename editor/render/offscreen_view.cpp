#include "render/offscreen_view.hpp"

namespace terrane {

OffscreenView::OffscreenView(QRhi& rhi, QSize size)
    : rhi_(rhi),
      colour_(
          rhi.newTexture(QRhiTexture::RGBA8, size, 1, QRhiTexture::RenderTarget | QRhiTexture::UsedAsTransferSource)),
      renderer_(rhi)
{
    const int limit = rhi.resourceLimit(QRhi::TextureSizeMax);
    if (size.width() > limit || size.height() > limit)
        throwError(ErrorCode::TooLarge, "this graphics driver draws at most {0}x{0} pixels", limit);
    depth_.reset(rhi.newRenderBuffer(QRhiRenderBuffer::DepthStencil, size));
    if (!colour_->create() || !depth_->create())
        throwError(ErrorCode::TooLarge, "the graphics driver has no room for {}x{} pixels", size.width(),
                   size.height());
    target_.reset(rhi_.newTextureRenderTarget({colour_.get(), depth_.get()}));
    pass_.reset(target_->newCompatibleRenderPassDescriptor());
    target_->setRenderPassDescriptor(pass_.get());
    if (!target_->create())
        throwError(ErrorCode::Unsupported, "the graphics driver cannot draw into an image");
}

void OffscreenView::inFrame(const std::function<void(QRhiCommandBuffer&)>& record)
{
    QRhiCommandBuffer* commands = nullptr;
    if (rhi_.beginOffscreenFrame(&commands) != QRhi::FrameOpSuccess)
        throwError(ErrorCode::Io, "the graphics device was lost");
    const Result<> recorded = attempt([&] { record(*commands); });
    if (rhi_.endOffscreenFrame() != QRhi::FrameOpSuccess)
        throwError(ErrorCode::Io, "the graphics device was lost");
    valueOrThrow(recorded);
}

void OffscreenView::load(Streamer& streamer, const Scene& scene, const Renderer::Observer& observer,
                         const JobControl& job)
{
    Renderer::request(streamer, scene, colour_->pixelSize().height());
    while (streamer.waitForUpdates()) {
        inFrame([&](QRhiCommandBuffer& commands) { renderer_.receive(commands, streamer, scene, observer); });
        if (const StreamStatus status = job.progress ? streamer.status() : StreamStatus(); status.waiting > 0)
            job.report(1 - static_cast<double>(status.waiting) / static_cast<double>(status.columns + status.regions));
    }
    if (const auto problem = streamer.status().problem)
        throw Exception(*problem);
}

OffscreenView::Frame OffscreenView::advance(Streamer& streamer, const Scene& scene, const Renderer::Observer& observer)
{
    Frame frame{};
    inFrame([&](QRhiCommandBuffer& commands) {
        const auto start = Clock::now();
        Renderer::request(streamer, scene, colour_->pixelSize().height());
        renderer_.receive(commands, streamer, scene, observer);
        frame.statistics = renderer_.draw(commands, *target_, scene, start);
        frame.cpuTime = Clock::now() - start;
    });
    return frame;
}

std::pair<QImage, FrameStatistics> OffscreenView::capture(const Scene& scene)
{
    FrameStatistics statistics;
    QRhiReadbackResult pixels;
    inFrame([&](QRhiCommandBuffer& commands) {
        statistics = renderer_.draw(commands, *target_, scene, std::nullopt);
        QRhiResourceUpdateBatch* batch = rhi_.nextResourceUpdateBatch();
        batch->readBackTexture({colour_.get()}, &pixels);
        commands.resourceUpdate(batch);
    });
    const QImage image = QImage(reinterpret_cast<const uchar*>(pixels.data.constData()), pixels.pixelSize.width(),
                                pixels.pixelSize.height(), QImage::Format_RGBX8888)
                             .convertToFormat(QImage::Format_RGB32);
    return {rhi_.isYUpInFramebuffer() ? image.flipped() : image, statistics};
}

} // namespace terrane
