#pragma once

#include "render/pipelines.hpp"
#include "render/resources.hpp"
#include "stream/streamer.hpp"

namespace terrane {

struct FrameStatistics {
    std::size_t quads = 0, draws = 0, chunks = 0;
    /// `draws` excludes these draws. There are none while the shadow maps are up to date.
    std::size_t shadowDraws = 0;
    /// Counts the quads that frustum culling alone would leave.
    std::size_t quadsInView = 0;
    PoolUsage pool;
};

/// Draws chunks through one QRhi, for the editor and the commands alike. When that QRhi is lost, make a new renderer
/// and have the streamer resend its meshes. Failures throw Exception.
class Renderer {
public:
    using Observer = std::function<void(const MeshUpdate&)>;

    explicit Renderer(QRhi& rhi) : rhi_(rhi), meshes_(rhi), resources_(rhi) {}

    /// Tells the streamer what the scene needs.
    static void request(Streamer& streamer, const Scene& scene, int pictureHeight);
    /// Uploads finished meshes within one frame's budget of bytes and time, which grows if frames are slow anyway. Call
    /// it outside a pass.
    void receive(QRhiCommandBuffer& commands, Streamer& streamer, const Scene& scene, const Observer& observer = {},
                 Clock::duration lastFrameTime = {});
    /// Without `now`, draws the picture that further frames would settle on. All targets must have the same formats,
    /// and one sample.
    FrameStatistics draw(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Scene& scene,
                         std::optional<Clock::time_point> now);
    /// Returns whether another frame of the same scene would differ.
    bool isSettling() const { return meshes_.isMoving() || shadows_.isStale(); }
    /// Frees the buffers that hold nothing.
    void trim() { meshes_.pool().trim(); }

private:
    class Recorder;

    /// Returns the number of draws.
    std::size_t drawMaps(QRhiCommandBuffer& commands, const Shadows::Work& work);
    void drawView(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Scene& scene, const DrawList& list,
                  std::size_t marks, FrameStatistics& statistics);

    QRhi& rhi_;
    SceneMeshes meshes_;
    Resources resources_;
    Pipelines pipelines_;
    Occlusion occlusion_;
    Shadows shadows_;
    std::vector<DrawItem> items_;
};

} // namespace terrane
