// The tools that draw strokes with a round or a square tip.

#include "edit/sculpt.hpp"
#include "tools/drag_tool.hpp"
#include "tools/tools.hpp"

namespace terrane {
namespace {

ToolOption tipKindOption(const char* id, BrushTip& tip)
{
    return {id, "", ToolOption::Choice{tip.kind, {{"sphere", "Sphere"}, {"box", "Cube"}, {"cylinder", "Cylinder"}}}};
}

class BrushTool : public DragTool {
public:
    using DragTool::DragTool;

    std::string hint() const override
    {
        constexpr std::array actions{"add · Shift: erase", "erase · Shift: add", "paint the surface",
                                     "smooth · Shift: roughen", "roughen · Shift: smooth"};
        return std::format("Drag: {} · <tool.smaller> <tool.larger>: radius {}", actions[std::to_underlying(mode_)],
                           tip_.radius);
    }

    bool usesBlocks() const override { return true; }

    ToolOptions options() override
    {
        return {
            {"brushMode", "",
             ToolOption::Choice{
                 mode_,
                 {{"add", "Add"}, {"erase", "Erase"}, {"paint", "Paint"}, {"smooth", "Smooth"}, {"roughen", "Rough"}}}},
            tipKindOption("brushTip", tip_),
            {"brushRadius", "Radius", ToolOption::Number{tip_.radius, 1, BrushTip::maxRadius}},
            {"strength", "Strength", ToolOption::Number{strength_, 1, maxSculptStrength},
             [this] { return mode_ >= Smooth; }}};
    }

    void adjust(int steps) override { tip_.radius = adjusted(tip_.radius, steps, BrushTip::maxRadius); }
    void nextMode() override { cycle(mode_, Roughen); }

private:
    enum class Mode : std::uint8_t { Add, Erase, Paint, Smooth, Roughen };
    using enum Mode;

    Mode modeFor(const Pointer& pointer) const
    {
        constexpr std::array opposites{Erase, Add, Paint, Roughen, Smooth};
        return pointer.shift ? opposites[std::to_underlying(mode_)] : mode_;
    }

    BrushTip tip() const override { return tip_; }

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
        case Smooth: return smoothShape(shape, strength_, mask);
        case Roughen: break;
        }
        // The seed is the same throughout a stroke, so that its dabs agree.
        const std::uint64_t seed = std::hash<double>()(pressed.at.x + 4096 * pressed.at.y);
        return roughenShape(shape, strength_, seed, mask);
    }

    Mode mode_ = Add;
    BrushTip tip_;
    int strength_ = 2;
};

class RestoreTool : public DragTool {
public:
    using DragTool::DragTool;

    std::string hint() const override
    {
        return std::format(
            "Drag: remove edits and bring back the generated land · <tool.smaller> <tool.larger>: radius {}",
            tip().radius);
    }

    ToolOptions options() override
    {
        return {tipKindOption("restoreTip", tip_),
                {"restoreRadius", "Radius", ToolOption::Number{tip_.radius, 1, BrushTip::maxRadius}},
                ToolOption::note("Removes the edits of every visible layer.")};
    }

    void adjust(int steps) override { tip_.radius = adjusted(tip_.radius, steps, BrushTip::maxRadius); }
    void nextMode() override { cycle(tip_.kind, BrushTip::Kind::Cylinder); }

private:
    BrushTip tip() const override { return tip_; }
    Colour colour(const Pointer& /*pointer*/) const override { return 0x7dff8a; }
    std::optional<glm::ivec3> aim(const Pointer& pointer) const override { return context.solidAt(pointer); }
    Edit editOf(const Shape& shape, const Pointer& /*pressed*/) const override
    {
        return restoreShape(shape, context.mask());
    }

    BrushTip tip_;
};

} // namespace

const ToolType brushTool{"brush", "&Brush", "brush", "Add, erase, paint, smooth or roughen", makeTool<BrushTool>, "U"};
const ToolType restoreTool{
    "restore", "&Restore", "restore", "Brush edits away, back to the generated land", makeTool<RestoreTool>, "Shift+R"};

} // namespace terrane
