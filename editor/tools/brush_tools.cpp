// The tools that draw strokes with a round or a square tip.

#include "edit/sculpt.hpp"
#include "tools/stroke_tool.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

class BrushTool : public StrokeTool {
public:
    using StrokeTool::StrokeTool;

    std::string hint() const override
    {
        constexpr std::array actions{"add · Shift: erase", "erase · Shift: add", "paint the surface",
                                     "smooth · Shift: roughen", "roughen · Shift: smooth"};
        return std::format("Drag: {} · [ ]: radius {}", actions[std::to_underlying(options().mode)], tip().radius);
    }

    void adjust(int steps) override { options().tip.radius = adjusted(tip().radius, steps, BrushTip::maxRadius); }
    void nextMode() override { cycle(options().mode, Roughen); }

private:
    using enum BrushOptions::Mode;

    BrushOptions& options() const { return context.options.brush; }

    BrushOptions::Mode modeFor(const Pointer& pointer) const
    {
        constexpr std::array opposites{Erase, Add, Paint, Roughen, Smooth};
        return pointer.shift ? opposites[std::to_underlying(options().mode)] : options().mode;
    }

    BrushTip tip() const override { return options().tip; }

    Colour colour(const Pointer& pointer) const override
    {
        if (modeFor(pointer) == Add)
            return addingColour;
        return modeFor(pointer) == Erase ? removingColour : changingColour;
    }

    std::optional<glm::ivec3> aim(const Pointer& pointer) const override
    {
        return context.solidAt(pointer).or_else([&] { return context.spaceAt(pointer, 8 + 3 * tip().radius); });
    }

    Edit editOf(const Shape& shape, const Pointer& pressed) const override
    {
        Mask mask = context.mask();
        switch (modeFor(pressed)) {
        case Add: return fillShape("Brush", shape, context.mix(), mask);
        case Erase: return fillShape("Erase", shape, Mix(), mask);
        case Paint: mask.onlySurface = true; return fillShape("Paint", shape, context.mix(), mask);
        case Smooth: return smoothShape(shape, options().strength, mask);
        case Roughen: break;
        }
        // The same all through one stroke, so that its dabs agree.
        const std::uint64_t seed = std::hash<double>()(pressed.at.x + 4096 * pressed.at.y);
        return roughenShape(shape, options().strength, seed, mask);
    }
};

class RestoreTool : public StrokeTool {
public:
    using StrokeTool::StrokeTool;

    std::string hint() const override
    {
        return std::format("Drag: remove edits and bring back the generated land · [ ]: radius {}", tip().radius);
    }

    void adjust(int steps) override
    {
        context.options.restore.radius = adjusted(tip().radius, steps, BrushTip::maxRadius);
    }
    void nextMode() override { cycle(context.options.restore.kind, BrushTip::Kind::Cylinder); }

private:
    BrushTip tip() const override { return context.options.restore; }
    Colour colour(const Pointer& /*pointer*/) const override { return 0x7dff8a; }
    std::optional<glm::ivec3> aim(const Pointer& pointer) const override { return context.solidAt(pointer); }
    Edit editOf(const Shape& shape, const Pointer& /*pressed*/) const override
    {
        return restoreShape(shape, context.mask());
    }
};

} // namespace

const ToolType brushTool{"&Brush", "brush", "Add, erase, paint, smooth or roughen", makeTool<BrushTool>};
const ToolType restoreTool{"&Restore", "restore", "Brush edits away, back to the generated land",
                           makeTool<RestoreTool>};

} // namespace terrane
