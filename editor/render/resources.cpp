#include "render/resources.hpp"

#include "base/result.hpp"
#include "render/noise_image.hpp"

#include <ranges>

namespace terrane {
namespace {

constexpr auto quadIndices = []() noexcept {
    constexpr std::array corners{0, 1, 2, 2, 1, 3};
    std::array<std::uint16_t, corners.size() * quadsPerInstance> indices{};
    for (std::size_t at = 0; at < indices.size(); ++at)
        indices[at] = static_cast<std::uint16_t>(at / corners.size() * 4 + corners[at % corners.size()]);
    return indices;
}();

void overwrite(QRhiBuffer& buffer, std::size_t size, const auto& fill)
{
    if (size == 0)
        return;
    if (size > buffer.size()) {
        buffer.setSize(static_cast<quint32>(std::bit_ceil(size)));
        requireCreated(buffer.create());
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
      blocky_(rhi.newSampler(QRhiSampler::Nearest, QRhiSampler::Nearest, QRhiSampler::Linear, QRhiSampler::ClampToEdge,
                             QRhiSampler::ClampToEdge)),
      exact_(rhi.newSampler(QRhiSampler::Nearest, QRhiSampler::Nearest, QRhiSampler::None, QRhiSampler::ClampToEdge,
                            QRhiSampler::ClampToEdge)),
      smooth_(rhi.newSampler(QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::ClampToEdge,
                             QRhiSampler::ClampToEdge)),
      stage_(rhi)
{
    comparing_->setTextureCompareOp(QRhiSampler::LessOrEqual);
    requireCreated(frame_->create() && items_->create() && indices_->create() && noise_->create() &&
                   tiling_->create() && comparing_->create() && blocky_->create() && exact_->create() &&
                   smooth_->create());
    for (const auto& [index, map] : shadowMaps_ | std::views::enumerate) {
        QRhiTextureRenderTargetDescription attachments;
        if (index < Shadows::sunMapCount) {
            map.texture.reset(rhi.newTexture(QRhiTexture::D16, {1, 1}, 1, QRhiTexture::RenderTarget));
            attachments.setDepthTexture(map.texture.get());
        } else {
            map.texture.reset(
                rhi.newTexture(QRhiTexture::R32F, {1, 1}, 1,
                               QRhiTexture::RenderTarget | QRhiTexture::MipMapped | QRhiTexture::UsedWithGenerateMips));
            map.depth.reset(rhi.newRenderBuffer(QRhiRenderBuffer::DepthStencil, {1, 1}));
            attachments = {map.texture.get(), map.depth.get()};
        }
        requireCreated(map.texture->create() && (!map.depth || map.depth->create()));
        map.target.reset(rhi.newTextureRenderTarget(attachments));
        map.pass.reset(map.target->newCompatibleRenderPassDescriptor());
        map.target->setRenderPassDescriptor(map.pass.get());
        requireCreated(map.target->create());
    }
    atlases_[nullptr] = bind(rhi, nullptr);
}

Resources::BoundAtlas Resources::bind(QRhi& rhi, const std::shared_ptr<const Atlas>& atlas) const
{
    using Binding = QRhiShaderResourceBinding;
    constexpr auto bothStages = Binding::VertexStage | Binding::FragmentStage;
    BoundAtlas bound{atlas, std::make_unique<AtlasTextures>(rhi), {}};
    std::vector all{Binding::uniformBuffer(0, bothStages, frame_.get()),
                    Binding::uniformBufferWithDynamicOffset(1, bothStages, items_.get(), sizeof(ItemUniforms)),
                    Binding::sampledTexture(2, Binding::VertexStage, bound.textures->table(), exact_.get()),
                    Binding::sampledTexture(3, Binding::FragmentStage, bound.textures->pages(), blocky_.get())};
    const auto make = [&](Stage stage) {
        std::unique_ptr<QRhiShaderResourceBindings>& bindings = bound.bindings[std::to_underlying(stage)];
        bindings.reset(rhi.newShaderResourceBindings());
        bindings->setBindings(all.begin(), all.end());
        requireCreated(bindings->create());
    };
    const auto add = [&](QRhiTexture* texture, QRhiSampler* sampler) {
        all.push_back(Binding::sampledTexture(static_cast<int>(all.size()), Binding::FragmentStage, texture, sampler));
    };
    make(Stage::Maps);
    add(noise_.get(), tiling_.get());
    for (const ShadowMap& map : shadowMaps_)
        add(map.texture.get(), map.depth ? smooth_.get() : comparing_.get());
    // The land's pass reads nothing here, but all passes into the picture share their pipelines.
    for (const auto& [stage, texture] :
         {std::pair(Stage::Land, noise_.get()), {Stage::Water, stage_.land()}, {Stage::Present, stage_.picture()}}) {
        add(texture, exact_.get());
        make(stage);
        all.pop_back();
    }
    return bound;
}

void Resources::finishShadowMap(QRhiCommandBuffer& commands, std::size_t map) const
{
    if (!shadowMaps_[map].depth)
        return;
    QRhiResourceUpdateBatch* batch = commands.rhi()->nextResourceUpdateBatch();
    batch->generateMips(shadowMaps_[map].texture.get());
    commands.resourceUpdate(batch);
}

void Resources::prepare(QRhiCommandBuffer& commands, int shadowTexels, std::span<const DrawItem> items)
{
    std::erase_if(atlases_, [](const auto& entry) { return entry.first != nullptr && entry.second.atlas.expired(); });
    const Atlas* last = nullptr;
    for (const DrawItem& item : items)
        if (const std::shared_ptr<const Atlas>& atlas = item.mesh->atlas;
            atlas && std::exchange(last, atlas.get()) != atlas.get()) {
            if (!atlases_.contains(last))
                atlases_.emplace(last, bind(*commands.rhi(), atlas));
            atlases_[last].textures->update(*atlas, commands);
        }
    if (!std::exchange(isFilled_, true)) {
        QRhiResourceUpdateBatch* uploads = commands.rhi()->nextResourceUpdateBatch();
        uploads->uploadTexture(noise_.get(), noiseImage());
        uploads->generateMips(noise_.get());
        uploads->uploadStaticBuffer(indices_.get(), quadIndices.data());
        commands.resourceUpdate(uploads);
    }
    for (const auto& [texture, depth, pass, target] : shadowMaps_) {
        const int texels = depth && shadowTexels > 0 ? Shadows::heightMapTexels : std::max(shadowTexels, 1);
        if (texels == texture->pixelSize().width())
            continue;
        texture->setPixelSize({texels, texels});
        if (depth)
            depth->setPixelSize({texels, texels});
        requireCreated(texture->create() && (!depth || depth->create()) && target->create());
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
