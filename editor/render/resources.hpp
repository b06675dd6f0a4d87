#pragma once

#include "render/atlas_textures.hpp"
#include "render/uniforms.hpp"

namespace terrane {

/// Owns what the shaders read, apart from quads. Failures throw Exception.
class Resources {
public:
    explicit Resources(QRhi& rhi);

    /// Call it outside a pass, before each frame. Changing the size discards the shadow maps' contents.
    void prepare(QRhiCommandBuffer& commands, int shadowTexels, std::span<const DrawItem> items);
    void write(const FrameUniforms& frame, std::span<const DrawItem> items, glm::dvec3 eye,
               std::span<const MarkInstance> marks);

    QRhiRenderTarget& shadowTarget(std::size_t map) const { return *shadowMaps_[map].target; }
    /// Takes the atlas of one of the frame's items, or null for a draw that needs none.
    QRhiShaderResourceBindings& bindingsFor(const QRhiRenderTarget& target, const Atlas* atlas) const;
    QRhiCommandBuffer::DynamicOffset offsetOf(std::uint32_t item) const { return {1, item * itemStride_}; }
    QRhiBuffer* marks() const { return marks_.get(); }
    /// Returns 16-bit indices for two triangles for each quad of an instance.
    QRhiBuffer* indices() const { return indices_.get(); }

private:
    struct ShadowMap {
        std::unique_ptr<QRhiTexture> texture;
        std::unique_ptr<QRhiTextureRenderTarget> target;
    };

    /// While packs change, meshes with the old atlas are drawn beside those with the new one.
    struct BoundAtlas {
        std::weak_ptr<const Atlas> atlas;
        std::unique_ptr<AtlasTextures> textures;
        /// Shadow passes get their own bindings, since a pass cannot read the texture that it draws into.
        std::unique_ptr<QRhiShaderResourceBindings> bindings, casterBindings;
    };

    BoundAtlas bind(QRhi& rhi, const std::shared_ptr<const Atlas>& atlas) const;

    quint32 itemStride_;
    std::unique_ptr<QRhiBuffer> frame_, items_, marks_, indices_;
    std::unique_ptr<QRhiTexture> noise_;
    std::unique_ptr<QRhiSampler> tiling_, comparing_, blocky_, exact_;
    std::unique_ptr<QRhiRenderPassDescriptor> shadowPass_;
    std::array<ShadowMap, Shadows::mapCount> shadowMaps_;
    /// The null atlas has no textures, and is always there.
    std::map<const Atlas*, BoundAtlas> atlases_;
    bool isFilled_ = false;
};

} // namespace terrane
