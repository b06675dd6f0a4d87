#pragma once

#include "document.hpp"
#include "render/device.hpp"
#include "render/renderer.hpp"
#include "tools/block_tool.hpp"
#include "tools/flight.hpp"

#include <QElapsedTimer>
#include <QRhiWidget>

namespace terrane {

/// The 3D view. It hands input to the tools, and draws only when something has changed.
class WorldView : public QRhiWidget {
    Q_OBJECT

public:
    WorldView(Document& document, GraphicsApi api, QWidget* parent = nullptr);

    const Camera& camera() const { return scene_.camera; }
    void setCamera(const Camera& camera);
    void setViewDistance(int metres);
    void setCellPixels(int pixels);
    void setTool(BlockTool tool) { tool_ = tool; }
    void setHeldBlock(Block block) { held_ = block; }

    const std::optional<RayHit>& hovered() const { return hovered_; }
    double flightSpeed() const { return flight_.speed(); }
    const FrameStatistics& statistics() const { return statistics_; }

Q_SIGNALS:
    /// Unlike `frameSubmitted`, not when the window only repaints around the view.
    void frameDrawn();
    void blockPicked(terrane::Block block);
    void failed(const terrane::Error& error);

protected:
    void initialize(QRhiCommandBuffer* commands) override;
    void render(QRhiCommandBuffer* commands) override;
    void releaseResources() override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void drawFrame(QRhiCommandBuffer& commands);
    void fly();
    void steer(QKeyEvent* event, bool pressed);
    void click(BlockTool tool, QPointF at);
    Ray rayAt(QPointF at) const;
    std::optional<RayHit> hitAt(std::optional<QPointF> at) const;

    Document& document_;
    Scene scene_;
    Flight flight_;
    QElapsedTimer sinceFlight_;
    BlockTool tool_ = BlockTool::Place;
    Block held_;
    std::optional<QPointF> pointer_;
    bool looking_ = false;
    std::optional<RayHit> hovered_;

    std::unique_ptr<Renderer> renderer_;
    QRhi* rendererRhi_ = nullptr;
    bool rendererIsOutdated_ = false, trimWanted_ = false, broken_ = false;
    FrameStatistics statistics_;
};

} // namespace terrane
