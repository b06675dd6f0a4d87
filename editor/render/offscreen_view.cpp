#include "render/offscreen_view.hpp"

namespace terrane {

OffscreenView::OffscreenView(QRhi& rhi, QSize size)
    : rhi_(rhi),
      colour_(
          rhi.newTexture(QRhiTexture::RGBA8, size, 1, QRhiTexture::RenderTarget | QRhiTexture::UsedAsTransferSource)),
      depth_(rhi.newRenderBuffer(QRhiRenderBuffer::DepthStencil, size))
{
    const int limit = rhi.resourceLimit(QRhi::TextureSizeMax);
    if (size.width() > limit || size.height() > limit)
        abortWith("this graphics driver draws at most {0}x{0} pixels", limit);
    if (!colour_->create() || !depth_->create())
        abortWith("the graphics driver has no room for {}x{} pixels", size.width(), size.height());
    target_.reset(rhi.newTextureRenderTarget({{colour_.get()}, depth_.get()}));
    pass_.reset(target_->newCompatibleRenderPassDescriptor());
    target_->setRenderPassDescriptor(pass_.get());
    if (!target_->create())
        abortWith("the graphics driver cannot draw into an image");
    renderer_ = std::make_unique<Renderer>(rhi, *target_);
}

void OffscreenView::inFrame(const std::function<void(QRhiCommandBuffer&)>& record)
{
    QRhiCommandBuffer* commands = nullptr;
    if (rhi_.beginOffscreenFrame(&commands) != QRhi::FrameOpSuccess)
        abortWith("the graphics device was lost");
    const Result<> recorded = attempt([&] { record(*commands); });
    if (rhi_.endOffscreenFrame() != QRhi::FrameOpSuccess)
        abortWith("the graphics device was lost");
    orAbort(recorded);
}

void OffscreenView::load(Streamer& streamer, const Scene& scene, const Renderer::Observer& observer)
{
    streamer.setFocus(scene.focus(colour_->pixelSize().height()));
    while (streamer.waitForUpdates())
        inFrame([&](QRhiCommandBuffer& commands) { renderer_->receive(commands, streamer, observer); });
    if (const auto problem = streamer.status().problem)
        throw Abort(problem->message);
}

OffscreenView::Frame OffscreenView::advance(Streamer& streamer, const Scene& scene, const Renderer::Observer& observer)
{
    Frame frame{};
    inFrame([&](QRhiCommandBuffer& commands) {
        const auto start = Clock::now();
        streamer.setFocus(scene.focus(colour_->pixelSize().height()));
        renderer_->receive(commands, streamer, observer);
        frame.statistics = renderer_->draw(commands, *target_, scene);
        frame.ownTime = Clock::now() - start;
    });
    return frame;
}

std::pair<QImage, FrameStatistics> OffscreenView::capture(const Scene& scene)
{
    FrameStatistics statistics;
    QRhiReadbackResult pixels;
    inFrame([&](QRhiCommandBuffer& commands) {
        statistics = renderer_->draw(commands, *target_, scene);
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
