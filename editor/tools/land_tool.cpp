
#include "tools/land_aim.hpp"
#include "tools/tools.hpp"

#include <algorithm>
#include <locale>
#include <ranges>

namespace terrane {
namespace {

/// One button of the tool: a brush, or its opposite, with the percentages that the user has set for it.
struct LandMode {
    const BrushType* brush;
    bool isOpposite;
    int strength = describe(false).defaultStrength, falloff = brush->falloff, roughness = brush->roughness;
    /// These are the brush's own settings, its tip and its mask.
    Settings settings = defaultsOf(optionSpecsOf(*brush));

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

/// With `marks`, it lists the brushes that paint a layer's mask, and otherwise those that change the land.
std::vector<LandMode> landModes(bool marks)
{
    std::vector<LandMode> modes;
    for (const BrushType* brush : brushTypes) {
        if (brush->isStamp || (brush->effect == BrushType::Effect::Marks) != marks)
            continue;
        modes.push_back({brush, false});
        if (brush->opposite)
            modes.push_back({brush, true});
    }
    return modes;
}

struct LandOptions {
    static constexpr int maxRise = 1024;

    std::vector<LandMode> modes;
    int chosen = 0;
    /// The radius and the rise are in metres.
    int radius = 120, rise = 40;
    /// Without a level, the brush flattens to the ground where the stroke starts.
    bool hasLevel = false;
    int level = 64;
    std::string biome = "minecraft:forest";

    auto& mode(this auto& self) { return self.modes[self.chosen]; }
    const BrushType& brush() const { return *mode().brush; }
    int radiusOfBrush() const { return std::clamp(radius, brush().minRadius, brush().maxRadius); }
    bool marks() const { return brush().effect == BrushType::Effect::Marks; }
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

/// Draws the brush's rim, and an inner ring where it starts to fade.
void markLandBrush(Marks& marks, const ToolContext& context, const LandOptions& options, glm::ivec2 centre, bool shift)
{
    const auto terrain = context.session->streamer().view();
    const Draper draper{marks, *terrain, options.mode().colour(shift)};
    draper.ring(centre, options.radiusOfBrush(), 2);
    if (const int falloff = options.mode().falloff; falloff > 0 && falloff < 100)
        draper.ring(centre, options.radiusOfBrush() * (100 - falloff) / 100.0, 0.8f);
    draper.dot(centre, 5);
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
        if (std::exchange(shown_, {path_, settings()}) != shown_)
            context_.preview(operation(), arguments());
    }

    void finish() override
    {
        extendTo(aimed_);
        context_.apply(operation(), arguments());
    }

    void cancel() override { context_.discardPreview(); }
    void mark(Marks& marks, const Pointer& /*pointer*/) const override
    {
        markLandBrush(marks, context_, options_, aimed_, pressed_.shift);
    }
    std::string hint() const override
    {
        return "Release to finish · <tool.smaller> <tool.larger>: radius · Esc: cancel";
    }

private:
    void moveTo(const Pointer& pointer)
    {
        constexpr double maxForeshortening = 40;
        const double pixels = glm::distance(pointer.at, latest_.at);
        if (pointer.camera == latest_.camera && pixels < (latest_ == pressed_ ? clickTolerance : 1))
            return;
        const std::optional<glm::ivec2> place = placeUnder(pointer, *terrain_);
        if (!place)
            return;
        const auto gapTo = [&](glm::ivec2 other) { return glm::distance(glm::dvec2(*place), glm::dvec2(other)); };
        const int radius = options_.radiusOfBrush();
        // Past the edge of a hill the pointer lands far behind it, and the stroke must not bridge the gap.
        const double metres = pixels * metresPerPixelAt(*place, pointer, *terrain_);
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

    const Operation& operation() const { return operationNamed(std::format("edit.{}", options_.brush().id)); }

    OperationArguments arguments() const
    {
        return {{"path", std::vector(std::from_range, path_ | std::views::take(LandStroke::maxSegments))},
                {"settings", settings()},
                {"layer", options_.marks() ? context_.chosenLayer.name : context_.layer(landscapeLayers)}};
    }

    Settings settings() const
    {
        const LandMode& mode = options_.mode();
        Settings made = mode.settings;
        assignAll(made, {{"radius", 1.0 * options_.radiusOfBrush()},
                         {"strength", mode.strength},
                         {"falloff", mode.falloff},
                         {"roughness", mode.roughness}});
        const double sign = mode.isNegative(pressed_.shift) ? -1 : 1;
        if (mode.brush->amount == BrushType::Amount::Metres)
            made["by"] = sign * options_.rise;
        else if (mode.brush->amount == BrushType::Amount::Share)
            made["by"] = sign * 100;
        else if (mode.brush->amount == BrushType::Amount::Level && options_.hasLevel)
            made["to"] = 1.0 * options_.level;
        if (mode.brush->paint == BrushType::Paint::Biome)
            made["biome"] = options_.biome;
        else if (mode.brush->paint == BrushType::Paint::Block)
            made["block"] = context_.mix().text();
        return made;
    }

    ToolContext& context_;
    const LandOptions& options_;
    const std::shared_ptr<const TerrainView> terrain_;
    const Pointer pressed_;
    Pointer latest_;
    glm::ivec2 aimed_;
    std::vector<Segment> path_;
    std::pair<std::vector<Segment>, Settings> shown_;
};

class LandTool : public Tool {
public:
    LandTool(ToolContext& shared, bool marks) : Tool(shared), options_{landModes(marks)} {}

    std::unique_ptr<Gesture> press(const Pointer& pointer) override
    {
        context.requireWholeView();
        if (const Layer& layer = context.chosenLayer; options_.marks() && layer.kind->makeFinish && !layer.readsPaint())
            throwError(ErrorCode::Invalid,
                       "paint would not show, since the mask of {:?} does not use it; add painted to its mask in Layer "
                       "Settings",
                       layer.name);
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
        return std::format("Drag here or on the map: {}{} · <tool.smaller> <tool.larger>: radius {} m",
                           mode.describe(false).hint,
                           mode.brush->opposite ? std::format(" · Shift: {}", mode.describe(true).hint) : "",
                           options_.radiusOfBrush());
    }

    bool usesBlocks() const override { return options_.brush().paint == BrushType::Paint::Block; }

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
            return generator && generator->hasLand() && !generator->guideReach() && !options_.marks();
        };
        const auto ownSettings = [this] {
            return ToolOption::SettingList::Shown{optionSpecsOf(options_.brush()), options_.mode().settings,
                                                  options_.chosen};
        };
        const bool marks = options_.marks();
        return {
            {marks ? "markMode" : "landMode", "", modes},
            {"biome", "Biome", ToolOption::List{options_.biome, [this] { return biomeEntries(context); }},
             paints(BrushType::Paint::Biome)},
            {marks ? "markRadius" : "landRadius", "Radius",
             Number{{[this] { return options_.radiusOfBrush(); }, [this](int radius) { options_.radius = radius; }},
                    1,
                    BrushType().maxRadius,
                    "m"}},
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
            {"brushSettings", "",
             ToolOption::SettingList{
                 ownSettings, [this](const Settings& change, bool) { assignAll(options_.mode().settings, change); }}},
            ToolOption::note("Paints the chosen layer. Paint acts only through a mask that has “painted” in it, and "
                             "until then shows in pink.",
                             [marks] { return marks; }),
            ToolOption::note("Paints the block or the mix that is chosen in the Blocks panel.",
                             paints(BrushType::Paint::Block)),
            ToolOption::note("This generator does not follow landscape guides: its columns are shifted and recoloured, "
                             "and its trees stay as they are.",
                             ignoresGuides)};
    }

    void adjust(int steps) override
    {
        options_.radius = adjusted(options_.radiusOfBrush(), steps, options_.brush().maxRadius);
    }

    void nextMode() override { options_.chosen = (options_.chosen + 1) % static_cast<int>(options_.modes.size()); }

private:
    LandOptions options_;
};

} // namespace

const ToolType landTool{.id = "landscape",
                        .name = "&Land",
                        .icon = "raise",
                        .help = "Shape hills, coasts and woods that outlive a change of generator",
                        .make = makeTool<LandTool, false>,
                        .key = "L",
                        .layerKind = &landscapeLayers,
                        .usesMask = false,
                        .worksOnMap = true};

const ToolType maskTool{.id = "paintMask",
                        .name = "&Mask",
                        .icon = "mask",
                        .help = "Paint where the chosen layer acts",
                        .make = makeTool<LandTool, true>,
                        .key = "Shift+M",
                        .layerKind = nullptr,
                        .usesMask = false,
                        .worksOnMap = true};

} // namespace terrane
