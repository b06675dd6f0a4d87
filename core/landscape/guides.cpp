// Stored edits rest on these results, so they must never change. Only exactly rounded operations are used.

#include "landscape/guides.hpp"

#include "noise/noise.hpp"

#include <terrane/multiversion.hpp>
#include <terrane/random.hpp>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace terrane {
namespace {

constexpr std::size_t batchSize = 128;
using Lanes = std::array<float, batchSize>;
using Paints = std::array<std::uint32_t, batchSize>;
using BrushKind = LandBrush::Kind;

constexpr float clampToUnit(float value)
{
    const float positive = value > 0 ? value : 0;
    return positive < 1 ? positive : 1;
}

constexpr float eased(float share)
{
    return share * share * (3 - 2 * share);
}

/// Holds a batch of positions, with the noise that all strokes share. The noise ignores the world's seed, so strokes
/// keep their shape when that changes.
class PlaceBatch {
public:
    PlaceBatch(std::span<const double> xs, std::span<const double> zs)
    {
        std::fill(std::ranges::copy(xs, x.begin()).out, x.end(), xs.back());
        std::fill(std::ranges::copy(zs, z.begin()).out, z.end(), zs.back());
        const auto [west, east] = std::ranges::minmax(x);
        const auto [north, south] = std::ranges::minmax(z);
        area = Area{{west, north}, {east, south}}.grownBy(1);
    }

    /// Returns values from 0 in valleys to 1 on crests, which lie about a radius apart.
    const Lanes& ridgesFor(float radius)
    {
        const int octave = std::clamp(std::bit_width(static_cast<unsigned>(radius)) - 4, 0, octaveCount - 1);
        while (octavesKnown_ <= octave)
            addOctave();
        return ridges_[octave];
    }

    /// Returns the weight above which each position is painted. It is noisy, so that paint fades without a hard edge.
    const Lanes& thresholds()
    {
        if (!std::exchange(hasThresholds_, true)) {
            const TerraneNoise blotches{TERRANE_NOISE_GRADIENT, TERRANE_FRACTAL_SUM, 99, 3, 24, 2, 0.5f};
            noiseTable().sample2(&blotches, batchSize, x.data(), z.data(), thresholds_.data());
            for (std::size_t at = 0; at < batchSize; ++at) {
                sdk::Random random(0, static_cast<int>(std::floor(x[at])), static_cast<int>(std::floor(z[at])));
                thresholds_[at] = 0.01f + 0.98f * clampToUnit(0.4f + 1.3f * thresholds_[at] + 0.2f * random.unit());
            }
        }
        return thresholds_;
    }

    std::array<double, batchSize> x, z;
    Area area{};

private:
    static constexpr int octaveCount = 10;

    /// Finer ridges grow on the crests of coarser ones, and leave their valleys smooth.
    void addOctave()
    {
        const int octave = octavesKnown_++;
        const TerraneNoise noise{TERRANE_NOISE_GRADIENT,
                                 TERRANE_FRACTAL_SUM,
                                 static_cast<std::uint32_t>(octave),
                                 1,
                                 11.3 * (1 << octave),
                                 2,
                                 1};
        Lanes& ridges = ridges_[octave];
        noiseTable().sample2(&noise, batchSize, x.data(), z.data(), ridges.data());
        for (std::size_t at = 0; at < batchSize; ++at) {
            const float crest = clampToUnit(1 - 1.5f * std::abs(ridges[at]));
            const float finer = octave == 0 ? 0.5f : ridges_[octave - 1][at];
            ridges[at] = 0.5f * crest * crest + 0.5f * finer * (0.55f + 0.45f * crest);
        }
    }

    std::array<Lanes, octaveCount> ridges_;
    Lanes thresholds_;
    int octavesKnown_ = 0;
    bool hasThresholds_ = false;
};

/// Holds the function `keep * beneath + lift` for each position.
struct LinearMap {
    Lanes keep, lift{};

    LinearMap() { keep.fill(1); }

    void blend(const Lanes& weights, float toKeep, float toLift)
    {
        for (std::size_t at = 0; at < batchSize; ++at) {
            keep[at] = keep[at] * (1 - weights[at]) + toKeep * weights[at];
            lift[at] = lift[at] * (1 - weights[at]) + toLift * weights[at];
        }
    }

    void cover(const LinearMap& upper, float strength)
    {
        for (std::size_t at = 0; at < batchSize; ++at) {
            const float kept = 1 + strength * (upper.keep[at] - 1);
            keep[at] *= kept;
            lift[at] = lift[at] * kept + strength * upper.lift[at];
        }
    }
};

struct Channels {
    LinearMap ground, trees;
    Paints biomes{}, surfaces{};

    void cover(const Channels& upper, float strength)
    {
        ground.cover(upper.ground, strength);
        trees.cover(upper.trees, strength);
        for (std::size_t at = 0; at < batchSize; ++at) {
            biomes[at] = upper.biomes[at] != 0 ? upper.biomes[at] : biomes[at];
            surfaces[at] = upper.surfaces[at] != 0 ? upper.surfaces[at] : surfaces[at];
        }
    }
};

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

/// Returns false if the mark reaches no position. Roughness cuts valleys into the falloff, and spares the core.
bool computeWeights(const Guides& guides, const Guides::Mark& mark, PlaceBatch& places, Lanes& weights)
{
    const LandBrush& brush = mark.brush;
    const Area near = places.area.grownBy(static_cast<int>(brush.radius) + 1);
    bool reaches = false;
    for (const Segment& segment : std::span(guides.segments).subspan(mark.firstSegment, mark.segmentCount))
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
    for (std::size_t at = 0; at < batchSize; ++at) {
        const float gap = std::sqrt(weights[at]);
        const float faded = clampToUnit((gap - core) * perFade * (1 + cutting * (1 - ridges[at])));
        weights[at] = gap < brush.radius ? strength * eased(1 - faded) : 0;
    }
    return true;
}

/// Away from where it starts, a rough stroke breaks into summits and saddles.
void raiseGround(const Guides::Mark& mark, PlaceBatch& places, const Lanes& weights, Lanes& lift)
{
    const LandBrush& brush = mark.brush;
    const Lanes& ridges = brush.roughness > 0 ? places.ridgesFor(brush.radius) : weights;
    const glm::dvec2 origin(mark.origin);
    const float perSummit = 7 / brush.radius;
    const float relief = 1.7f * static_cast<float>(brush.roughness) / 100;
    for (std::size_t at = 0; at < batchSize; ++at) {
        const auto dx = static_cast<float>(places.x[at] - origin.x);
        const auto dz = static_cast<float>(places.z[at] - origin.y);
        const float away = clampToUnit(std::sqrt(dx * dx + dz * dz) * perSummit);
        const float share = 1 + relief * away * (ridges[at] - 0.65f);
        lift[at] += brush.amount * weights[at] * share;
    }
}

/// Weighs one row or column of a height grid with a quadratic B-spline, so that the land has no creases.
void shareOfNode(const Lanes& nodes, int node, Lanes& shares)
{
    const auto squareIfPositive = [](float value) { return 0.5f * value * (value + std::abs(value)); };
    for (std::size_t at = 0; at < batchSize; ++at) {
        const float off = std::abs(nodes[at] - static_cast<float>(node - LandStroke::gridMiddle));
        shares[at] = 0.5f * squareIfPositive(1.5f - off) - 1.5f * squareIfPositive(0.5f - off);
    }
}

/// Summing over every node near the batch takes no look-ups, so it vectorises.
void smoothGround(const Guides& guides, const Guides::Mark& mark, const PlaceBatch& places, const Lanes& weights,
                  LinearMap& ground)
{
    constexpr int side = LandStroke::gridSide;
    const float perNode = LandStroke::gridNodesPerRadius / mark.brush.radius;
    Lanes nodesX;
    Lanes nodesZ;
    for (std::size_t at = 0; at < batchSize; ++at) {
        nodesX[at] = static_cast<float>(places.x[at] - mark.origin.x) * perNode;
        nodesZ[at] = static_cast<float>(places.z[at] - mark.origin.y) * perNode;
    }
    const auto nodeAt = [&](glm::ivec2 place, float shift) {
        return glm::ivec2(
            glm::clamp(glm::vec2(place - mark.origin) * perNode + (LandStroke::gridMiddle + shift), 0.0f, side - 1.0f));
    };
    const Area near{nodeAt(places.area.min, -0.6f), nodeAt(places.area.max, 1.6f)};
    std::array<Lanes, side> sharesX;
    for (int x = near.min.x; x <= near.max.x; ++x)
        shareOfNode(nodesX, x, sharesX[x]);

    Lanes heights{};
    for (int z = near.min.y; z <= near.max.y; ++z) {
        Lanes sharesZ;
        shareOfNode(nodesZ, z, sharesZ);
        for (int x = near.min.x; x <= near.max.x; ++x) {
            const float height =
                static_cast<float>(guides.heightGrids[mark.extra + x + side * z]) / LandStroke::gridUnitsPerMetre;
            for (std::size_t at = 0; at < batchSize; ++at)
                heights[at] += sharesX[x][at] * sharesZ[at] * height;
        }
    }
    ground.blend(weights, 0, 0);
    for (std::size_t at = 0; at < batchSize; ++at)
        ground.lift[at] += weights[at] * heights[at];
}

void paintOver(Paints& paints, std::uint32_t name, const Lanes& weights, float strength, const Lanes& thresholds)
{
    for (std::size_t at = 0; at < batchSize; ++at)
        paints[at] = weights[at] * strength > thresholds[at] ? name : paints[at];
}

/// Levels use the middle of a voxel, so that rounding cannot tip them into the next.
constexpr float middleOfVoxel(float y)
{
    return y + 0.5f;
}

void applyMark(const Guides& guides, const Guides::Mark& mark, float layerStrength, PlaceBatch& places,
               const Lanes& weights, Channels& layer)
{
    switch (mark.brush.kind) {
    case BrushKind::Raise: raiseGround(mark, places, weights, layer.ground.lift); break;
    case BrushKind::Flatten: layer.ground.blend(weights, 0, middleOfVoxel(mark.brush.amount)); break;
    case BrushKind::Smooth: smoothGround(guides, mark, places, weights, layer.ground); break;
    case BrushKind::Biome:
    case BrushKind::Surface:
        paintOver(mark.brush.kind == BrushKind::Biome ? layer.biomes : layer.surfaces, mark.extra, weights,
                  layerStrength, places.thresholds());
        break;
    case BrushKind::Trees: layer.trees.blend(weights, 0, mark.brush.amount); break;
    case BrushKind::Erase:
        layer.ground.blend(weights, 1, 0);
        layer.trees.blend(weights, 1, 0);
        if (guides.paints())
            for (Paints* paints : {&layer.biomes, &layer.surfaces})
                paintOver(*paints, 0, weights, 1, places.thresholds());
        break;
    }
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
    auto marks = guides.marks.begin();
    for (const auto& [strength, markCount] : guides.layers) {
        Channels layer;
        Lanes weights;
        for (const auto end = marks + markCount; marks != end; ++marks)
            if (computeWeights(guides, *marks, places, weights))
                applyMark(guides, *marks, strength, places, weights, layer);
        all.cover(layer, strength);
    }
    applyPads(guides.pads, places, all);
    for (std::size_t at = 0; at < out.size(); ++at)
        out[at] = {all.ground.keep[at], all.ground.lift[at], all.trees.lift[at], all.biomes[at], all.surfaces[at]};
}

} // namespace

std::uint64_t Guides::digest() const
{
    static_assert(sizeof(Mark) == 32 && sizeof(Layer) == 8 && sizeof(Pad) == 24, "padding would be hashed");
    if (empty())
        return 0;
    std::uint64_t digest = 0;
    const auto add = [&](const auto&... arrays) {
        ((digest = XXH3_64bits_withSeed(arrays.data(), std::span(arrays).size_bytes(), digest)), ...);
    };
    add(layers, marks, segments, heightGrids, pads);
    for (const std::string& name : names)
        add(name);
    return digest;
}

Guides Guides::paintsOnly() const
{
    Guides kept{{}, {}, segments, {}, {}, names};
    auto mark = marks.begin();
    for (const Layer& layer : layers) {
        kept.layers.push_back({layer.strength, 0});
        for (const auto end = mark + layer.markCount; mark != end; ++mark)
            if (const BrushKind kind = mark->brush.kind;
                kind == BrushKind::Biome || kind == BrushKind::Surface || kind == BrushKind::Erase) {
                kept.marks.push_back(*mark);
                ++kept.layers.back().markCount;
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
        sampleBatch(*this, places, out.subspan(first, count));
    }
}

} // namespace terrane
