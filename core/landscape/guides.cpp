// Stored edits rest on these results, so they must never change. Only exactly rounded operations are used.

#include "landscape/guides.hpp"

#include "landscape/brush_kernel.hpp"

#include <xxhash.h>

namespace terrane {
namespace {

template <bool IsDab>
void updateDistances(const Segment& segment, const PlaceBatch& places, Lanes& squaredDistances)
{
    const glm::vec2 run(segment.to - segment.from);
    const glm::dvec2 from(segment.from);
    const float perSquare = IsDab ? 0 : 1 / (run.x * run.x + run.y * run.y);
    for (std::size_t at = 0; at < batchSize; ++at) {
        const auto dx = static_cast<float>(places.x[at] - from.x);
        const auto dz = static_cast<float>(places.z[at] - from.y);
        const float along = clampToUnit((dx * run.x + dz * run.y) * perSquare);
        const float offX = IsDab ? dx : dx - along * run.x;
        const float offZ = IsDab ? dz : dz - along * run.y;
        const float squared = offX * offX + offZ * offZ;
        squaredDistances[at] = squared < squaredDistances[at] ? squared : squaredDistances[at];
    }
}

/// Returns false if the stroke reaches no position. Roughness cuts valleys into the falloff, and spares the core.
bool computeWeights(const Guides& guides, const Guides::ClippedStroke& stroke, PlaceBatch& places, Lanes& weights)
{
    const LandBrush& brush = stroke.brush;
    const Area near = places.area.grownBy(static_cast<int>(brush.radius) + 1);
    bool reaches = false;
    for (const Segment& segment : std::span(guides.segments).subspan(stroke.firstSegment, stroke.segmentCount))
        if (segment.bounds().touches(near)) {
            if (!std::exchange(reaches, true))
                weights.fill(4 * brush.radius * brush.radius);
            if (segment.from == segment.to)
                updateDistances<true>(segment, places, weights);
            else
                updateDistances<false>(segment, places, weights);
        }
    const float rim = 1.001f * brush.radius * brush.radius;
    if (!reaches || std::ranges::fold_left(weights, 0, [rim](int sum, float squared) {
                        return sum + static_cast<int>(squared < rim);
                    }) == 0)
        return false;

    static constexpr Lanes level{};
    const Lanes& ridges = brush.roughness > 0 ? places.ridgesFor(brush.radius) : level;
    const float perFade = 1 / std::max(brush.radius * static_cast<float>(brush.falloff) / 100, 0.01f);
    const float core = brush.radius - 1 / perFade;
    const float cutting = 0.7f * static_cast<float>(brush.roughness) / 100;
    const float strength = static_cast<float>(brush.strength) / 100;
    // In one loop, GCC would load the ridges only inside the radius, and then not vectorise.
    const float radius = brush.radius;
    Lanes gaps;
    for (std::size_t at = 0; at < batchSize; ++at) {
        gaps[at] = std::sqrt(weights[at]);
        weights[at] = clampToUnit((gaps[at] - core) * perFade * (1 + cutting * (1 - ridges[at])));
    }
    for (std::size_t at = 0; at < batchSize; ++at)
        weights[at] = strength * eased(1 - weights[at]) * (gaps[at] < radius ? 1.0f : 0.0f);
    if (const Field* field = guides.field(stroke.weightField))
        std::ranges::transform(weights, places.valuesOf(*field), weights.begin(), std::multiplies());
    return true;
}

void applyLayerMask(const Field& mask, PlaceBatch& places, Channels& layer)
{
    Lanes outside = places.valuesOf(mask);
    for (float& weight : outside)
        weight = 1 - weight;
    layer.ground.blend(outside, 1, 0);
    layer.trees.blend(outside, 1, 0);
    for (Paints* paints : {&layer.biomes, &layer.surfaces})
        paintOver(*paints, 0, outside, 1, places.thresholds());
}

void applyWorks(const Guides& guides, const PlaceBatch& places, Channels& all)
{
    if (const Field* keep = guides.field(guides.works.keep)) {
        const Lanes kept = places.valuesOf(*keep);
        const Lanes lifts = places.valuesOf(*guides.field(guides.works.lift));
        for (std::size_t at = 0; at < batchSize; ++at) {
            all.ground.keep[at] *= kept[at];
            all.ground.lift[at] = all.ground.lift[at] * kept[at] + lifts[at];
        }
    }
    if (const Field* clearing = guides.field(guides.works.clearing))
        all.trees.blend(places.valuesOf(*clearing), 0, -1);
}

/// Skirts are applied first, so that none spoils a neighbour's level ground.
void applyPads(std::span<const Guides::Pad> pads, const PlaceBatch& places, Channels& all)
{
    for (const bool ofSkirts : {true, false})
        for (const auto& [area, skirt, level] : pads) {
            if (!area.grownBy(skirt).touches(places.area))
                continue;
            Lanes weights;
            Lanes clearing;
            for (std::size_t at = 0; at < batchSize; ++at) {
                const auto dx =
                    static_cast<float>(std::max({area.min.x - places.x[at], places.x[at] - area.max.x, 0.0}));
                const auto dz =
                    static_cast<float>(std::max({area.min.y - places.z[at], places.z[at] - area.max.y, 0.0}));
                const float gap = std::sqrt(dx * dx + dz * dz);
                weights[at] = eased(clampToUnit(1 - gap / (ofSkirts ? static_cast<float>(skirt) : 1)));
                clearing[at] = gap < Guides::Pad::minSkirt ? 1 : 0;
            }
            all.ground.blend(weights, 0, middleOfVoxel(static_cast<float>(level)));
            all.trees.blend(clearing, 0, -1);
        }
}

TERRANE_MULTIVERSION void sampleBatch(const Guides& guides, PlaceBatch& places, std::span<TerraneGuide> out)
{
    Channels all;
    auto strokes = guides.strokes.begin();
    for (const auto& [strength, strokeCount, maskField] : guides.layers) {
        Channels layer;
        Lanes weights;
        for (const auto end = strokes + strokeCount; strokes != end; ++strokes)
            if (computeWeights(guides, *strokes, places, weights))
                strokes->brush.type().apply({guides, *strokes, strength, places, weights}, layer);
        if (const Field* mask = guides.field(maskField))
            applyLayerMask(*mask, places, layer);
        all.compose(layer, strength);
    }
    applyWorks(guides, places, all);
    applyPads(guides.pads, places, all);
    for (std::size_t at = 0; at < out.size(); ++at)
        out[at] = {all.ground.keep[at], all.ground.lift[at], all.trees.lift[at], all.biomes[at], all.surfaces[at]};
}

} // namespace

std::uint64_t Guides::digest() const
{
    static_assert(sizeof(ClippedStroke) == 40 && sizeof(Layer) == 12 && sizeof(Pad) == 24, "padding would be hashed");
    if (empty())
        return 0;
    std::uint64_t digest = 0;
    const auto add = [&](const auto&... arrays) {
        ((digest = XXH3_64bits_withSeed(arrays.data(), std::span(arrays).size_bytes(), digest)), ...);
    };
    add(layers, strokes, segments, heightGrids, pads);
    for (const std::string& name : names)
        add(name);
    return digest;
}

Guides Guides::paintsOnly() const
{
    Guides kept{{}, {}, segments, {}, {}, names, {}, fields};
    auto stroke = strokes.begin();
    for (const Layer& layer : layers) {
        kept.layers.push_back({layer.strength, 0, layer.maskField});
        for (const auto end = stroke + layer.strokeCount; stroke != end; ++stroke)
            if (const BrushType& type = stroke->brush.type(); type.paint != BrushType::Paint::None || type.erases) {
                kept.strokes.push_back(*stroke);
                ++kept.layers.back().strokeCount;
            }
    }
    return kept;
}

void Guides::sample(std::span<const double> x, std::span<const double> z, std::span<TerraneGuide> out) const
{
    precondition(x.size() >= out.size() && z.size() >= out.size());
    for (std::size_t first = 0; first < out.size(); first += batchSize) {
        const std::size_t count = std::min(batchSize, out.size() - first);
        PlaceBatch places(x.subspan(first, count), z.subspan(first, count));
        sdk::dispatch<sampleBatch>(*this, places, out.subspan(first, count));
    }
}

std::vector<float> Guides::weightsOf(const ClippedStroke& stroke, const Places& places) const
{
    std::vector<float> all(places.size());
    for (std::size_t first = 0; first < all.size(); first += batchSize) {
        const std::size_t count = std::min(batchSize, all.size() - first);
        PlaceBatch batch(std::span(places.x).subspan(first, count), std::span(places.z).subspan(first, count));
        if (Lanes weights; computeWeights(*this, stroke, batch, weights))
            std::ranges::copy(std::span(weights).first(count), &all[first]);
    }
    return all;
}

} // namespace terrane
