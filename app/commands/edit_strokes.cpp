#include "commands/edit_strokes.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "commands/values.hpp"
#include "edit/landscaping.hpp"
#include "edit/mix.hpp"
#include "formats/block_registry.hpp"
#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

/// What every kind of stroke takes.
class StrokeOptions {
public:
    StrokeOptions(Arguments arguments, LandBrush::Kind kind)
        : command(arguments),
          usual_(LandBrush::defaultsFor(kind)),
          at_(arguments.required("--at", "x,z", "Where it starts")),
          through_(arguments.repeated("--through", "x,z", "Drags it on to here; may be repeated")),
          radius_(arguments.required("--radius", "R",
                                     std::format("From {} to {} m", LandBrush::minRadius, LandBrush::maxRadius))),
          strength_(percent("--strength", usual_.strength, "At its centre")),
          falloff_(percent("--falloff", usual_.falloff, "The part of the radius over which it fades")),
          roughness_(percent("--roughness", usual_.roughness, "Ridges and valleys; the centre is spared")),
          layer_(arguments.optional("--layer", "NAME", "Instead of the top visible landscape layer"))
    {
    }

    LandStroke stroke() const
    {
        const auto parsePercent = [](const char* option, const std::string& text, int lowest) {
            return static_cast<std::uint8_t>(parseInteger(option, text, lowest, 100));
        };
        const auto parsePlace = [](const char* option, const std::string& text) {
            const std::vector<int> place = parseIntegers(option, "x,z", text);
            return glm::ivec2(place[0], place[1]);
        };
        LandStroke made{
            {usual_.kind, parsePercent("--strength", *strength_, 1), parsePercent("--falloff", *falloff_, 0),
             parsePercent("--roughness", *roughness_, 0),
             static_cast<float>(parseNumberWithin("--radius", *radius_, LandBrush::minRadius, LandBrush::maxRadius))},
            {}};
        glm::ivec2 last = parsePlace("--at", *at_);
        for (const std::string& text : through_->empty() ? std::vector{*at_} : *through_) {
            const glm::ivec2 next = parsePlace("--through", text);
            made.path.push_back({std::exchange(last, next), next});
        }
        return made;
    }

    std::string layer() const { return layer_->value_or(""); }

    Arguments command;
    /// Fills in what only this kind takes.
    std::function<void(LandStroke&, const Generator&)> complete = [](LandStroke&, const Generator&) {};
    /// Null unless it paints a block.
    Arguments::Parsed<std::string> block;

private:
    Arguments::Parsed<std::string> percent(const std::string& option, int usual, const std::string& help)
    {
        return command.withDefault(option, "PERCENT", std::to_string(usual), help);
    }

    LandBrush usual_;
    Arguments::Parsed<std::string> at_;
    Arguments::Parsed<std::vector<std::string>> through_;
    Arguments::Parsed<std::string> radius_, strength_, falloff_, roughness_;
    Arguments::Parsed<std::optional<std::string>> layer_;
};

std::string biomeNamed(std::string_view typed, const Generator& generator)
{
    std::string name = lowered(trimmed(typed));
    std::ranges::replace(name, ' ', '_');
    for (const Biome& biome : generator.biomes())
        if (lowered(biome.id) == name || biome.id == "minecraft:" + name)
            return biome.id;
    const auto names =
        generator.biomes() | std::views::transform([](const Biome& biome) { return shortName(biome.id); });
    throwError("there is no biome {:?}; did you mean {}? This world can have {}", typed,
               nearestSpelling(shortName(name), names), joined(names));
}

} // namespace

SubcommandRunner defineStrokes(Arguments edit)
{
    using enum LandBrush::Kind;
    std::vector<StrokeOptions> kinds;
    const auto define = [&](const char* name, LandBrush::Kind kind, const char* help) -> StrokeOptions& {
        return kinds.emplace_back(edit.subcommand(name, help), kind);
    };
    const auto takeAmount = [](StrokeOptions& options, const char* option, const char* form, const char* help,
                               double lowest, double highest, double unit) {
        options.complete = [=, text = options.command.required(option, form, help)](LandStroke& stroke,
                                                                                    const Generator&) {
            stroke.brush.amount = static_cast<float>(parseNumberWithin(option, *text, lowest, highest) * unit);
        };
    };
    takeAmount(define("raise", Raise, "Raise or lower the land with a landscape stroke"), "--by", "H",
               "Metres at its centre; a negative number lowers", -LandBrush::maxRise, LandBrush::maxRise, 1);
    takeAmount(define("flatten", Flatten, "Level the land"), "--to", "Y", "The y of the ground at its centre",
               HeightRange::lowest, HeightRange::highest, 1);
    define("smooth", Smooth, "Even out the land");
    StrokeOptions& biome = define("biome", Biome, "Paint a biome");
    biome.complete = [id = biome.command.required("--biome", "ID", "Such as forest or desert")](
                         LandStroke& stroke, const Generator& generator) { stroke.paint = biomeNamed(*id, generator); };
    StrokeOptions& surface = define("surface", Surface, "Paint the top block of the land");
    surface.block = surface.command.required("--block", "STATE", "Such as gravel");
    takeAmount(define("trees", Trees, "Grow more or fewer trees"), "--by", "PERCENT",
               "From -100 for none to 100 for a dense wood", -100, 100, 0.01);
    define("erase", Erase, "Fade out the strokes of a landscape layer");

    return [kinds](Context& context, const std::string& folder) {
        const auto given =
            std::ranges::find_if(kinds, [](const StrokeOptions& options) { return options.command.given(); });
        if (given == kinds.end())
            return false;
        LandStroke stroke = given->stroke();
        if (given->block)
            stroke.paint = valueOrThrow(parseTypedBlock(*given->block, context.ownBlocksOf(folder))).state();
        const Change change = context.edit(folder, stroke.brush.kind == Smooth || stroke.brush.kind == Biome,
                                           [&](const EditContext& editing) {
                                               given->complete(stroke, editing.generator);
                                               return applySweep(editing, {stroke}, given->layer());
                                           });
        context.report({{"undo_steps", change.state.history.undoSteps}}, "Added the stroke");
        return true;
    };
}

} // namespace terrane
