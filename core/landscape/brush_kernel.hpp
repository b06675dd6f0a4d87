// Stored edits rest on these results, so they must never change. Only exactly rounded operations are used.
#pragma once

#include "landscape/exact_math.hpp"
#include "landscape/guides.hpp"

#include <terrane/multiversion.hpp>
#include <terrane/random.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace terrane {

inline constexpr std::size_t batchSize = 128;
using Lanes = std::array<float, batchSize>;
using Paints = std::array<std::uint32_t, batchSize>;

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

    Lanes valuesOf(const Field& field) const
    {
        Lanes values;
        for (std::size_t at = 0; at < batchSize; ++at)
            values[at] = field.at(x[at], z[at]);
        return values;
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

    /// Moves each position's pair toward `toKeep` and `toLift`, by its weight.
    void blend(const Lanes& weights, float toKeep, float toLift)
    {
        for (std::size_t at = 0; at < batchSize; ++at) {
            keep[at] = keep[at] * (1 - weights[at]) + toKeep * weights[at];
            lift[at] = lift[at] * (1 - weights[at]) + toLift * weights[at];
        }
    }

    /// Applies `upper` after this map.
    void compose(const LinearMap& upper, float strength)
    {
        for (std::size_t at = 0; at < batchSize; ++at) {
            const float kept = 1 + strength * (upper.keep[at] - 1);
            keep[at] *= kept;
            lift[at] = lift[at] * kept + strength * upper.lift[at];
        }
    }
};

/// Holds all that one layer, or a stack of them, asks of a batch of positions.
struct Channels {
    LinearMap ground, trees;
    Paints biomes{}, surfaces{};

    void compose(const Channels& upper, float strength)
    {
        ground.compose(upper.ground, strength);
        trees.compose(upper.trees, strength);
        for (std::size_t at = 0; at < batchSize; ++at) {
            biomes[at] = upper.biomes[at] != 0 ? upper.biomes[at] : biomes[at];
            surfaces[at] = upper.surfaces[at] != 0 ? upper.surfaces[at] : surfaces[at];
        }
    }
};

/// What a brush works with when it applies one stroke to one batch of positions.
struct BrushInput {
    const Guides& guides;
    const Guides::ClippedStroke& stroke;
    float layerStrength;
    PlaceBatch& places;
    /// Says how strongly the brush acts at each position, from 0 to 1. It includes the strength, falloff and roughness.
    const Lanes& weights;
};

inline void paintOver(Paints& paints, std::uint32_t name, const Lanes& weights, float strength, const Lanes& thresholds)
{
    for (std::size_t at = 0; at < batchSize; ++at)
        paints[at] = weights[at] * strength > thresholds[at] ? name : paints[at];
}

/// Applies the heights that the host has worked out for a stroke.
inline void applyRelief(const BrushInput& input, Channels& layer)
{
    const Lanes heights = input.places.valuesOf(*input.guides.field(input.stroke.heightField));
    if (input.stroke.extra != 0)
        layer.ground.blend(input.weights, 0, 0);
    for (std::size_t at = 0; at < batchSize; ++at)
        layer.ground.lift[at] += input.weights[at] * heights[at];
}

/// Levels use the middle of a voxel, so that rounding cannot tip them into the next.
constexpr float middleOfVoxel(float y)
{
    return y + 0.5f;
}

} // namespace terrane
