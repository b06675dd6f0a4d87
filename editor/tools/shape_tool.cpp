#include "tools/tools.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

enum class ShapeKind : std::uint8_t { Box, HollowBox, Walls, Sphere, Cylinder, Line };

struct ShapeOptions {
    static constexpr int maxHeight = 512;
    static constexpr int maxThickness = 32;

    struct Style {
        int height = 5, thickness = 1;
        /// Applies to a sphere or a cylinder.
        bool hollow = false;
        bool hasFoundation = false;

        bool operator==(const Style&) const = default;
    };

    ShapeKind kind = ShapeKind::Box;
    /// Each kind of shape keeps its own style.
    std::array<Style, 6> styles{{{}, {}, {.hasFoundation = true}, {}, {.height = 12, .hasFoundation = true}, {}}};

    auto& style(this auto& self) { return self.styles[std::to_underlying(self.kind)]; }
    bool isRound() const { return kind == ShapeKind::Sphere || kind == ShapeKind::Cylinder; }
    bool hasHeight() const { return kind != ShapeKind::Sphere && kind != ShapeKind::Line; }
    bool hasThickness() const { return isRound() ? style().hollow : kind != ShapeKind::Box; }
};
struct DragSpan {
    glm::ivec3 start, end;
    /// The direction of the shape's height: up, or when carving, into the face that was pressed.
    glm::ivec3 growth;

    bool operator==(const DragSpan&) const = default;

    int radius(bool level) const
    {
        return static_cast<int>(std::lround(glm::length(glm::dvec3(end - start) * glm::dvec3(1, level ? 0 : 1, 1))));
    }
};

Shape boxShape(const ShapeOptions& options, const DragSpan& span)
{
    const ShapeOptions::Style& style = options.style();
    const Box box = Box::between(span.start, span.end)
                        .joinedWith(Box::between(span.start, span.start + span.growth * (style.height - 1)));
    const glm::ivec3 shell(style.thickness, options.kind == ShapeKind::Walls ? 0 : style.thickness, style.thickness);
    return options.kind == ShapeKind::Box ? Shape::box(box)
                                          : Shape::box(box).without(Shape::box({box.min + shell, box.max - shell}));
}

Shape roundShape(const ShapeOptions& options, const DragSpan& span)
{
    const ShapeOptions::Style& style = options.style();
    const auto solid = [&](int radius) {
        if (options.kind == ShapeKind::Sphere)
            return Shape::sphere(span.start, radius + 0.5);
        const int other = span.start.y + (span.growth.y < 0 ? 1 - style.height : style.height - 1);
        return Shape::cylinder({span.start.x, std::min(span.start.y, other), span.start.z}, radius + 0.5,
                               std::max(span.start.y, other));
    };
    const int radius = span.radius(options.kind == ShapeKind::Cylinder);
    return style.hollow && radius >= style.thickness ? solid(radius).without(solid(radius - style.thickness))
                                                     : solid(radius);
}

Shape shapeOfSpan(const ShapeOptions& options, const DragSpan& span)
{
    if (options.kind != ShapeKind::Line)
        return options.isRound() ? roundShape(options, span) : boxShape(options, span);
    const auto tipAt = [thickness = options.style().thickness](glm::ivec3 at) {
        return thickness == 2 ? Shape::box({at, at + 1}) : Shape::sphere(at, thickness / 2.0);
    };
    return Shape::swept(tipAt, span.start, span.end);
}

class ShapeDrag : public Gesture {
public:
    ShapeDrag(ToolContext& context, const ShapeOptions& options, const Pointer& pressed, glm::ivec3 start,
              glm::ivec3 growth)
        : context_(context), options_(options), carves_(pressed.shift), span_{start, start, growth}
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
        if (const auto now = std::tuple(span_, options_.kind, options_.style()); std::exchange(previewed_, now) != now)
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
        return std::format("{} {} · <tool.smaller> <tool.larger>: {} · Ctrl: keep level · Esc: cancel", label(),
                           sizeText(shapeOfSpan(options_, span_).bounds()),
                           options_.hasHeight() ? "height" : "thickness");
    }

private:
    std::string label() const
    {
        constexpr std::array names{"Box", "Hollow Box", "Walls", "Sphere", "Cylinder", "Line"};
        return std::format("{}{}", carves_ ? "Carve " : "", names[std::to_underlying(options_.kind)]);
    }

    Edit edit() const
    {
        const bool hasFoundation = !carves_ && options_.hasHeight() && options_.style().hasFoundation;
        return (hasFoundation ? fillShapeOnGround : fillShape)(label(), shapeOfSpan(options_, span_),
                                                               carves_ ? Mix() : context_.mix(), context_.mask());
    }

    ToolContext& context_;
    const ShapeOptions& options_;
    const bool carves_;
    DragSpan span_;
    std::optional<std::tuple<DragSpan, ShapeKind, ShapeOptions::Style>> previewed_;
};

class ShapeTool : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        if (pointer.shift) {
            const auto hit = context.pick(pointer, true);
            return hit ? std::make_unique<ShapeDrag>(context, options_, pointer, hit->voxel, -hit->normal) : nullptr;
        }
        const auto start = context.spaceAt(pointer);
        return start ? std::make_unique<ShapeDrag>(context, options_, pointer, *start, glm::ivec3(0, 1, 0)) : nullptr;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        if (const auto start = pointer.shift ? context.solidAt(pointer) : context.spaceAt(pointer))
            marks.addBox({*start, *start}, pointer.shift ? removingColour : addingColour);
    }

    std::string hint() const override
    {
        const char* const straight = options_.hasHeight() ? "corner to corner" : "end to end";
        return std::format("Drag from {} · Shift: carve · <tool.smaller> <tool.larger>: {} {}",
                           options_.isRound() ? "the centre out" : straight,
                           options_.hasHeight() ? "height" : "thickness",
                           options_.hasHeight() ? options_.style().height : options_.style().thickness);
    }

    bool usesBlocks() const override { return true; }

    ToolOptions options() override
    {
        const auto field = [this](auto member) { return [this, member] -> auto& { return options_.style().*member; }; };
        const auto hasHeight = [this] { return options_.hasHeight(); };
        using Style = ShapeOptions::Style;
        return {
            {"shapeKind", "",
             ToolOption::Choice{options_.kind,
                                {{"box", "Box"},
                                 {"hollow", "Hollow box"},
                                 {"walls", "Walls"},
                                 {"sphere", "Sphere"},
                                 {"cylinder", "Cylinder"},
                                 {"line", "Line"}}}},
            {"shapeHeight", "Height", ToolOption::Number{field(&Style::height), 1, ShapeOptions::maxHeight}, hasHeight,
             "From where the drag starts. When carving, the depth."},
            {"hollow", "Hollow", ToolOption::Toggle{field(&Style::hollow)}, [this] { return options_.isRound(); }},
            {"thickness", "Thickness", ToolOption::Number{field(&Style::thickness), 1, ShapeOptions::maxThickness},
             [this] { return options_.hasThickness(); }},
            {"hasFoundation", "Down to the ground", ToolOption::Toggle{field(&Style::hasFoundation)}, hasHeight,
             std::format("Leaves no gap beneath it on a slope, where the ground is within {} m.", maxFoundationDepth)}};
    }

    void adjust(int steps) override
    {
        ShapeOptions::Style& style = options_.style();
        if (options_.hasHeight())
            style.height = std::clamp(style.height + steps, 1, ShapeOptions::maxHeight);
        else
            style.thickness = std::clamp(style.thickness + steps, 1, ShapeOptions::maxThickness);
    }

    void nextMode() override { cycle(options_.kind, ShapeKind::Line); }

private:
    ShapeOptions options_;
};

} // namespace

const ToolType shapeTool{
    "shape", "S&hape", "shape", "Drag out boxes, walls, spheres, cylinders and lines", makeTool<ShapeTool>, "O"};

} // namespace terrane
