#include "edit/landscaping.hpp"

#include "edit/layers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>

namespace terrane {
namespace {

/// Returns the mean ground height around each node of a height grid, or nothing if there is no ground.
std::optional<std::vector<std::int16_t>> blurredGround(const Generator& land, glm::ivec2 centre, float radius)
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
    std::map<ColumnPos, std::shared_ptr<const Grounds>> tiles;
    for (int z = cells.min.y; z <= cells.max.y; ++z)
        for (int x = cells.min.x; x <= cells.max.x; ++x) {
            std::shared_ptr<const Grounds>& tile = tiles[{chunkOf(x), chunkOf(z)}];
            if (!tile)
                tile = land.grounds({chunkOf(x), chunkOf(z)}, 1 << shift);
            const std::int16_t ground = (*tile)[pillarAt(withinChunk(x), withinChunk(z))];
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
std::vector<LandStroke> smoothingDabs(const Generator& land, const LandStroke& stroke, const JobControl& job)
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
    std::vector<LandStroke> dabs;
    for (const glm::ivec2 centre : centres) {
        if (auto heightGrid = blurredGround(land, centre, stroke.brush.radius))
            dabs.push_back({stroke.brush, {{centre, centre}}, {}, *std::move(heightGrid)});
        job.report(static_cast<double>(dabs.size()) / static_cast<double>(centres.size()));
    }
    return dabs;
}

/// Works out a sweep's layer and the strokes to store.
struct PlannedSweep {
    Layers layers;
    LayerId layer;
    std::vector<LandStroke> strokes;

    PlannedSweep(const EditContext& context, Sweep sweep, std::string_view layerName)
        : layers(context.world.state().layers)
    {
        if (layerName.empty() && std::ranges::all_of(layers, &Layer::holdsVoxels))
            layers = withNewLayer(layers, std::nullopt, Layer::Kind::Landscape);
        layer = valueOrThrow(layerToWrite(layers, layerName, Layer::Kind::Landscape));

        LandStroke& stroke = sweep.stroke;
        LandBrush& brush = stroke.brush;
        LandStroke trial = stroke;
        if (brush.kind == LandBrush::Kind::Smooth)
            trial.heightGrid.resize(std::size_t{LandStroke::gridSide} * LandStroke::gridSide);
        valueOrThrow(trial.validate());
        if (brush.kind == LandBrush::Kind::Smooth) {
            strokes = smoothingDabs(*landUpToLayer(context.generator), stroke, context.job);
            return;
        }
        if (brush.kind == LandBrush::Kind::Flatten && sweep.levelsAtStart) {
            const std::optional<int> ground = landUpToLayer(context.generator)->groundAt(stroke.path.front().from);
            if (!ground)
                throwError(ErrorCode::Invalid, "there is no ground where the stroke starts, to flatten to");
            brush.amount = static_cast<float>(*ground);
        }
        if (const HeightRange height = context.world.state().recipe.height;
            brush.kind == LandBrush::Kind::Flatten &&
            (brush.amount < static_cast<float>(height.min) || brush.amount > static_cast<float>(height.max)))
            throwError(ErrorCode::OutOfRange, "the level {} is outside the world, where y runs from {} to {}",
                       brush.amount, height.min, height.max);
        strokes.push_back(std::move(stroke));
    }

    /// Higher layers and pads act on the stroke's result, so its input must leave them out.
    std::shared_ptr<const Generator> landUpToLayer(const Generator& generator) const
    {
        std::vector<Landscape::Layer> lower = generator.landscape().layers();
        if (const auto own = std::ranges::find(lower, layer, &Landscape::Layer::id); own != lower.end())
            lower.erase(own + 1, lower.end());
        return generator.withLandscape(std::make_shared<Landscape>(std::move(lower)));
    }
};

std::string_view labelOf(const LandBrush& brush)
{
    constexpr std::array labels{"Raise Land",    "Flatten Land", "Smooth Land",    "Paint Biome",
                                "Paint Surface", "More Trees",   "Erase Landscape"};
    if (brush.amount < 0 && brush.kind != LandBrush::Kind::Flatten)
        return brush.kind == LandBrush::Kind::Raise ? "Lower Land" : "Fewer Trees";
    return labels[std::to_underlying(brush.kind)];
}

} // namespace

Result<Change> applySweep(const EditContext& context, const Sweep& sweep, std::string_view layerName)
{
    return context.world.perform(labelOf(sweep.stroke.brush), [&](Action& action) {
        const PlannedSweep plan(context, sweep, layerName);
        if (plan.layers != action.layers() && !plan.strokes.empty())
            action.setLayers(plan.layers);
        action.addStrokes(plan.layer, plan.strokes);
    });
}

std::shared_ptr<const Landscape> withSweep(const EditContext& context, const Sweep& sweep, std::string_view layerName)
{
    PlannedSweep plan(context, sweep, layerName);
    const Landscape& stored = context.generator.landscape();
    std::vector<Landscape::Layer> layers = stored.layers();
    auto layer = std::ranges::find(layers, plan.layer, &Landscape::Layer::id);
    if (layer == layers.end())
        layer = layers.insert(layers.end(), {plan.layer, 100, {}});
    for (LandStroke& stroke : plan.strokes)
        layer->strokes.push_back(std::make_shared<const LandStroke>(std::move(stroke)));
    return std::make_shared<const Landscape>(std::move(layers), stored.pieces());
}

std::shared_ptr<const Landscape> withStrength(const Landscape& landscape, LayerId layer, int percent)
{
    std::vector<Landscape::Layer> layers = landscape.layers();
    if (const auto found = std::ranges::find(layers, layer, &Landscape::Layer::id); found != layers.end())
        found->strength = percent;
    return std::make_shared<const Landscape>(std::move(layers), landscape.pieces());
}

} // namespace terrane
