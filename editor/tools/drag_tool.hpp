#pragma once

#include "tools/tool.hpp"

namespace terrane {

struct BrushTip {
    static constexpr int maxRadius = 128;
    enum class Kind : std::uint8_t { Sphere, Cube, Cylinder };

    Kind kind = Kind::Sphere;
    /// A radius of 0 is one block.
    int radius = 4;
};

/// A tool that is dragged over the world, leaving one continuous drag. It aims at the world as it is stored, so it
/// never climbs over what the drag has made.
class DragTool : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Marks& marks, const Pointer& pointer) const override;

private:
    class Drag;

    virtual BrushTip tip() const = 0;
    /// Returns the colour of the tip's outline.
    virtual Colour colour(const Pointer& pointer) const = 0;
    /// Returns the voxel at the tip's centre, or nothing if the pointer misses.
    virtual std::optional<glm::ivec3> aim(const Pointer& pointer) const = 0;
    /// `pressed` is the pointer as the drag began.
    virtual Edit editOf(const Shape& shape, const Pointer& pressed) const = 0;
};

} // namespace terrane
