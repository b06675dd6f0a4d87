#include "tools/tools.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

using ShapeKind = ShapeOptions::Kind;

/// What a drag has marked out.
struct DragSpan {
    glm::ivec3 start, end;
    /// A unit step along which a standing shape gets its height: up, or for carving into the face that was pressed.
    glm::ivec3 growth;

    bool operator==(const DragSpan&) const = default;

    int radius(bool level) const
    {
        return static_cast<int>(std::lround(glm::length(glm::dvec3(end - start) * glm::dvec3(1, level ? 0 : 1, 1))));
    }
};

Shape boxShape(const ShapeOptions& options, const DragSpan& span)
{
    const ShapeOptions::Build& build = options.build();
    const Box box = Box::between(span.start, span.end)
                        .joinedWith(Box::between(span.start, span.start + span.growth * (build.height - 1)));
    const glm::ivec3 shell(build.thickness, options.kind == ShapeKind::Walls ? 0 : build.thickness, build.thickness);
    return options.kind == ShapeKind::Box ? Shape::box(box)
                                          : Shape::box(box).without(Shape::box({box.min + shell, box.max - shell}));
}

Shape roundShape(const ShapeOptions& options, const DragSpan& span)
{
    const ShapeOptions::Build& build = options.build();
    const auto solid = [&](int radius) {
        if (options.kind == ShapeKind::Sphere)
            return Shape::sphere(span.start, radius + 0.5);
        const int other = span.start.y + (span.growth.y < 0 ? 1 - build.height : build.height - 1);
        return Shape::cylinder({span.start.x, std::min(span.start.y, other), span.start.z}, radius + 0.5,
                               std::max(span.start.y, other));
    };
    const int radius = span.radius(options.kind == ShapeKind::Cylinder);
    return build.hollow && radius >= build.thickness ? solid(radius).without(solid(radius - build.thickness))
                                                     : solid(radius);
}

Shape shapeOfSpan(const ShapeOptions& options, const DragSpan& span)
{
    if (options.kind != ShapeKind::Line)
        return options.isRound() ? roundShape(options, span) : boxShape(options, span);
    const auto tipAt = [thickness = options.build().thickness](glm::ivec3 at) {
        return thickness == 2 ? Shape::box({at, at + 1}) : Shape::sphere(at, thickness / 2.0);
    };
    return Shape::swept(tipAt, span.start, span.end);
}

class ShapeDrag : public Gesture {
public:
    ShapeDrag(ToolContext& context, const Pointer& pressed, glm::ivec3 start, glm::ivec3 growth)
        : context_(context), options_(context.options.shape), carves_(pressed.shift), span_{start, start, growth}
    {
    }

    void drag(const Pointer& pointer) override
    {
        const auto level = [&] {
            const int floor = carves_ ? 1 : 0;
            return pointer.voxelAtLevel(span_.start.y + floor).transform([&](glm::ivec3 voxel) {
                return voxel - glm::ivec3(0, floor, 0);
            });
        };
        const auto pointed = [&] { return carves_ ? context_.solidAt(pointer) : context_.spaceAt(pointer); };
        span_.end = (pointer.control ? level() : pointed().or_else(level)).value_or(span_.end);
        if (const auto now = std::tuple(span_, options_.kind, options_.build()); std::exchange(previewed_, now) != now)
            context_.preview(edit());
    }

    void finish() override { context_.apply(edit()); }
    void cancel() override { context_.discardPreview(); }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        Marks::Tint volume{shapeOfSpan(options_, span_).bounds(), carves_ ? removingColour : addingColour};
        if (options_.isRound())
            volume.outline = options_.hasHeight() ? Marks::Tint::Outline::Cylinder : Marks::Tint::Outline::Sphere;
        if (options_.kind != ShapeKind::Line)
            marks.addOutline(volume, pointer.camera.position);
        if (options_.kind == ShapeKind::Line || options_.isRound())
            marks.lines.push_back({glm::dvec3(span_.start) + 0.5, glm::dvec3(span_.end) + 0.5, volume.colour});
    }

    std::string hint() const override
    {
        return std::format("{} {} · [ ]: {} · Ctrl: keep level · Esc: cancel", label(),
                           sizeText(shapeOfSpan(options_, span_).bounds()), options_.hasHeight() ? "height" : "thickness");
    }

private:
    std::string label() const
    {
        constexpr std::array names{"Box", "Hollow Box", "Walls", "Sphere", "Cylinder", "Line"};
        return std::format("{}{}", carves_ ? "Carve " : "", names[std::to_underlying(options_.kind)]);
    }

    Edit edit() const
    {
        const bool hasFoundation = !carves_ && options_.hasHeight() && options_.build().hasFoundation;
        return (hasFoundation ? fillShapeOnGround : fillShape)(label(), shapeOfSpan(options_, span_),
                                                         carves_ ? Mix() : context_.mix(), context_.mask());
    }

    ToolContext& context_;
    const ShapeOptions& options_;
    const bool carves_;
    DragSpan span_;
    std::optional<std::tuple<DragSpan, ShapeKind, ShapeOptions::Build>> previewed_;
};

class ShapeTool : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        if (pointer.shift) {
            const auto hit = context.pick(pointer, true);
            return hit ? std::make_unique<ShapeDrag>(context, pointer, hit->voxel, -hit->normal) : nullptr;
        }
        const auto start = context.spaceAt(pointer);
        return start ? std::make_unique<ShapeDrag>(context, pointer, *start, glm::ivec3(0, 1, 0)) : nullptr;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        if (const auto start = pointer.shift ? context.solidAt(pointer) : context.spaceAt(pointer))
            marks.addBox({*start, *start}, pointer.shift ? removingColour : addingColour);
    }

    std::string hint() const override
    {
        const char* const straight = options().hasHeight() ? "corner to corner" : "end to end";
        return std::format("Drag from {} · Shift: carve · [ ]: {} {}",
                           options().isRound() ? "the centre out" : straight,
                           options().hasHeight() ? "height" : "thickness",
                           options().hasHeight() ? options().build().height : options().build().thickness);
    }

    void adjust(int steps) override
    {
        ShapeOptions::Build& build = options().build();
        if (options().hasHeight())
            build.height = std::clamp(build.height + steps, 1, ShapeOptions::maxHeight);
        else
            build.thickness = std::clamp(build.thickness + steps, 1, ShapeOptions::maxThickness);
    }

    void nextMode() override { cycle(options().kind, ShapeKind::Line); }

private:
    ShapeOptions& options() const { return context.options.shape; }
};

} // namespace

const ToolType shapeTool{"S&hape", "shape", "Drag out boxes, walls, spheres, cylinders and lines", makeTool<ShapeTool>};

} // namespace terrane
