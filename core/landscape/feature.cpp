#include "landscape/feature.hpp"

#include "base/text.hpp"

#include <ranges>

namespace terrane {
namespace {

/// Lists the settings that a stroke keeps in its brush and its paint.
SettingSpecs brushSpecsOf(const BrushType& type)
{
    const SettingSpec strength = SettingSpec::integer("strength", "Strength", 100, 1, 100, "At its centre");
    if (type.isStamp)
        return {SettingSpec::number("size", "Size", 512, 2 * type.minRadius, 2 * type.maxRadius,
                                    "The length of the image's longer side, in metres"),
                strength,
                SettingSpec::percent("falloff", "Falloff", type.falloff, "How far in from its border it fades")};
    SettingSpecs specs{
        SettingSpec::number("radius", "Radius", 120, type.minRadius, type.maxRadius, "In metres"), strength,
        SettingSpec::percent("falloff", "Falloff", type.falloff, "The part of the radius over which it fades"),
        SettingSpec::percent("roughness", "Roughness", type.roughness, "Ridges and valleys; the centre is spared")};
    if (type.amount == BrushType::Amount::Metres)
        specs.push_back(
            SettingSpec::number("by", "Height", 40, -LandBrush::maxRise, LandBrush::maxRise, type.amountHelp));
    else if (type.amount == BrushType::Amount::Level)
        specs.push_back(
            SettingSpec::number("to", "Level", 64, HeightRange::lowest, HeightRange::highest, type.amountHelp));
    else if (type.amount == BrushType::Amount::Share)
        specs.push_back(SettingSpec::number("by", "Amount", 100, -100, 100, type.amountHelp));
    if (type.paint == BrushType::Paint::Biome)
        specs.push_back(
            SettingSpec::text(SettingType::Biome, "biome", "Biome", "minecraft:forest", "Such as forest or desert"));
    else if (type.paint == BrushType::Paint::Block)
        specs.push_back(
            SettingSpec::text(SettingType::Mix, "block", "Blocks", "minecraft:gravel", "Such as gravel, or a mix"));
    return specs;
}

/// A brush keeps floats, and a user should see the digits that they typed.
double shortestDouble(float value)
{
    return parseNumber<double>(std::format("{}", value)).value_or(0);
}

} // namespace

std::string_view kindOf(const Feature& feature)
{
    const auto* stroke = std::get_if<LandStroke>(&feature);
    return stroke ? stroke->brush.type().id : std::get<Course>(feature).kind->id;
}

bool isStamp(const Feature& feature)
{
    const auto* stroke = std::get_if<LandStroke>(&feature);
    return stroke != nullptr && stroke->brush.type().isStamp;
}

Options& optionsOf(Feature& feature)
{
    return std::visit([](auto& held) -> Options& { return held.options; }, feature);
}

const Options& optionsOf(const Feature& feature)
{
    return std::visit([](const auto& held) -> const Options& { return held.options; }, feature);
}

SettingSpecs optionSpecsOf(const Feature& feature)
{
    const auto* stroke = std::get_if<LandStroke>(&feature);
    return stroke ? optionSpecsOf(stroke->brush.type()) : std::get<Course>(feature).kind->settings();
}

Result<> validate(const Feature& feature)
{
    return std::visit([](const auto& held) { return held.validate(); }, feature).and_then([&] {
        const Settings& values = optionsOf(feature).values;
        return values.empty() ? Result<>() : requireFilled(optionSpecsOf(feature), values);
    });
}

LandStroke newStroke(const BrushType& type)
{
    Feature feature = LandStroke{LandBrush::defaultsFor(type), {}};
    assignSettings(feature, defaultsOf(specsOf(feature)));
    return std::get<LandStroke>(feature);
}

Course newCourse(const CourseKind& kind)
{
    return {&kind, {}, Options(defaultsOf(kind.settings()))};
}

SettingSpecs specsOf(const Feature& feature)
{
    const auto* stroke = std::get_if<LandStroke>(&feature);
    SettingSpecs specs = stroke ? brushSpecsOf(stroke->brush.type()) : SettingSpecs();
    specs.append_range(optionSpecsOf(feature));
    std::ranges::stable_partition(specs, &SettingSpec::isRequired);
    return specs;
}

Settings settingsOf(const Feature& feature)
{
    Settings settings = optionsOf(feature).values;
    settings.merge(defaultsOf(optionSpecsOf(feature)));
    if (const auto* stroke = std::get_if<LandStroke>(&feature)) {
        const LandBrush& brush = stroke->brush;
        const double amount =
            shortestDouble(brush.amount * (brush.type().amount == BrushType::Amount::Share ? 100.0f : 1));
        const Settings all{{"size", shortestDouble(2 * brush.radius)},
                           {"radius", shortestDouble(brush.radius)},
                           {"strength", std::int64_t{brush.strength}},
                           {"falloff", std::int64_t{brush.falloff}},
                           {"roughness", std::int64_t{brush.roughness}},
                           {"by", amount},
                           {"to", amount},
                           {"biome", stroke->paint},
                           {"block", stroke->paint}};
        for (const SettingSpec& spec : brushSpecsOf(brush.type()))
            settings[spec.key] = all.at(spec.key);
    }
    return settings;
}

void assignSettings(Feature& feature, const Settings& settings)
{
    Settings& own = optionsOf(feature).values = settings;
    auto* stroke = std::get_if<LandStroke>(&feature);
    if (stroke == nullptr)
        return;
    LandBrush& brush = stroke->brush;
    const BrushType& type = brush.type();
    Options given;
    for (const SettingSpec& spec : brushSpecsOf(type))
        given.values.insert(own.extract(spec.key));
    const auto percent = [&](std::string_view key) { return static_cast<std::uint8_t>(given.integer(key)); };
    brush = {type.number,
             percent("strength"),
             percent("falloff"),
             percent("roughness"),
             static_cast<float>(type.isStamp ? given.number("size") / 2 : given.number("radius")),
             static_cast<float>(given.number(type.amount == BrushType::Amount::Level ? "to" : "by") *
                                (type.amount == BrushType::Amount::Share ? 0.01 : 1))};
    stroke->paint = given.text(type.paint == BrushType::Paint::Biome ? "biome" : "block");
    for (const char* key : {"where", "tip"})
        if (stroke->options.text(key).empty())
            own.erase(key);
    if (!stroke->hasImage())
        own.erase("rotate");
}

std::vector<glm::ivec2> pointsOf(const Feature& feature)
{
    if (const auto* course = std::get_if<Course>(&feature))
        return course->points;
    std::vector<glm::ivec2> points;
    for (const Segment& segment : std::get<LandStroke>(feature).path)
        for (const glm::ivec2 end : {segment.from, segment.to})
            if (points.empty() || points.back() != end)
                points.push_back(end);
    return points;
}

void assignPoints(Feature& feature, std::span<const glm::ivec2> points)
{
    if (auto* course = std::get_if<Course>(&feature)) {
        course->points.assign_range(points);
        return;
    }
    const std::vector<glm::ivec2> before = pointsOf(feature);
    std::vector<Segment>& path = std::get<LandStroke>(feature).path;
    if (before.size() == points.size()) {
        std::size_t at = 0;
        for (Segment& segment : path)
            for (glm::ivec2* end : {&segment.from, &segment.to}) {
                at += *end == before[at] ? 0 : 1;
                *end = points[at];
            }
        return;
    }
    path.clear();
    for (const auto [from, to] : points | std::views::pairwise)
        path.push_back({from, to});
    if (points.size() == 1)
        path.push_back({points.front(), points.front()});
}

double halfWidthOf(const Feature& feature)
{
    if (const auto* stroke = std::get_if<LandStroke>(&feature))
        return stroke->brush.radius;
    return std::max(optionsOf(feature).number("radius"), optionsOf(feature).number("width") / 2);
}

} // namespace terrane
