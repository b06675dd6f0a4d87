#pragma once

#include "voxel/models/atlas.hpp"

#include <glm/vec4.hpp>
#include <rhi/qrhi.h>

namespace terrane {

/// Throws if a driver has refused to create something.
void requireCreated(bool created);

/// The driver's copy of an atlas, laid out as atlas.glsl reads it. Failures throw Exception.
class AtlasTextures {
public:
    explicit AtlasTextures(QRhi& rhi);

    /// Uploads what the atlas has gained. Call it outside a pass, and always with the same atlas.
    void update(const Atlas& atlas, QRhiCommandBuffer& commands);

    QRhiTexture* pages() const { return pages_.get(); }
    /// Holds a texel for each material, and then two for each loose face.
    QRhiTexture* table() const { return table_.get(); }

private:
    void uploadRows(QRhiResourceUpdateBatch& batch, std::size_t firstTexel, std::size_t endTexel);

    std::unique_ptr<QRhiTexture> pages_, table_;
    std::vector<glm::uvec4> texels_;
    Atlas::Counts uploaded_;
};

} // namespace terrane
