#include "tools/drag_tool.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

/// The extra half block of radius keeps single blocks from standing out at a round tip's poles.
Shape shapeOfTip(BrushTip tip, glm::ivec3 centre)
{
    if (tip.kind == BrushTip::Kind::Cube)
        return Shape::box(Box{centre, centre}.grownBy(tip.radius));
    if (tip.kind == BrushTip::Kind::Sphere)
        return Shape::sphere(centre, tip.radius + 0.5);
    return Shape::cylinder(centre - glm::ivec3(0, tip.radius, 0), tip.radius + 0.5, centre.y + tip.radius);
}

} // namespace

class DragTool::Drag : public Gesture {
public:
    Drag(const DragTool& tool, const Pointer& pressed, glm::ivec3 start)
        : tool_(tool), pressed_(pressed), latest_(pressed), aimed_(start), drawn_(start)
    {
        drawTo(start);
    }

    void drag(const Pointer& pointer) override
    {
        constexpr double pixelsPerStep = 4;
        const double pixels = glm::distance(pointer.at, latest_.at);
        if (pointer.camera == latest_.camera && (pixels == 0 || (latest_ == pressed_ && pixels < clickTolerance)))
            return;
        // A quick drag is aimed at the pixels in between too, so that it follows the ground.
        const int steps = std::clamp(static_cast<int>(pixels / pixelsPerStep), 1, 128);
        for (int step = 1; step <= steps; ++step) {
            Pointer between = withKeysOfPress(pointer);
            between.at = glm::mix(latest_.at, pointer.at, 1.0 * step / steps);
            if (const auto voxel = tool_.aim(between))
                moveTo(*voxel, std::max(pixels / steps, pixelsPerStep) * pointer.metresPerPixelAt(*voxel));
        }
        latest_ = pointer;
    }

    void finish() override
    {
        if (aimed_ != drawn_)
            drawTo(aimed_);
        tool_.context.session->commitDrag();
    }

    void cancel() override { tool_.context.discardPreview(); }
    void mark(Marks& marks, const Pointer& pointer) const override { tool_.mark(marks, withKeysOfPress(pointer)); }
    std::string hint() const override { return "Release to finish · Esc: cancel"; }

private:
    Pointer withKeysOfPress(Pointer pointer) const
    {
        pointer.shift = pressed_.shift;
        pointer.overNothing = pressed_.overNothing;
        return pointer;
    }

    void moveTo(glm::ivec3 voxel, double metresPerStep)
    {
        constexpr double maxForeshortening = 12;
        const auto gapTo = [&](glm::ivec3 other) { return glm::distance(glm::dvec3(voxel), glm::dvec3(other)); };
        const int radius = tool_.tip().radius;
        // Past the edge of a hill the pointer lands far behind it, and the drag must not bridge the gap.
        const bool jumps = gapTo(aimed_) > 2 + radius + maxForeshortening * metresPerStep;
        if (jumps && aimed_ != drawn_)
            drawTo(aimed_);
        if (jumps)
            drawn_ = voxel;
        aimed_ = voxel;
        if (jumps || gapTo(drawn_) >= std::max(radius / 4, 1))
            drawTo(voxel);
    }

    void drawTo(glm::ivec3 voxel)
    {
        const BrushTip tip = tool_.tip();
        const Shape shape = Shape::swept(std::bind_front(shapeOfTip, tip), std::exchange(drawn_, voxel), voxel,
                                         std::max(tip.radius / 8, 1));
        tool_.context.session->extendDrag(tool_.editOf(shape, pressed_), tool_.context.layer());
    }

    const DragTool& tool_;
    const Pointer pressed_;
    Pointer latest_;
    glm::ivec3 aimed_, drawn_;
};

std::unique_ptr<Gesture> DragTool::press(const Pointer& pointer)
{
    const std::optional<glm::ivec3> start = aim(pointer);
    return start ? std::make_unique<Drag>(*this, pointer, *start) : nullptr;
}

void DragTool::mark(Marks& marks, const Pointer& pointer) const
{
    using enum Marks::Tint::Outline;
    if (const auto centre = aim(pointer)) {
        marks.tool = {shapeOfTip(tip(), *centre).bounds(), colour(pointer),
                      std::array{Sphere, Box, Cylinder}[std::to_underlying(tip().kind)]};
        marks.addOutline(*marks.tool, pointer.camera.position);
    }
}

} // namespace terrane
