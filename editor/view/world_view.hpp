#pragma once

#include "render/device.hpp"
#include "view/view_input.hpp"

#include <QRhiWidget>

namespace terrane {

/// The 3D view. It draws only when something has changed.
class WorldView : public QRhiWidget {
    Q_OBJECT

public:
    WorldView(EditorModel& model, GraphicsApi api);

    ViewInput& input() { return input_; }
    const Camera& camera() const { return model_.navigator.camera(); }
    /// Returns the scene of the last frame.
    const Scene& scene() const { return scene_; }
    std::optional<int> slice() const { return slice_; }
    GraphicsApi graphicsApi() const { return api() == Api::Vulkan ? GraphicsApi::Vulkan : GraphicsApi::OpenGl; }
    void setViewDistance(int metres);
    void setCellPixels(int pixels);
    void setEffects(const Effects& effects);
    void setHour(double hour);
    void setOverlay(Overlay overlay);
    /// Hides everything above `height`.
    void setSlice(std::optional<int> height);

    /// Returns the biome under the pointer, but only while the overlay shows biomes.
    std::optional<std::string> hoveredBiome() const;
    const FrameStatistics& statistics() const { return statistics_; }
    /// Draws a frame without the tools' marks, and returns it.
    QImage grabWithoutMarks();

Q_SIGNALS:
    /// Unlike `frameSubmitted`, this is not emitted when the window only repaints around the view.
    void frameDrawn();
    void failed(const terrane::Error& error);

protected:
    void initialize(QRhiCommandBuffer* commands) override;
    void render(QRhiCommandBuffer* commands) override;
    void releaseResources() override;
    bool event(QEvent* event) override { return input_.handle(*event) || QRhiWidget::event(event); }

private:
    /// Returns null until a world is open.
    Streamer* streamer() const { return model_.document.isOpen() ? &model_.document.session()->streamer() : nullptr; }
    void drawFrame(QRhiCommandBuffer& commands);
    void applyDistance();

    EditorModel& model_;
    Scene scene_;
    FrameStatistics statistics_;
    ViewInput input_;
    int viewDistance_ = defaultViewDistance;
    std::optional<int> slice_;

    std::unique_ptr<Renderer> renderer_;
    QRhi* rendererRhi_ = nullptr;
    bool rendererIsOutdated_ = false, trimWanted_ = false, broken_ = false, hidesMarks_ = false;
    /// The time at which the last frame was recorded, if that frame asked for another.
    std::optional<Clock::time_point> busySince_;
};

} // namespace terrane
