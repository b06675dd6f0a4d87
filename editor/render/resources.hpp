#pragma once

#include "render/atlas_textures.hpp"
#include "render/scene_target.hpp"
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
    /// Call it after a pass into that target.
    void finishShadowMap(QRhiCommandBuffer& commands, std::size_t map) const;
    SceneTarget& stage() { return stage_; }

    /// A pass cannot read a texture that it draws into, so each stage of a frame has its own bindings.
    enum class Stage : std::uint8_t { Maps, Land, Water, Present };
    /// Takes the atlas of one of the frame's items, or null for a draw that needs none.
    QRhiShaderResourceBindings& bindingsFor(Stage stage, const Atlas* atlas) const
    {
        return *atlases_.at(atlas).bindings[std::to_underlying(stage)];
    }
    QRhiCommandBuffer::DynamicOffset offsetOf(std::uint32_t item) const { return {1, item * itemStride_}; }
    QRhiBuffer* marks() const { return marks_.get(); }
    /// Returns 16-bit indices for two triangles for each quad of an instance.
    QRhiBuffer* indices() const { return indices_.get(); }

private:
    struct ShadowMap {
        std::unique_ptr<QRhiTexture> texture;
        /// Only a height map has this, since its texture holds heights.
        std::unique_ptr<QRhiRenderBuffer> depth;
        std::unique_ptr<QRhiRenderPassDescriptor> pass;
        std::unique_ptr<QRhiTextureRenderTarget> target;
    };

    /// While packs change, meshes with the old atlas are drawn beside those with the new one.
    struct BoundAtlas {
        std::weak_ptr<const Atlas> atlas;
        std::unique_ptr<AtlasTextures> textures;
        std::array<std::unique_ptr<QRhiShaderResourceBindings>, 4> bindings;
    };

    BoundAtlas bind(QRhi& rhi, const std::shared_ptr<const Atlas>& atlas) const;

    quint32 itemStride_;
    std::unique_ptr<QRhiBuffer> frame_, items_, marks_, indices_;
    std::unique_ptr<QRhiTexture> noise_;
    std::unique_ptr<QRhiSampler> tiling_, comparing_, blocky_, exact_, smooth_;
    SceneTarget stage_;
    std::array<ShadowMap, Shadows::mapCount> shadowMaps_;
    /// The null atlas has no textures, and is always there.
    std::map<const Atlas*, BoundAtlas> atlases_;
    bool isFilled_ = false;
};

} // namespace terrane
