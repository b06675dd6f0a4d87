#include "render/scene_target.hpp"

#include "render/atlas_textures.hpp"
#include "render/device.hpp"

namespace terrane {

SceneTarget::SceneTarget(QRhi& rhi)
    : rhi_(rhi),
      land_(rhi.newTexture(QRhiTexture::RGBA16F, {1, 1}, 1, QRhiTexture::RenderTarget)),
      picture_(rhi.newTexture(QRhiTexture::RGBA16F, {1, 1}, 1, QRhiTexture::RenderTarget))
{
    requireCreated(land_->create() && picture_->create());
}

void SceneTarget::prepare(QRhiCommandBuffer& commands, QSize size, int samples)
{
    samples = rhi_.isFeatureSupported(QRhi::MultisampleTexture) ? sampleCountFor(rhi_, samples) : 1;
    if (size == picture_->pixelSize() && samples == samples_)
        return;
    samples_ = 0;
    land_->setPixelSize(size);
    picture_->setPixelSize(size);
    const auto depthFormat = rhi_.isTextureFormatSupported(QRhiTexture::D32F) ? QRhiTexture::D32F : QRhiTexture::D24;
    depth_.reset(rhi_.newTexture(depthFormat, size, samples, QRhiTexture::RenderTarget));
    multisampled_.reset(samples > 1 ? rhi_.newTexture(QRhiTexture::RGBA16F, size, samples, QRhiTexture::RenderTarget)
                                    : nullptr);
    requireCreated(land_->create() && picture_->create() && depth_->create() &&
                   (!multisampled_ || multisampled_->create()));

    std::vector<std::unique_ptr<QRhiRenderPassDescriptor>> passes;
    const auto make = [&](std::unique_ptr<QRhiTextureRenderTarget>& target, QRhiTexture* resolved,
                          QRhiTextureRenderTarget::Flags flags) {
        QRhiColorAttachment colour(multisampled_ ? multisampled_.get() : resolved);
        colour.setResolveTexture(multisampled_ ? resolved : nullptr);
        target.reset(rhi_.newTextureRenderTarget({colour, depth_.get()}, flags));
        target->setRenderPassDescriptor(passes.emplace_back(target->newCompatibleRenderPassDescriptor()).get());
        requireCreated(target->create());
    };
    // Qt keeps the samples after resolving them only if it also keeps them before. The sky covers the last frame.
    const auto keepsSamples =
        multisampled_ ? QRhiTextureRenderTarget::PreserveColorContents : QRhiTextureRenderTarget::Flags();
    make(landTarget_, land_.get(), keepsSamples);
    make(laterTarget_, picture_.get(), keepsSamples | QRhiTextureRenderTarget::PreserveDepthStencilContents);
    make(freshTarget_, picture_.get(), {});
    // On Vulkan, Qt leaves out a barrier if a pass keeps the colours of an image that was not last drawn into.
    if (multisampled_) {
        clearingTarget_.reset(rhi_.newTextureRenderTarget({multisampled_.get()}));
        clearingTarget_->setRenderPassDescriptor(
            passes.emplace_back(clearingTarget_->newCompatibleRenderPassDescriptor()).get());
        requireCreated(clearingTarget_->create());
        commands.beginPass(clearingTarget_.get(), Qt::black, {1, 0});
        commands.endPass();
    }
    passes_ = std::move(passes);
    samples_ = samples;
}

} // namespace terrane
