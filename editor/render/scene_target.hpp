#pragma once

#include <rhi/qrhi.h>

namespace terrane {

/// The images that a scene is drawn into before it goes to the screen, so that water can mirror the land. They hold
/// colours as the screen does, and each pixel's depth as its alpha. Failures throw Exception.
class SceneTarget {
public:
    explicit SceneTarget(QRhi& rhi);

    /// Changing the size or the samples discards what the images hold.
    void prepare(QRhiCommandBuffer& commands, QSize size, int samples);
    /// A pass into this target leaves its result in `land`.
    QRhiRenderTarget& landTarget() const { return *landTarget_; }
    /// Otherwise a pass that goes on from the land's has only its depths, and must draw `land` first.
    bool keepsColours() const { return multisampled_ != nullptr; }
    /// A pass into this target leaves its result in `picture`. It either goes on from the land's, or starts afresh.
    QRhiRenderTarget& pictureTarget(bool goesOn) const { return goesOn ? *laterTarget_ : *freshTarget_; }

    QRhiTexture* land() const { return land_.get(); }
    QRhiTexture* picture() const { return picture_.get(); }

private:
    QRhi& rhi_;
    int samples_ = 0;
    std::unique_ptr<QRhiTexture> land_, picture_, multisampled_, depth_;
    std::vector<std::unique_ptr<QRhiRenderPassDescriptor>> passes_;
    std::unique_ptr<QRhiTextureRenderTarget> landTarget_, laterTarget_, freshTarget_, clearingTarget_;
};

} // namespace terrane
