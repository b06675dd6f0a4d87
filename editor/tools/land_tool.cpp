#include "edit/landscaping.hpp"
#include "tools/tools.hpp"

#include <algorithm>
#include <locale>
#include <numbers>
#include <ranges>

namespace terrane {
namespace {

enum class LandMode : std::uint8_t { Raise, Lower, Flatten, Smooth, Erase, Biome, Surface, MoreTrees, FewerTrees };

struct LandOptions {
    static constexpr int maxRise = 1024;

    /// All three values are percentages.
    struct BrushResponse {
        int strength, falloff, roughness;

        constexpr BrushResponse(LandBrush::Kind kind, int defaultStrength)
            : strength(defaultStrength),
              falloff(LandBrush::defaultsFor(kind).falloff),
              roughness(LandBrush::defaultsFor(kind).roughness)
        {
        }
    };

    LandMode mode = LandMode::Raise;
    /// The radius and the rise are in metres.
    int radius = 120, rise = 40;
    /// Without a level, the brush flattens to the ground where the stroke starts.
    bool hasLevel = false;
    int level = 64;
    std::string biome = "minecraft:forest";
    /// Each mode keeps its own response.
    std::array<BrushResponse, 9> responses{{{LandBrush::Kind::Raise, 100},
                                            {LandBrush::Kind::Raise, 100},
                                            {LandBrush::Kind::Flatten, 100},
                                            {LandBrush::Kind::Smooth, 60},
                                            {LandBrush::Kind::Erase, 100},
                                            {LandBrush::Kind::Biome, 100},
                                            {LandBrush::Kind::Surface, 100},
                                            {LandBrush::Kind::Trees, 70},
                                            {LandBrush::Kind::Trees, 100}}};

    auto& response(this auto& self) { return self.responses[std::to_underlying(self.mode)]; }
    bool isMeasuredInMetres() const { return mode == LandMode::Raise || mode == LandMode::Lower; }
};

std::vector<ToolOption::List::Entry> biomeEntries(const ToolContext& context)
{
    std::vector<ToolOption::List::Entry> entries;
    if (const auto generator = context.generator())
        for (const Biome& biome : generator->biomes()) {
            std::string label = biome.id.substr(biome.id.rfind(':') + 1);
            std::ranges::replace(label, '_', ' ');
            label[0] = std::toupper(label[0], std::locale::classic());
            entries.push_back({biome.id, label});
        }
    std::ranges::sort(entries, {}, &ToolOption::List::Entry::label);
    return entries;
}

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

/// Draws the brush's rim, and an inner ring where it starts to fade.
void markLandBrush(Marks& marks, const ToolContext& context, const LandOptions& options, glm::ivec2 centre, bool shift)
{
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

/// Draws one stroke. It aims at the land as it was at the press, so a rising hill does not come toward the camera.
class LandDrag : public Gesture {
public:
    LandDrag(ToolContext& context, const LandOptions& options, Relief relief, const Pointer& pressed, glm::ivec2 start)
        : context_(context),
          options_(options),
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
        markLandBrush(marks, context_, options_, aimed_, pressed_.shift);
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
        const int radius = options_.radius;
        // Past the edge of a hill the pointer lands far behind it, and the stroke must not bridge the gap.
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

    /// A stroke that has the most segments allowed stops growing, but is kept.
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
        const LandMode mode = landModeFor(options_, pressed_.shift);
        const LandOptions::BrushResponse& response = options_.response();
        Sweep made{{{kinds[std::to_underlying(mode)], static_cast<std::uint8_t>(response.strength),
                     static_cast<std::uint8_t>(response.falloff), static_cast<std::uint8_t>(response.roughness),
                     static_cast<float>(options_.radius)},
                    {std::from_range, path_ | std::views::take(LandStroke::maxSegments)}},
                   !options_.hasLevel};
        float& amount = made.stroke.brush.amount;
        if (mode == LandMode::Raise || mode == LandMode::Lower)
            amount = static_cast<float>(mode == LandMode::Raise ? options_.rise : -options_.rise);
        else if (mode == LandMode::MoreTrees || mode == LandMode::FewerTrees)
            amount = mode == LandMode::MoreTrees ? 1 : -1;
        else if (mode == LandMode::Flatten)
            amount = static_cast<float>(options_.level);
        else if (mode == LandMode::Biome)
            made.stroke.paint = options_.biome;
        else if (mode == LandMode::Surface)
            made.stroke.paint = std::ranges::max(context_.mix().parts(), {}, &Mix::Part::weight).block.state();
        return made;
    }

    ToolContext& context_;
    const LandOptions& options_;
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
            throwError(ErrorCode::Invalid,
                       "a landscape stroke would change what the height slice hides; press H to end the slice");
        Relief relief = context.session->streamer().relief();
        const std::optional<glm::ivec2> start = placeUnder(pointer, relief);
        return start ? std::make_unique<LandDrag>(context, options_, std::move(relief), pointer, *start) : nullptr;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        if (const std::optional<glm::ivec2> centre = placeUnder(pointer, context.session->streamer().relief()))
            markLandBrush(marks, context, options_, *centre, pointer.shift);
    }

    std::string hint() const override
    {
        constexpr std::array actions{
            "raise · Shift: lower",      "lower · Shift: raise", "flatten",           "smooth",
            "erase the layer's strokes", "paint the biome",      "paint the surface", "more trees · Shift: fewer",
            "fewer trees · Shift: more"};
        return std::format("Drag here or on the map: {} · [ ]: radius {} m", actions[std::to_underlying(options_.mode)],
                           options_.radius);
    }

    ToolOptions options() override
    {
        using Number = ToolOption::Number;
        using Response = LandOptions::BrushResponse;
        const auto percent = [this](int Response::* member, int min) {
            return Number{[this, member] -> int& { return options_.response().*member; }, min, 100, "%"};
        };
        const auto inMode = [this](LandMode mode) { return [this, mode] { return options_.mode == mode; }; };
        const auto ignoresGuides = [this] {
            const auto generator = context.generator();
            return generator && !generator->guideReach();
        };
        return {
            {"landMode", "",
             ToolOption::Choice{options_.mode,
                                {{"raise", "Raise"},
                                 {"lower", "Lower"},
                                 {"flatten", "Flatten"},
                                 {"smooth", "Smooth"},
                                 {"erase", "Erase"},
                                 {"biome", "Biome"},
                                 {"paint", "Surface"},
                                 {"plant", "Plant"},
                                 {"fell", "Clear"}}}},
            {"biome", "Biome", ToolOption::List{options_.biome, [this] { return biomeEntries(context); }},
             inMode(LandMode::Biome)},
            {"landRadius", "Radius", Number{options_.radius, LandBrush::minRadius, LandBrush::maxRadius, "m"}},
            {"rise", "Strength", Number{options_.rise, 1, LandOptions::maxRise, "m"},
             [this] { return options_.isMeasuredInMetres(); }},
            {"landStrength", "Strength", percent(&Response::strength, 1),
             [this] { return !options_.isMeasuredInMetres(); }},
            {"falloff",
             "Falloff",
             percent(&Response::falloff, 0),
             {},
             "The part of the radius over which the brush fades."},
            {"roughness", "Roughness", percent(&Response::roughness, 0), {}, "Ridges and valleys, and a ragged edge."},
            {"hasLevel", "To a set height", ToolOption::Toggle{options_.hasLevel}, inMode(LandMode::Flatten),
             "Otherwise to that of the ground where the stroke starts."},
            {"landLevel", "Height", Number{options_.level, HeightRange::lowest, HeightRange::highest},
             [this] { return options_.mode == LandMode::Flatten && options_.hasLevel; }},
            ToolOption::note("Paints the block that is chosen in the Blocks panel, or the commonest of a mix.",
                             inMode(LandMode::Surface)),
            ToolOption::note("This generator does not follow landscape guides: its columns are shifted and recoloured, "
                             "and its trees stay as they are.",
                             ignoresGuides)};
    }

    void adjust(int steps) override
    {
        options_.radius = std::max(adjusted(options_.radius, steps, LandBrush::maxRadius), LandBrush::minRadius);
    }

    void nextMode() override { cycle(options_.mode, LandMode::FewerTrees); }

private:
    LandOptions options_;
};

} // namespace

const ToolType landTool{.id = "landscape",
                        .name = "La&ndscape",
                        .icon = "raise",
                        .help = "Shape hills, coasts and woods that outlive a change of generator",
                        .make = makeTool<LandTool>,
                        .shortName = "Land",
                        .layerKind = Layer::Kind::Landscape,
                        .usesMask = false,
                        .worksOnMap = true};

} // namespace terrane
