#pragma once

#include "render/draw_list.hpp"
#include "render/marks.hpp"
#include "render/pipelines.hpp"
#include "stream/streamer.hpp"

namespace terrane {

struct Scene {
    Camera camera;
    double distance = defaultViewDistance;
    /// Replaces the sky, and turns fog off.
    std::optional<Colour> background;
    Marks marks{};
    /// Pixels in a logical pixel.
    double pixelRatio = 1;
    /// The most that a far cell may cover.
    double cellPixels = referenceCellPixels;

    Focus focus(int pictureHeight) const
    {
        return {camera.position, camera.forward(), distance, detailFor(cellPixels, pictureHeight, camera.fieldOfView)};
    }
};

struct FrameStatistics {
    std::size_t quads = 0, draws = 0, chunks = 0;
    PoolUsage pool;
};

/// Draws chunks through one QRhi, for the editor and the commands alike. When that QRhi is lost, make a new renderer
/// and have the streamer resend its meshes. Failures throw Abort.
class Renderer {
public:
    /// It draws into any target with this one's formats and sample count, whatever its size.
    Renderer(QRhi& rhi, QRhiRenderTarget& target);

    using Observer = std::function<void(const MeshUpdate&)>;

    /// Takes the streamer's finished meshes, within one frame's budget of bytes and time. Call it outside a pass.
    void receive(QRhiCommandBuffer& commands, Streamer& streamer, const Observer& observer = {});
    FrameStatistics draw(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Scene& scene);
    /// Frees the buffers that hold nothing.
    void trim() { pool_.trim(); }

private:
    void reserveItemUniforms(std::size_t items);
    void writeFrameUniforms(const Scene& scene, QSize size);
    void writeItemUniforms(const Scene& scene);
    /// Gives the number of instances.
    quint32 writeMarks(const Scene& scene, QSize size);

    QRhi& rhi_;
    MeshPool pool_;
    DrawList list_;
    quint32 itemStride_;
    std::unique_ptr<QRhiBuffer> frameUniforms_, itemUniforms_, marks_;
    std::unique_ptr<QRhiShaderResourceBindings> bindings_;
    std::unique_ptr<Pipelines> pipelines_;
};

} // namespace terrane
