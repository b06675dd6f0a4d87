#include "edit/landscaping.hpp"

#include "base/text.hpp"
#include "edit/layers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>

namespace terrane {
namespace {

/// Returns the mean ground height around each node of a height grid, or nothing if there is no ground.
std::optional<std::vector<std::int16_t>> blurredGround(const LandReader& beneath, glm::ivec2 centre, float radius)
{
    constexpr int side = LandStroke::gridSide;
    const double spacing = radius / LandStroke::gridNodesPerRadius;
    const int shift = std::bit_width(static_cast<unsigned>(radius) / 16);
    const Area cells = [&] {
        const Area metres = Area{centre, centre}.grownBy(static_cast<int>((LandStroke::gridMiddle + 1) * spacing));
        return Area{metres.min >> shift, metres.max >> shift};
    }();

    // Each sample is shared among the four nodes around it. The border holds what falls outside.
    struct Sum {
        double height = 0, weight = 0;
    };
    std::array<std::array<Sum, side + 4>, side + 4> sums{};
    Sum whole;
    LandReader land = beneath.withStep(1 << shift);
    for (int z = cells.min.y; z <= cells.max.y; ++z)
        for (int x = cells.min.x; x <= cells.max.x; ++x) {
            const std::int16_t ground = land.atCell({x, z}).ground;
            if (ground == noGround)
                continue;
            const glm::dvec2 place =
                glm::dvec2(glm::ivec2(x, z) * (1 << shift) - centre) / spacing + (LandStroke::gridMiddle + 2.0);
            for (int corner = 0; corner < 4; ++corner) {
                const glm::ivec2 node = glm::ivec2(place) + glm::ivec2(corner % 2, corner / 2);
                const glm::dvec2 near = 1.0 - glm::abs(place - glm::dvec2(node));
                sums[node.y][node.x].height += near.x * near.y * ground;
                sums[node.y][node.x].weight += near.x * near.y;
            }
            whole = {whole.height + ground, whole.weight + 1};
        }
    if (whole.weight == 0)
        return std::nullopt;

    std::vector<std::int16_t> heightGrid;
    for (int at = 0; at < side * side; ++at) {
        const Sum& own = sums[at / side + 2][at % side + 2];
        const Sum& sum = own.weight > 0 ? own : whole;
        heightGrid.push_back(
            static_cast<std::int16_t>(std::lround((sum.height / sum.weight + 0.5) * LandStroke::gridUnitsPerMetre)));
    }
    return heightGrid;
}

/// A height grid covers only one spot, so a path becomes dabs half a radius apart.
std::vector<Feature> smoothingDabs(const LandReader& land, const LandStroke& stroke, const JobControl& job)
{
    const double spacing = stroke.brush.radius / 2;
    std::vector<glm::ivec2> centres;
    for (const auto& [from, to] : stroke.path) {
        const int steps = static_cast<int>(4 * glm::distance(glm::dvec2(from), glm::dvec2(to)) / spacing) + 1;
        for (int step = 0; step <= steps; ++step) {
            const glm::dvec2 place = glm::round(glm::mix(glm::dvec2(from), glm::dvec2(to), 1.0 * step / steps));
            if (centres.empty() || glm::distance(place, glm::dvec2(centres.back())) >= spacing)
                centres.emplace_back(place);
        }
        if (centres.size() > LandStroke::maxSegments)
            throwError(ErrorCode::TooLarge, "one stroke may smooth a path of {} radii; do it in parts",
                       LandStroke::maxSegments / 2);
    }
    std::vector<Feature> dabs;
    for (const glm::ivec2 centre : centres) {
        if (auto heightGrid = blurredGround(land, centre, stroke.brush.radius))
            dabs.emplace_back(LandStroke{stroke.brush, {{centre, centre}}, {}, *std::move(heightGrid), stroke.options});
        job.report(static_cast<double>(dabs.size()) / static_cast<double>(centres.size()));
    }
    return dabs;
}

LayerId layerForFeature(Action& action, std::string_view name, const LayerKind& kind)
{
    if (name.empty() && !std::ranges::contains(action.layers(), &kind, &Layer::kind))
        action.setLayers(withNewLayer(action.layers(), std::nullopt, kind));
    return valueOrThrow(layerToWrite(action.layers(), name, kind));
}

/// Any layer can be marked. Without a name, it is the top one whose mask asks for that.
LayerId layerToMark(const Layers& layers, std::string_view name)
{
    if (!name.empty())
        return valueOrThrow(layerToWrite(layers, name, *layers[indexOfLayer(layers, name)].kind));
    for (const Layer& layer : layers | std::views::reverse)
        if (layer.visible && layer.readsPaint())
            return layer.id;
    throwError(ErrorCode::Invalid, "no visible layer has painted in its mask; name the layer to paint");
}

/// Higher layers, courses and pads act on a stroke's result, so its input must leave them out.
LandReader landUpTo(const Generator& generator, FeatureId id)
{
    const Landscape& landscape = generator.landscape();
    const auto own = std::ranges::find(landscape.layers(), id.layer, &Landscape::Layer::id);
    Stage stage{Stage::Upto::Strokes};
    if (own != landscape.layers().end()) {
        stage = landscape.beneathLayer(own - landscape.layers().begin());
        for (const Landscape::Item& item : own->features)
            stage.strokeCount += own->strength > 0 && item.id < id && kindOf(*item.feature) != markBrush.id ? 1 : 0;
    }
    return generator.land().reader(1, stage);
}

void requireLevelsInWorld(const Feature& feature, HeightRange height)
{
    std::optional<double> level = optionsOf(feature).level("level");
    if (const auto* stroke = std::get_if<LandStroke>(&feature);
        stroke && stroke->brush.type().amount == BrushType::Amount::Level)
        level = stroke->brush.amount;
    if (level && (*level < height.min || *level > height.max))
        throwError(ErrorCode::OutOfRange, "the level {} is outside the world, where y runs from {} to {}", *level,
                   height.min, height.max);
}

} // namespace

void addSweep(Action& action, const EditContext& context, Sweep sweep, std::string_view layerName)
{
    LandStroke& stroke = sweep.stroke;
    LandBrush& brush = stroke.brush;
    // Other layers hold no strokes but their marks.
    if (brush.type().erases && !layerName.empty() &&
        action.layers()[indexOfLayer(action.layers(), layerName)].kind->makeFinish)
        brush = {markBrush.number, brush.strength, brush.falloff, brush.roughness, brush.radius, -1};
    if (brush.type().usesHeightGrid)
        stroke.heightGrid.resize(std::size_t{LandStroke::gridSide} * LandStroke::gridSide);
    valueOrThrow(stroke.validate());

    const Layers before = action.layers();
    const auto named = std::ranges::find(before, trimmed(layerName), &Layer::name);
    const LayerId existing = named != before.end() ? named->id : layerToWrite(before, {}, landscapeLayers).value_or(0);
    const auto beneath = [&] { return landUpTo(context.generator, {existing, FeatureId::maxNumber + 1}); };
    if (brush.type().amount == BrushType::Amount::Level && sweep.levelsAtStart) {
        const Spot start = beneath().at(stroke.path.front().from);
        if (!start.hasGround())
            throwError(ErrorCode::Invalid, "there is no ground where the stroke starts, to flatten to");
        brush.amount = start.ground;
    }
    requireLevelsInWorld(stroke, action.recipe().height);
    const std::vector<Feature> features =
        brush.type().usesHeightGrid ? smoothingDabs(beneath(), stroke, context.job) : std::vector<Feature>{stroke};
    if (named != before.end() && brush.type().effect == BrushType::Effect::Marks &&
        named->kind->makeFinish != nullptr && !named->readsPaint() && context.warn)
        context.warn(std::format("the paint will not show until the mask of {:?} has painted in it", named->name));
    if (!features.empty())
        action.addFeatures(brush.type().effect == BrushType::Effect::Marks
                               ? layerToMark(before, layerName)
                               : layerForFeature(action, layerName, landscapeLayers),
                           features);
}

void addCourse(Action& action, const Course& course, std::string_view layerName)
{
    requireLevelsInWorld(course, action.recipe().height);
    action.addFeatures(layerForFeature(action, layerName, layerKindOf(*course.kind)), std::vector<Feature>{course});
}

void replaceFeature(Action& action, const EditContext& context, FeatureId id, Feature feature)
{
    const std::optional<Feature> before = action.feature(id);
    if (before == feature)
        return;
    valueOrThrow(validate(feature));
    requireLevelsInWorld(feature, action.recipe().height);
    if (auto* stroke = std::get_if<LandStroke>(&feature);
        stroke != nullptr && stroke->brush.type().usesHeightGrid && before &&
        (pointsOf(*before) != pointsOf(feature) || halfWidthOf(*before) != halfWidthOf(feature))) {
        if (pointsOf(feature).size() > 1)
            throwError(ErrorCode::Invalid, "a dab of smoothing has one point");
        stroke->heightGrid =
            blurredGround(landUpTo(context.generator, id), stroke->path.front().from, stroke->brush.radius)
                .value_or(stroke->heightGrid);
    }
    action.setFeature(id, feature);
}

const char* labelOf(const BrushType& type, bool isNegative)
{
    return (isNegative ? type.opposite.value_or(type.mode) : type.mode).label;
}

} // namespace terrane
