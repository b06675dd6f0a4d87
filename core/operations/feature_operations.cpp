// Each brush and each kind of course has an operation that adds one, and two more change and delete them.

#include "base/text.hpp"
#include "landscape/downhill.hpp"
#include "operations/option_changes.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

std::vector<glm::ivec2> pointsIn(const OperationArguments& given)
{
    std::vector points{given.get<glm::ivec2>("at")};
    points.append_range(given.valueOr<std::vector<glm::ivec2>>("through"));
    return points;
}

/// A stamp either adds to the ground or sets it, so giving one of the two clears the other.
void chooseStampHeights(Settings& changes, bool isNew)
{
    const auto range = changes.find("range");
    const bool sets = range != changes.end() && !toText(range->second).empty();
    const bool adds = changes.contains("by") && parseNumber<double>(toText(changes.at("by"))) != 0;
    if ((sets && adds) || (isNew && !sets && !adds))
        throwError(ErrorCode::Malformed,
                   "a stamp takes either by, the metres that it adds, or range, the two heights that it sets");
    if (sets)
        changes["by"] = 0.0;
    else if (adds)
        changes["range"] = std::string();
}

void changeFeature(Feature& feature, Settings changes, const EditContext& context)
{
    if (kindOf(feature) == stampBrush.id)
        chooseStampHeights(changes, pointsOf(feature).empty());
    Options options(settingsOf(feature), optionsOf(feature).assets);
    changeOptions(options, specsOf(feature), changes, context, std::format("the {}", kindOf(feature)));
    assignSettings(feature, options.values);
    optionsOf(feature).assets = std::move(options.assets);
}

void describeAt(Action& action, const Feature& feature, std::string_view subject)
{
    const std::vector<glm::ivec2> points = pointsOf(feature);
    action.describe(subject, points.empty() ? "" : std::format("{}, {}", points.front().x, points.front().y));
}

/// Says which image, biome or blocks a new feature has, or else how wide it is.
void describeNew(Action& action, const Feature& feature)
{
    const Options settings(settingsOf(feature));
    std::string subject = std::format("{:.0f} m wide", 2 * halfWidthOf(feature));
    if (isStamp(feature))
        subject = std::filesystem::path(settings.text("file")).filename().string();
    else if (const std::string_view biome = settings.text("biome"); !biome.empty())
        subject = biome;
    else if (const Result<Mix> mix = Mix::parse(settings.text("block"), anyBlock))
        subject = mix->summary();
    describeAt(action, feature, subject);
}

/// The editor gives a `path`, which may have gaps.
void writeStroke(const BrushType* type, Action& action, const EditContext& context, const OperationArguments& given)
{
    const Settings changes = settingsIn(given);
    Feature feature = newStroke(*type);
    changeFeature(feature, changes, context);
    if (given.has("path"))
        std::get<LandStroke>(feature).path = given.get<std::vector<Segment>>("path");
    else
        assignPoints(feature, pointsIn(given));
    describeNew(action, feature);
    addSweep(action, context, {std::get<LandStroke>(std::move(feature)), !changes.contains("to")},
             given.valueOr<std::string>("layer"));
}

void writeCourse(const CourseKind* kind, Action& action, const EditContext& context, const OperationArguments& given)
{
    Feature feature = newCourse(*kind);
    Settings settings = settingsIn(given);
    if (given.valueOr<bool>("downhill"))
        settings.emplace("curve", 100);
    changeFeature(feature, settings, context);
    auto& course = std::get<Course>(feature);
    course.points = pointsIn(given);
    if (given.valueOr<bool>("downhill")) {
        valueOrThrow(Course{&lakes, course.points, {}}.validate());
        LandReader land = context.generator.land().reader(downhillStep, {Stage::Upto::Water});
        course.points.append_range(pathDownhill(land, course.points.back()) | std::views::drop(1));
    }
    describeNew(action, feature);
    addCourse(action, course, given.valueOr<std::string>("layer"));
}

std::pair<FeatureId, Feature> featureNamed(Action& action, const OperationArguments& given)
{
    const auto text = given.get<std::string>("id");
    const std::int64_t wanted = parseNumber<std::int64_t>(text).value_or(0);
    std::vector<std::pair<FeatureId, Feature>> found;
    for (const Layer& layer : action.layers())
        if (const FeatureId id{layer.id, wanted % (FeatureId::maxNumber + 1)};
            wanted == id.number || wanted == id.longForm())
            if (std::optional<Feature> feature = action.feature(id))
                found.emplace_back(id, *std::move(feature));
    if (found.size() != 1)
        throwError(ErrorCode::NotFound, "there is no feature with the id {:?}", text);
    return std::move(found.front());
}

void writeChangedFeature(Action& action, const EditContext& context, const OperationArguments& given)
{
    auto [id, feature] = featureNamed(action, given);
    changeFeature(feature, settingsIn(given), context);
    std::vector<glm::ivec2> points = pointsOf(feature);
    if (given.has("through")) {
        points.resize(1);
        points.front() = given.valueOr("at", points.front());
        points.append_range(given.get<std::vector<glm::ivec2>>("through"));
    } else {
        for (const glm::ivec2 offset = given.valueOr("at", points.front()) - points.front(); glm::ivec2& point : points)
            point += offset;
    }
    if (isStamp(feature) && points.size() > 1)
        throwError(ErrorCode::Invalid, "a {} has one point", kindOf(feature));
    assignPoints(feature, points);
    describeAt(action, feature, kindOf(feature));
    replaceFeature(action, context, id, std::move(feature));
}

void writeDeletedFeature(Action& action, const EditContext& /*context*/, const OperationArguments& given)
{
    const auto [id, feature] = featureNamed(action, given);
    describeAt(action, feature, kindOf(feature));
    action.setFeature(id, std::nullopt);
}

/// `required` names the settings that a command has no default for.
std::vector<Parameter> parametersOf(const Feature& feature, std::initializer_list<std::string_view> required,
                                    std::string layerHelp)
{
    using enum Parameter::Presence;
    std::vector<Parameter> all{
        {"at", Parameter::Type::Place, Required, "x,z", isStamp(feature) ? "Its centre" : "Where it starts"}};
    if (!isStamp(feature))
        all.push_back({"through", Parameter::Type::Places, Optional, "x,z", "Its next point; repeatable"});
    for (const SettingSpec& spec : specsOf(feature)) {
        all.push_back(
            parameterOf(spec, spec.isRequired() || std::ranges::contains(required, spec.key) ? Required : Optional));
        if (spec.isRequired())
            all.back().placeholder.clear();
    }
    all.push_back(layerParameter(std::move(layerHelp)));
    return all;
}

/// Blocks and biomes are checked against the generator's own.
bool namesBlocksOrBiomes(const OperationArguments& given)
{
    return std::ranges::any_of(std::array{"block", "biome", "where", "bridge", "railing", "downhill"},
                               [&](const char* name) { return given.has(name); });
}

Operation strokeOperation(const BrushType* type)
{
    const bool marks = type->effect == BrushType::Effect::Marks;
    return {.id = std::format("edit.{}", type->id),
            .label = type->mode.label,
            .help = type->help,
            .parameters = parametersOf(newStroke(*type),
                                       {"radius", "size", "to", "biome", "block", marks || type->isStamp ? "" : "by"},
                                       marks ? "The layer to paint" : "Instead of the top visible landscape layer"),
            .body = Operation::Write(std::bind_front(writeStroke, type)),
            .readsLand =
                [type](const OperationArguments& given) { return type->usesHeightGrid || namesBlocksOrBiomes(given); },
            .labelFor =
                [type](const OperationArguments& given) {
                    return labelOf(*type, Options(settingsIn(given)).number("by") < 0);
                }};
}

Operation courseOperation(const CourseKind* kind)
{
    std::vector<Parameter> parameters = parametersOf(
        newCourse(*kind), {"radius"}, std::format("Instead of the top visible {} layer", layerKindOf(*kind).adjective));
    if (kind->stage == CourseKind::Stage::River)
        parameters.push_back({"downhill", Parameter::Type::Flag, Parameter::Presence::Optional, "",
                              "Goes on from its last point the way that water would"});
    return {std::format("edit.{}", kind->id),
            kind->label,
            kind->help,
            parameters,
            Operation::Write(std::bind_front(writeCourse, kind)),
            namesBlocksOrBiomes};
}

} // namespace

std::vector<Operation> featureOperations()
{
    using enum Parameter::Presence;
    const Parameter id{"id", Parameter::Type::Text, Required, "", "As the list gives it"};
    std::vector<Parameter> changes{
        id,
        {"at", Parameter::Type::Place, Optional, "x,z", "Moves it, so that it starts here"},
        {"through", Parameter::Type::Places, Optional, "x,z", "Replaces its later points; repeatable"}};
    std::vector<Operation> all;
    for (const BrushType* type : brushTypes) {
        all.push_back(strokeOperation(type));
        addParameters(changes, specsOf(newStroke(*type)));
    }
    for (const CourseKind* kind : courseKinds) {
        all.push_back(courseOperation(kind));
        addParameters(changes, kind->settings());
    }
    // Moving a dab of smoothing reads the land.
    all.push_back({"feature.set", "Adjust", "Change a feature's points, or any setting that it has", changes,
                   writeChangedFeature});
    all.push_back({"feature.delete",
                   "Delete",
                   "Delete a stroke, a stamp, a lake, a river or a path",
                   {id},
                   writeDeletedFeature,
                   [](const OperationArguments&) { return false; }});
    return all;
}

} // namespace terrane
