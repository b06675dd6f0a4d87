#include "edit/landscaping.hpp"
#include "tools/tools.hpp"

#include <algorithm>
#include <numbers>
#include <ranges>

namespace terrane {
namespace {

using LandMode = LandOptions::Mode;

LandMode landModeFor(const LandOptions& options, bool shift)
{
    using enum LandMode;
    constexpr std::array opposites{Lower, Raise, Flatten, Smooth, Erase, Biome, Surface, FewerTrees, MoreTrees};
    return shift ? opposites[std::to_underlying(options.mode)] : options.mode;
}

Colour landColourOf(LandMode mode)
{
    using enum LandMode;
    if (mode == Raise || mode == MoreTrees)
        return addingColour;
    return mode == Lower || mode == FewerTrees || mode == Erase ? removingColour : changingColour;
}

std::optional<glm::ivec2> placeUnder(const Pointer& pointer, const Relief& relief)
{
    if (pointer.onMap)
        return glm::clamp<2, double>(glm::floor(*pointer.onMap), -worldReach, worldReach);
    return pointer.inView ? relief.cast(pointer.ray(), pointer.distance) : std::nullopt;
}

void drapeRing(Marks& marks, const Relief& relief, glm::ivec2 centre, double radius, Colour colour, float width)
{
    const int sides = std::clamp(static_cast<int>(3 * radius), 32, 256);
    const auto pointAt = [&](int side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        const glm::dvec2 place = glm::dvec2(centre) + 0.5 + radius * glm::dvec2(std::cos(angle), std::sin(angle));
        return relief.levelAt(glm::floor(place)).transform([&](int level) {
            return glm::dvec3(place.x, level + 1.1, place.y);
        });
    };
    std::optional<glm::dvec3> last = pointAt(0);
    for (int side = 1; side <= sides; ++side) {
        const std::optional<glm::dvec3> next = pointAt(side);
        if (const std::optional<glm::dvec3> from = std::exchange(last, next); from && next)
            marks.lines.push_back({*from, *next, colour, width, true});
    }
}

/// The rim, and within it where the brush starts to fade.
void markLandBrush(Marks& marks, const ToolContext& context, glm::ivec2 centre, bool shift)
{
    const LandOptions& options = context.options.land;
    const Colour colour = landColourOf(landModeFor(options, shift));
    const Relief relief = context.session->streamer().relief();
    marks.brush = {centre, options.radius, colour};
    drapeRing(marks, relief, centre, options.radius, colour, 2);
    if (const int falloff = options.response().falloff; falloff > 0 && falloff < 100)
        drapeRing(marks, relief, centre, options.radius * (100 - falloff) / 100.0, colour, 0.8f);
    if (const std::optional<int> level = relief.levelAt(centre)) {
        const glm::dvec3 middle(centre.x + 0.5, *level + 1, centre.y + 0.5);
        marks.lines.push_back({middle, middle, colour, 5, true});
    }
}

/// It aims at the land as it was at the press, so a rising hill does not come toward the camera.
class LandDrag : public Gesture {
public:
    LandDrag(ToolContext& context, Relief relief, const Pointer& pressed, glm::ivec2 start)
        : context_(context),
          relief_(std::move(relief)),
          pressed_(pressed),
          latest_(pressed),
          aimed_(start),
          path_{{start, start}}
    {
    }

    void drag(const Pointer& pointer) override
    {
        if (pointer.onMap.has_value() == pressed_.onMap.has_value())
            moveTo(pointer);
        Sweep now = sweep();
        if (shown_ != now)
            context_.session->sketchLand([now, layer = context_.landscapeLayer](const EditContext& context) {
                return withSweep(context, now, layer);
            });
        shown_ = std::move(now);
    }

    void finish() override
    {
        extendTo(aimed_);
        context_.session->submit([done = sweep(), layer = context_.landscapeLayer](
                                      const EditContext& context) { return applySweep(context, done, layer); },
                                  "Landscape");
    }

    void cancel() override { context_.discardPreview(); }
    void mark(Marks& marks, const Pointer& /*pointer*/) const override
    {
        markLandBrush(marks, context_, aimed_, pressed_.shift);
    }
    std::string hint() const override { return "Release to finish · [ ]: radius · Esc: cancel"; }

private:
    void moveTo(const Pointer& pointer)
    {
        constexpr double clickTolerance = 5;
        constexpr double maxForeshortening = 40;
        const double pixels = glm::distance(pointer.at, latest_.at);
        if (pointer.camera == latest_.camera && pixels < (latest_ == pressed_ ? clickTolerance : 1))
            return;
        const std::optional<glm::ivec2> place = placeUnder(pointer, relief_);
        if (!place)
            return;
        const auto gapTo = [&](glm::ivec2 other) { return glm::distance(glm::dvec2(*place), glm::dvec2(other)); };
        const int radius = context_.options.land.radius;
        // Past the edge of a hill it lands far behind, and must not draw a bridge there.
        const double metres =
            pixels * pointer.metresPerPixelAt({place->x, relief_.levelAt(*place).value_or(0), place->y});
        if (!pointer.onMap && gapTo(aimed_) > radius + maxForeshortening * metres) {
            extendTo(aimed_);
            path_.push_back({*place, *place});
        } else if (gapTo(path_.back().to) >= radius / 4.0) {
            extendTo(*place);
        }
        aimed_ = *place;
        latest_ = pointer;
    }

    /// At its limit the stroke stops growing, and is kept.
    void extendTo(glm::ivec2 place)
    {
        if (path_.back().from == path_.back().to)
            path_.back().to = place;
        else if (place != path_.back().to && path_.size() + 1 < LandStroke::maxSegments)
            path_.push_back({path_.back().to, place});
    }

    Sweep sweep() const
    {
        using Kind = LandBrush::Kind;
        constexpr std::array kinds{Kind::Raise, Kind::Raise,   Kind::Flatten, Kind::Smooth, Kind::Erase,
                                   Kind::Biome, Kind::Surface, Kind::Trees,   Kind::Trees};
        const LandOptions& options = context_.options.land;
        const LandMode mode = landModeFor(options, pressed_.shift);
        const LandOptions::BrushResponse& response = options.response();
        Sweep made{{{kinds[std::to_underlying(mode)], static_cast<std::uint8_t>(response.strength),
                     static_cast<std::uint8_t>(response.falloff), static_cast<std::uint8_t>(response.roughness),
                     static_cast<float>(options.radius)},
                    {std::from_range, path_ | std::views::take(LandStroke::maxSegments)}},
                   !options.hasLevel};
        float& amount = made.stroke.brush.amount;
        if (mode == LandMode::Raise || mode == LandMode::Lower)
            amount = static_cast<float>(mode == LandMode::Raise ? options.rise : -options.rise);
        else if (mode == LandMode::MoreTrees || mode == LandMode::FewerTrees)
            amount = mode == LandMode::MoreTrees ? 1 : -1;
        else if (mode == LandMode::Flatten)
            amount = static_cast<float>(options.level);
        else if (mode == LandMode::Biome)
            made.stroke.paint = options.biome;
        else if (mode == LandMode::Surface)
            made.stroke.paint = std::ranges::max(context_.mix().parts(), {}, &Mix::Part::weight).block.state();
        return made;
    }

    ToolContext& context_;
    const Relief relief_;
    const Pointer pressed_;
    Pointer latest_;
    glm::ivec2 aimed_;
    std::vector<Segment> path_;
    std::optional<Sweep> shown_;
};

class LandTool : public Tool {
public:
    using Tool::Tool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        if (context.ceiling)
            throwError("a landscape stroke would change what the height slice hides; press H to end the slice");
        Relief relief = context.session->streamer().relief();
        const std::optional<glm::ivec2> start = placeUnder(pointer, relief);
        return start ? std::make_unique<LandDrag>(context, std::move(relief), pointer, *start) : nullptr;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        if (const std::optional<glm::ivec2> centre = placeUnder(pointer, context.session->streamer().relief()))
            markLandBrush(marks, context, *centre, pointer.shift);
    }

    std::string hint() const override
    {
        constexpr std::array actions{
            "raise · Shift: lower",      "lower · Shift: raise", "flatten",           "smooth",
            "erase the layer's strokes", "paint the biome",      "paint the surface", "more trees · Shift: fewer",
            "fewer trees · Shift: more"};
        return std::format("Drag here or on the map: {} · [ ]: radius {} m",
                           actions[std::to_underlying(options().mode)], options().radius);
    }

    void adjust(int steps) override
    {
        options().radius =
            std::max(adjusted(options().radius, steps, LandBrush::largestRadius), LandBrush::smallestRadius);
    }

    void nextMode() override { cycle(options().mode, LandMode::FewerTrees); }

private:
    LandOptions& options() const { return context.options.land; }
};

} // namespace

const ToolType landTool{"La&ndscape", "raise", "Shape hills, coasts and woods that outlive a change of generator",
                        makeTool<LandTool>, "Land"};

} // namespace terrane
