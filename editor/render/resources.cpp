#include "render/resources.hpp"

#include "base/result.hpp"
#include "render/noise_image.hpp"

namespace terrane {
namespace {

constexpr auto quadIndices = []() noexcept {
    constexpr std::array corners{0, 1, 2, 2, 1, 3};
    std::array<std::uint16_t, corners.size() * quadsPerInstance> indices{};
    for (std::size_t at = 0; at < indices.size(); ++at)
        indices[at] = static_cast<std::uint16_t>(at / corners.size() * 4 + corners[at % corners.size()]);
    return indices;
}();

void require(bool created)
{
    if (!created)
        throwError(ErrorCode::TooLarge, "the graphics driver is out of memory");
}

void overwrite(QRhiBuffer& buffer, std::size_t size, const auto& fill)
{
    if (size == 0)
        return;
    if (size > buffer.size()) {
        buffer.setSize(static_cast<quint32>(std::bit_ceil(size)));
        require(buffer.create());
    }
    fill(buffer.beginFullDynamicBufferUpdateForCurrentFrame());
    buffer.endFullDynamicBufferUpdateForCurrentFrame();
}

} // namespace

Resources::Resources(QRhi& rhi)
    : itemStride_(static_cast<quint32>(rhi.ubufAligned(sizeof(ItemUniforms)))),
      frame_(rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, sizeof(FrameUniforms))),
      items_(rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, 1024 * itemStride_)),
      marks_(rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::VertexBuffer, 0)),
      indices_(rhi.newBuffer(QRhiBuffer::Immutable, QRhiBuffer::IndexBuffer, sizeof(quadIndices))),
      noise_(rhi.newTexture(QRhiTexture::RGBA8, noiseImage().size(), 1,
                            QRhiTexture::MipMapped | QRhiTexture::UsedWithGenerateMips)),

      tiling_(rhi.newSampler(QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::Repeat,
                             QRhiSampler::Repeat)),
      comparing_(rhi.newSampler(QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::None, QRhiSampler::ClampToEdge,
                                QRhiSampler::ClampToEdge)),
      bindings_(rhi.newShaderResourceBindings()),
      casterBindings_(rhi.newShaderResourceBindings())
{
    comparing_->setTextureCompareOp(QRhiSampler::LessOrEqual);
    require(frame_->create() && items_->create() && indices_->create() && noise_->create() && tiling_->create() &&
            comparing_->create());

    using Binding = QRhiShaderResourceBinding;
    constexpr auto bothStages = Binding::VertexStage | Binding::FragmentStage;
    const Binding frame = Binding::uniformBuffer(0, bothStages, frame_.get());
    const Binding item = Binding::uniformBufferWithDynamicOffset(1, bothStages, items_.get(), sizeof(ItemUniforms));
    casterBindings_->setBindings({frame, item});
    std::vector all{frame, item, Binding::sampledTexture(2, Binding::FragmentStage, noise_.get(), tiling_.get())};
    for (auto& [texture, target] : shadowMaps_) {
        texture.reset(rhi.newTexture(QRhiTexture::D16, {1, 1}, 1, QRhiTexture::RenderTarget));
        require(texture->create());
        QRhiTextureRenderTargetDescription depthOnly;
        depthOnly.setDepthTexture(texture.get());
        target.reset(rhi.newTextureRenderTarget(depthOnly));
        if (!shadowPass_)
            shadowPass_.reset(target->newCompatibleRenderPassDescriptor());
        target->setRenderPassDescriptor(shadowPass_.get());
        require(target->create());
        all.push_back(Binding::sampledTexture(static_cast<int>(all.size()), Binding::FragmentStage, texture.get(),
                                              comparing_.get()));
    }
    bindings_->setBindings(all.begin(), all.end());
    require(casterBindings_->create() && bindings_->create());
}

void Resources::prepare(QRhiCommandBuffer& commands, int shadowTexels)
{
    if (!std::exchange(isFilled_, true)) {
        QRhiResourceUpdateBatch* uploads = commands.rhi()->nextResourceUpdateBatch();
        uploads->uploadTexture(noise_.get(), noiseImage());
        uploads->generateMips(noise_.get());
        uploads->uploadStaticBuffer(indices_.get(), quadIndices.data());
        commands.resourceUpdate(uploads);
    }
    const QSize size = QSize(1, 1) * std::max(shadowTexels, 1);
    for (const auto& [texture, target] : shadowMaps_)
        if (size != texture->pixelSize()) {
            texture->setPixelSize(size);
            require(texture->create() && target->create());
        }
}

void Resources::write(const FrameUniforms& frame, std::span<const DrawItem> items, glm::dvec3 eye,
                      std::span<const MarkInstance> marks)
{
    overwrite(*frame_, sizeof(frame), [&](char* bytes) { std::memcpy(bytes, &frame, sizeof(frame)); });
    overwrite(*marks_, marks.size_bytes(), [&](char* bytes) { std::memcpy(bytes, marks.data(), marks.size_bytes()); });
    overwrite(*items_, items.size() * itemStride_, [&](char* bytes) {
        for (const DrawItem& item : items) {
            const ItemUniforms uniforms = ItemUniforms::of(item, eye);
            std::memcpy(bytes, &uniforms, sizeof(uniforms));
            bytes += itemStride_;
        }
    });
}

} // namespace terrane
