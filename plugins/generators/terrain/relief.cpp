#include "relief.hpp"

#include "common/dressing/site.hpp"

#include <terrane/multiversion.hpp>

#include <cmath>

namespace terrain {

/// Holds each stage's values for some places, and is small enough for the L1 cache.
struct Relief::Batch {
    using Field = Watercourses::Field;

    struct Sloped {
        Field value, slopeX, slopeZ;
    };

    Field smoothInland, uplift, ruggedness, crags, warmth, moisture, woods, fields, dunePhase;
    Sloped inland, faults, plateaus, peaks, hills, land;
    Watercourses::Valleys valleys;
    Field gullyDepth, mesa, cliffs;
};

namespace {

using Batch = Relief::Batch;

struct Shape {
    float height, gullyDepth;
};

/// Returns the land before it erodes, as it would be some metres along x and z if every noise kept its slope.
[[gnu::always_inline]] inline Shape shapeAt(const Batch& b, std::size_t at, const Uplands& uplands, float dx, float dz)
{
    const auto moved = [&](const Batch::Sloped& noise) {
        return noise.value[at] + dx * noise.slopeX[at] + dz * noise.slopeZ[at];
    };
    const Uplands::Sample sample{moved(b.inland), b.smoothInland[at], moved(b.faults), b.uplift[at], moved(b.plateaus)};
    const float inland = sample.inland;
    const float hills = moved(b.hills);
    const float rugged = ease(-0.2f, 0.25f, b.ruggedness[at]);

    // Ridges run where the peak noise is zero, rounded just enough that the way down turns smoothly. The hills' noise
    // breaks each into summits and saddles.
    const float range = uplands.relief * Continents::risen(sample.uplift, minOf(sample.smoothInland, 3 * inland)) *
                        ease(0.17f, 0, absOf(sample.fault));
    const float peak = moved(b.peaks);
    const float fall = 1 / (1 + 3.9f * std::sqrt(peak * peak + 0.0003f));
    const float peaks = range * maxOf(0.72f + 0.85f * hills, 0.3f) * fall * fall;
    const float hillHeight = uplands.lowlands * (34 + 76 * rugged) * ease(0, 0.04f, inland) *
                             (1 - 0.8f * range / maxOf(uplands.relief, 120));
    const float rolling = hillHeight * maxOf(hills + 0.3f, 0.25f * (hills + 0.3f));
    const float buttes =
        uplands.lowlands * b.mesa[at] * (30 * ease(-0.02f, 0.07f, hills) + 24 * ease(0.13f, 0.2f, hills));
    const float seaCliff = uplands.lowlands * ease(0.04f, 0.18f, b.ruggedness[at]) * (27 + 30 * hills) *
                           ease(0, 0.0032f, inland + 0.012f * hills) * ramp(0.12f, 0.02f, inland);
    const float seaBed = 5 * ease(0.001f, -0.016f, inland) + (30 - 26 * hills) * ease(-0.005f, -0.13f, inland);
    const float free =
        uplands.heightAt(sample) + 2.6f * ramp(0, 0.007f, inland) - seaBed + seaCliff + peaks + rolling + buttes;

    // The land comes down to the rivers before it erodes, so that gullies run into them. A gorge is a narrow valley.
    const Watercourses::Valleys& valleys = b.valleys;
    const float bank = valleys.bank[at] + (dx * valleys.awayX[at] + dz * valleys.awayZ[at]) /
                                              std::sqrt(valleys.awayX[at] * valleys.awayX[at] +
                                                        valleys.awayZ[at] * valleys.awayZ[at] + 1e-7f);
    const float gorge = maxOf(ease(0.02f, 0.2f, b.crags[at] + 0.5f * b.ruggedness[at]), b.mesa[at]);
    const float width = Watercourses::valleyWidth - 45 + 70 * b.woods[at];
    const float side = mix(ease(-8, width, bank), 0.62f * ease(1, 30, bank) + 0.38f * ease(0, width, bank), gorge);
    // A river that has reached the sea raises no banks there.
    const float floor = mix(minOf(free, 1.2f), valleys.level[at] + 0.7f, ramp(0.6f, 0.9f, valleys.level[at]));
    return {mix(floor, free, side), (0.062f * range + 0.075f * hillHeight) * ease(4, 75, bank)};
}

/// Turns the noises of the continents into distances inland, and into ranges.
void placeContinents(Batch& b, const Continents& continents, std::span<const double> x, std::span<const double> z)
{
    for (std::size_t at = 0; at < x.size(); ++at) {
        const float noise = b.inland.value[at];
        const float inland = b.inland.value[at] = continents.inlandAt(noise, x[at], z[at]);
        if (continents.island.exists()) {
            b.inland.slopeX[at] = continents.inlandAt(noise + b.inland.slopeX[at], x[at] + 1, z[at]) - inland;
            b.inland.slopeZ[at] = continents.inlandAt(noise + b.inland.slopeZ[at], x[at], z[at] + 1) - inland;
        }
        b.smoothInland[at] = continents.inlandAt(b.smoothInland[at], x[at], z[at]);
        b.uplift[at] = continents.upliftAt(b.uplift[at], x[at], z[at]);
        b.faults.value[at] -= continents.faultLevel;
    }
}

TERRANE_MULTIVERSION void shapeLand(Batch& __restrict b, const Uplands& __restrict uplands, float warmthShift)
{
    for (std::size_t at = 0; at < Watercourses::batch; ++at) {
        b.warmth[at] = minOf(maxOf(2.5f * b.warmth[at] + warmthShift, -1), 1);
        b.moisture[at] = minOf(maxOf(2.5f * b.moisture[at], -1), 1);
        b.mesa[at] =
            mesaClimate(b.warmth[at], b.moisture[at]) * ease(-0.05f, 0.05f, b.ruggedness[at]) *
            ease(0.01f, 0.03f, b.inland.value[at]) *
            ramp(0.45f, 0.15f, Uplands::foothills({0, b.smoothInland[at], b.faults.value[at], b.uplift[at], 0}));
    }
    for (std::size_t at = 0; at < Watercourses::batch; ++at) {
        const Shape here = shapeAt(b, at, uplands, 0, 0);
        b.land.value[at] = here.height;
        b.land.slopeX[at] = shapeAt(b, at, uplands, 1, 0).height - here.height;
        b.land.slopeZ[at] = shapeAt(b, at, uplands, 0, 1).height - here.height;
        b.gullyDepth[at] = here.gullyDepth;
    }
}

Broad finish(const Batch& b, std::size_t at, const Uplands& uplands)
{
    const float inland = b.inland.value[at];
    const float bank = b.valleys.bank[at];
    const float drop = b.valleys.drop[at] * ramp(120, 30, bank);
    float height = b.land.value[at];
    float steepness =
        std::sqrt(b.land.slopeX[at] * b.land.slopeX[at] + b.land.slopeZ[at] * b.land.slopeZ[at] + drop * drop);

    // Knolls and hollows break up every slope.
    height += uplands.lowlands * b.fields[at] * (4 + 12 * minOf(steepness, 0.6f)) * ramp(3, 45, bank) *
              ramp(0, 0.02f, inland);

    // A dune climbs gently from the wind, and slips steeply in its lee.
    const float dunes = ease(0.42f, 0.52f, b.warmth[at]) * ease(-0.18f, -0.3f, b.moisture[at]) * (1 - b.mesa[at]) *
                        ramp(0.6f, 0.25f, steepness) * ramp(20, 90, bank) * ramp(0.004f, 0.02f, inland) *
                        ramp(0.42f, 0.3f, height / maxOf(uplands.relief, 120));
    const float phase = b.dunePhase[at];
    const float dune = minOf(phase / 0.74f, (1 - phase) / 0.26f);
    height += dunes * uplands.lowlands * dune * (0.55f + 0.45f * dune) * maxOf(11 + 16 * b.fields[at], 2);

    const float marsh = marshClimate(b.warmth[at], b.moisture[at]) * ease(20, 9, height) *
                        ease(0.002f, 0.012f, inland) * mix(ramp(3, 0.6f, b.valleys.level[at]), 1, ramp(120, 230, bank));
    height = mix(height, 0.3f, marsh);
    // Peaks bend under the top of the world instead of being cut off by it.
    const float excess = maxOf(height - 0.8f * uplands.headroom, 0);
    const float bend = 1 / (1 + excess / (0.16f * uplands.headroom));
    height += excess * (bend - 1);
    steepness *= bend * bend * (1 - marsh);

    const float rocky = b.crags[at] + 0.5f * b.ruggedness[at];
    const float cliffs =
        maxOf(ease(0.36f - rocky, 0.66f - rocky, steepness) * ramp(0.15f, 0.3f, steepness) *
                  ease(-0.22f, 0.08f,
                       b.fields[at] + b.woods[at] - 0.3f * maxOf(height / maxOf(uplands.relief, 120) - 0.45f, 0)),
              b.mesa[at] * ramp(0.1f, 0.3f, steepness));
    const float stony =
        maxOf(ease(-0.3f, 0.2f, rocky + 0.45f * steepness - 0.1f), 0.9f * ramp(0.08f, 0.4f, steepness)) * (1 - dunes) *
        (1 - marsh);
    return {height,
            steepness,
            bank,
            b.valleys.level[at],
            drop,
            inland,
            b.warmth[at],
            b.moisture[at],
            b.woods[at],
            b.mesa[at],
            marsh,
            cliffs * (1 - dunes),
            stony,
            dunes,
            (55 * b.crags[at] + 16 * b.woods[at]) * (1 - 0.8f * b.mesa[at]),
            b.fields[at]};
}

} // namespace

Relief::Relief(const terrane::sdk::Setup& setup)
    : uplands_(setup),
      rivers_(uplands_, setup.seed("rivers")),
      warmthShift_(static_cast<float>(setup.number("warmth"))),
      bend_(setup.noise("bend", {.wavelength = 900, .octaves = 2})),
      meander_(setup.noise("meander", {.wavelength = 300, .octaves = 3, .gain = 0.45f})),
      peaks_(setup.noise("peaks", {.wavelength = 280 + 1.6 * uplands_.relief, .octaves = 3, .gain = 0.36f})),
      hills_(setup.noise("hills", {.wavelength = 400, .octaves = 4, .gain = 0.43f})),
      ruggedness_(setup.noise("ruggedness", {.wavelength = 1900, .octaves = 2})),
      crags_(setup.noise("crags", {.wavelength = 620, .octaves = 2})),
      gullies_(setup.noise("gullies", {.wavelength = 70 + 0.4 * uplands_.relief, .octaves = 4, .gain = 0.5f})),
      warmth_(setup.noise("warmth", {.wavelength = 5200 * uplands_.continents.scale, .octaves = 3, .gain = 0.35f})),
      moisture_(setup.noise("moisture", {.wavelength = 2900 * uplands_.continents.scale, .octaves = 3, .gain = 0.4f})),
      woods_(setup.noise("woods", {.wavelength = 300, .octaves = 4, .gain = 0.56f})),
      fields_(setup.noise("fields", {.wavelength = 95, .octaves = 2}))
{
}

void Relief::sample(std::span<const double> x, std::span<const double> z, Batch& b) const
{
    const auto part = [&](Batch::Field& field) { return std::span(field).first(x.size()); };
    const auto sampleSloped = [&](const terrane::sdk::Noise& noise, Batch::Sloped& field) {
        noise.sampleWithSlope(x, z, part(field.value), part(field.slopeX), part(field.slopeZ));
    };
    const Continents& continents = uplands_.continents;
    sampleSloped(continents.detailed, b.inland);
    sampleSloped(continents.faults, b.faults);
    sampleSloped(uplands_.plateaus, b.plateaus);
    sampleSloped(hills_, b.hills);
    continents.smooth.sample(x, z, part(b.smoothInland));
    continents.uplift.sample(x, z, part(b.uplift));
    placeContinents(b, continents, x, z);
    // Away from the ranges, the peak noise is multiplied by zero.
    if (std::ranges::any_of(part(b.faults.value), [](float fault) { return absOf(fault) < 0.18f; }))
        sampleSloped(peaks_, b.peaks);
    ruggedness_.sample(x, z, part(b.ruggedness));
    crags_.sample(x, z, part(b.crags));
    warmth_.sample(x, z, part(b.warmth));
    moisture_.sample(x, z, part(b.moisture));
    for (std::size_t at = 0; at < x.size(); ++at) {
        const double dunes = (0.8 * x[at] + 0.6 * z[at] + 55 * b.fields[at] + 150 * b.hills.value[at]) / 64;
        b.dunePhase[at] = static_cast<float>(dunes - std::floor(dunes));
    }
    terrane::sdk::dispatch<shapeLand>(b, uplands_, warmthShift_);
    if (std::ranges::any_of(part(b.gullyDepth), [](float depth) { return depth != 0; }))
        gullies_.erode(x, z, part(b.gullyDepth), part(b.land.value), part(b.land.slopeX), part(b.land.slopeZ));
}

std::vector<Broad> Relief::survey(std::vector<double> x, std::vector<double> z) const
{
    bend_.warp(190, x, z);
    std::vector<double> riverX = x;
    std::vector<double> riverZ = z;
    meander_.warp(135, riverX, riverZ);
    const Watercourses water(*rivers_.reachesAround(riverX, riverZ), riverX, riverZ);

    std::vector<Broad> results;
    results.reserve(x.size());
    Batch b{};
    for (std::size_t first = 0; first < x.size(); first += Watercourses::batch) {
        const std::size_t count = std::min(Watercourses::batch, x.size() - first);
        const auto part = [&](const std::vector<double>& all) { return std::span(all).subspan(first, count); };
        woods_.sample(part(x), part(z), std::span(b.woods).first(count));
        fields_.sample(part(x), part(z), std::span(b.fields).first(count));
        Batch::Field swell{};
        for (std::size_t at = 0; at < swell.size(); ++at)
            swell[at] = minOf(maxOf(0.8f * b.fields[at] + 0.4f * b.woods[at], -0.5f), 0.5f);
        water.measure(part(riverX), part(riverZ), swell, b.valleys);
        sample(part(x), part(z), b);
        for (std::size_t at = 0; at < count; ++at)
            results.push_back(finish(b, at, uplands_));
    }
    return results;
}

} // namespace terrain
