#include "edit/landscaping.hpp"
#include "tools/tools.hpp"

#include <algorithm>
#include <locale>
#include <numbers>
#include <ranges>

namespace terrane {
namespace {

/// One button of the tool: a brush, or its opposite, with the percentages that the user has set for it.
struct LandMode {
    const BrushType* brush;
    bool isOpposite;
    int strength = describe(false).defaultStrength, falloff = brush->falloff, roughness = brush->roughness;

    /// Shift swaps a brush and its opposite.
    bool isNegative(bool shift) const { return brush->opposite && isOpposite != shift; }
    BrushType::Mode describe(bool shift) const
    {
        return isNegative(shift) ? brush->opposite.value_or(brush->mode) : brush->mode;
    }

    Colour colour(bool shift) const
    {
        if (brush->erases || isNegative(shift))
            return removingColour;
        return brush->opposite ? addingColour : changingColour;
    }
};

std::vector<LandMode> allLandModes()
{
    std::vector<LandMode> modes;
    for (const BrushType* brush : brushTypes) {
        modes.push_back({brush, false});
        if (brush->opposite)
            modes.push_back({brush, true});
    }
    return modes;
}

struct LandOptions {
    static constexpr int maxRise = 1024;

    std::vector<LandMode> modes = allLandModes();
    int chosen = 0;
    /// The radius and the rise are in metres.
    int radius = 120, rise = 40;
    /// Without a level, the brush flattens to the ground where the stroke starts.
    bool hasLevel = false;
    int level = 64;
    std::string biome = "minecraft:forest";

    auto& mode(this auto& self) { return self.modes[self.chosen]; }
    const BrushType& brush() const { return *mode().brush; }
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

std::optional<glm::ivec2> placeUnder(const Pointer& pointer, const TerrainView& terrain)
{
    if (pointer.onMap)
        return glm::clamp<2, double>(glm::floor(*pointer.onMap), -worldReach, worldReach);
    return pointer.inView ? terrain.castToLevel(pointer.ray(), pointer.distance) : std::nullopt;
}

void drapeRing(Marks& marks, const TerrainView& terrain, glm::ivec2 centre, double radius, Colour colour, float width)
{
    const int sides = std::clamp(static_cast<int>(3 * radius), 32, 256);
    const auto pointAt = [&](int side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        const glm::dvec2 place = glm::dvec2(centre) + 0.5 + radius * glm::dvec2(std::cos(angle), std::sin(angle));
        return terrain.levelAt(glm::floor(place)).transform([&](int level) {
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
    const Colour colour = options.mode().colour(shift);
    const auto terrain = context.session->streamer().view();
    marks.brush = {centre, options.radius, colour};
    drapeRing(marks, *terrain, centre, options.radius, colour, 2);
    if (const int falloff = options.mode().falloff; falloff > 0 && falloff < 100)
        drapeRing(marks, *terrain, centre, options.radius * (100 - falloff) / 100.0, colour, 0.8f);
    if (const std::optional<int> level = terrain->levelAt(centre)) {
        const glm::dvec3 middle(centre.x + 0.5, *level + 1, centre.y + 0.5);
        marks.lines.push_back({middle, middle, colour, 5, true});
    }
}

/// Draws one stroke. It aims at the land as it was at the press, so a rising hill does not come toward the camera.
class LandDrag : public Gesture {
public:
    LandDrag(ToolContext& context, const LandOptions& options, std::shared_ptr<const TerrainView> terrain,
             const Pointer& pressed, glm::ivec2 start)
        : context_(context),
          options_(options),
          terrain_(std::move(terrain)),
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
            context_.session->previewLandscape([now, layer = context_.landscapeLayer](const EditContext& context) {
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
        const std::optional<glm::ivec2> place = placeUnder(pointer, *terrain_);
        if (!place)
            return;
        const auto gapTo = [&](glm::ivec2 other) { return glm::distance(glm::dvec2(*place), glm::dvec2(other)); };
        const int radius = options_.radius;
        // Past the edge of a hill the pointer lands far behind it, and the stroke must not bridge the gap.
        const double metres =
            pixels * pointer.metresPerPixelAt({place->x, terrain_->levelAt(*place).value_or(0), place->y});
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
        const LandMode& mode = options_.mode();
        Sweep made{
            {{mode.brush->number, static_cast<std::uint8_t>(mode.strength), static_cast<std::uint8_t>(mode.falloff),
              static_cast<std::uint8_t>(mode.roughness), static_cast<float>(options_.radius)},
             {std::from_range, path_ | std::views::take(LandStroke::maxSegments)}},
            !options_.hasLevel};
        float& amount = made.stroke.brush.amount;
        const float sign = mode.isNegative(pressed_.shift) ? -1 : 1;
        switch (mode.brush->amount) {
        case BrushType::Amount::None: break;
        case BrushType::Amount::Metres: amount = sign * static_cast<float>(options_.rise); break;
        case BrushType::Amount::Level: amount = static_cast<float>(options_.level); break;
        case BrushType::Amount::Share: amount = sign; break;
        }
        if (mode.brush->paint == BrushType::Paint::Biome)
            made.stroke.paint = options_.biome;
        else if (mode.brush->paint == BrushType::Paint::Block)
            made.stroke.paint = std::ranges::max(context_.mix().parts(), {}, &Mix::Part::weight).block.state();
        return made;
    }

    ToolContext& context_;
    const LandOptions& options_;
    const std::shared_ptr<const TerrainView> terrain_;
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
        auto terrain = context.session->streamer().view();
        const std::optional<glm::ivec2> start = placeUnder(pointer, *terrain);
        return start ? std::make_unique<LandDrag>(context, options_, std::move(terrain), pointer, *start) : nullptr;
    }

    void mark(Marks& marks, const Pointer& pointer) const override
    {
        if (const std::optional<glm::ivec2> centre = placeUnder(pointer, *context.session->streamer().view()))
            markLandBrush(marks, context, options_, *centre, pointer.shift);
    }

    std::string hint() const override
    {
        const LandMode& mode = options_.mode();
        return std::format("Drag here or on the map: {}{} · [ ]: radius {} m", mode.describe(false).hint,
                           mode.brush->opposite ? std::format(" · Shift: {}", mode.describe(true).hint) : "",
                           options_.radius);
    }

    ToolOptions options() override
    {
        using Number = ToolOption::Number;
        using enum BrushType::Amount;
        const auto percent = [this](int LandMode::* member, int min) {
            return Number{[this, member] -> int& { return options_.mode().*member; }, min, 100, "%"};
        };
        const auto takes = [this](BrushType::Amount amount) {
            return [=, this] { return options_.brush().amount == amount; };
        };
        const auto paints = [this](BrushType::Paint paint) {
            return [=, this] { return options_.brush().paint == paint; };
        };
        ToolOption::Choice modes{options_.chosen, {}};
        for (const LandMode& mode : options_.modes)
            modes.buttons.push_back({mode.describe(false).icon, mode.describe(false).button});
        const auto ignoresGuides = [this] {
            const auto generator = context.generator();
            return generator && !generator->guideReach();
        };
        return {
            {"landMode", "", modes},
            {"biome", "Biome", ToolOption::List{options_.biome, [this] { return biomeEntries(context); }},
             paints(BrushType::Paint::Biome)},
            {"landRadius", "Radius", Number{options_.radius, LandBrush::minRadius, LandBrush::maxRadius, "m"}},
            {"rise", "Strength", Number{options_.rise, 1, LandOptions::maxRise, "m"}, takes(Metres)},
            {"landStrength", "Strength", percent(&LandMode::strength, 1), std::not_fn(takes(Metres))},
            {"falloff",
             "Falloff",
             percent(&LandMode::falloff, 0),
             {},
             "The part of the radius over which the brush fades."},
            {"roughness", "Roughness", percent(&LandMode::roughness, 0), {}, "Ridges and valleys, and a ragged edge."},
            {"hasLevel", "To a set height", ToolOption::Toggle{options_.hasLevel}, takes(Level),
             "Otherwise to that of the ground where the stroke starts."},
            {"landLevel", "Height", Number{options_.level, HeightRange::lowest, HeightRange::highest},
             [this] { return options_.brush().amount == Level && options_.hasLevel; }},
            ToolOption::note("Paints the block that is chosen in the Blocks panel, or the commonest of a mix.",
                             paints(BrushType::Paint::Block)),
            ToolOption::note("This generator does not follow landscape guides: its columns are shifted and recoloured, "
                             "and its trees stay as they are.",
                             ignoresGuides)};
    }

    void adjust(int steps) override
    {
        options_.radius = std::max(adjusted(options_.radius, steps, LandBrush::maxRadius), LandBrush::minRadius);
    }

    void nextMode() override { options_.chosen = (options_.chosen + 1) % static_cast<int>(options_.modes.size()); }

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
                        .layerKind = &landscapeLayers,
                        .usesMask = false,
                        .worksOnMap = true};

} // namespace terrane
