#include "landform.hpp"

#include "rivers.hpp"

#include <terrane/multiversion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace terrain::v1 {

/// Holds each stage's values for a batch of places, and is small enough for the L1 cache.
struct Landform::Fields {
    static constexpr std::size_t capacity = 128;
    using Field = std::array<float, capacity>;

    struct Sloped {
        Field value, slopeX, slopeZ;
    };

    Field inland, uplift, ruggedness, warmth, moisture, detail, woods, bank, awayX, awayZ;
    Sloped faults, peaks, hills, relief;
    Field gullyDepth, height, steepness, mesa, marsh, cliff;
};

namespace {

using Fields = Landform::Fields;

/// Computes hills, mountains and valleys before erosion, with the slope that gullies will follow.
TERRANE_MULTIVERSION void addRelief(Fields& f, float coastLevel, float relief, float warmthShift)
{
    for (std::size_t at = 0; at < Fields::capacity; ++at) {
        const float inland = f.inland[at] -= coastLevel;
        f.warmth[at] = minOf(maxOf(2.5f * f.warmth[at] + warmthShift, -1), 1);
        f.moisture[at] = minOf(maxOf(2.5f * f.moisture[at], -1), 1);

        const float fault = f.faults.value[at];
        const float risen = relief * Continents::risen(f.uplift[at], inland);
        const float range = risen * Continents::crest(fault);
        const float rangeSlope =
            risen * easeSlope(Continents::rangeHalfWidth, 0, absOf(fault)) * (fault < 0 ? -1.0f : 1.0f);

        // Ridges run where the peak noise is zero, rounded just enough that the way down turns smoothly.
        const float peak = f.peaks.value[at];
        const float offRidge = std::sqrt(peak * peak + 0.0006f);
        const float fall = 1 / (1 + 2.8f * offRidge);
        // The hills' noise also breaks each ridge into summits and saddles.
        const float summit = 0.78f + 0.7f * f.hills.value[at];
        const float ridge = summit * fall * fall + 0.07f;
        const float ridgeSlope = -2 * 2.8f * summit * fall * fall * fall * peak / offRidge;

        // Hills give way to a range, or the two together would pass the top of the world.
        const float lowHills = (30 + 70 * ease(-0.15f, 0.3f, f.ruggedness[at])) * ease(0, 0.05f, inland) *
                               (1 - 0.8f * range / maxOf(relief, 120));
        const float rolling = lowHills + 0.7f * range * fall * fall;
        const float height = range * ridge + lowHills * (f.hills.value[at] + 0.3f);

        // The land comes down to the rivers before it erodes, so that gullies run into them.
        const float bank = f.bank[at] += 4 * f.detail[at];
        const float valley = Rivers::valleyWidth - 40 + 70 * f.woods[at];
        const float side = ease(-12, valley, bank);
        const float sideSlope = height * easeSlope(-12, valley, bank) /
                                std::sqrt(f.awayX[at] * f.awayX[at] + f.awayZ[at] * f.awayZ[at] + 1e-7f);
        const auto slope = [&](float faults, float peaks, float hills, float away) {
            return side * (rangeSlope * faults * ridge + range * ridgeSlope * peaks + rolling * hills) +
                   sideSlope * away;
        };
        f.relief.value[at] = side * height;
        f.relief.slopeX[at] = slope(f.faults.slopeX[at], f.peaks.slopeX[at], f.hills.slopeX[at], f.awayX[at]);
        f.relief.slopeZ[at] = slope(f.faults.slopeZ[at], f.peaks.slopeZ[at], f.hills.slopeZ[at], f.awayZ[at]);
        f.gullyDepth[at] = (0.075f * range + 0.055f * lowHills) * ease(0, 110, bank);
    }
}

/// Adds the coast, cliffs, mesas and marshes, and then cuts the rivers through them all.
TERRANE_MULTIVERSION void addFeatures(Fields& f, float headroom)
{
    for (std::size_t at = 0; at < Fields::capacity; ++at) {
        const float inland = f.inland[at];
        const float hills = f.hills.value[at];
        const float detail = f.detail[at];
        const float seaBed = 5 * ease(0.001f, -0.016f, inland) + (30 - 26 * hills) * ease(-0.005f, -0.13f, inland);
        const float plain = 2.6f * ramp(0, 0.007f, inland) + 24 * ease(0, 0.28f, inland);
        float height = plain - seaBed;
        float steepness =
            std::sqrt(f.relief.slopeX[at] * f.relief.slopeX[at] + f.relief.slopeZ[at] * f.relief.slopeZ[at]);

        const float cliff = ease(0.07f, 0.2f, f.ruggedness[at]);
        const float edge = inland + 0.0016f * detail + 0.012f * hills;
        height += cliff * (19 * ease(0, 0.0007f, edge) + 9 * ease(0.0012f, 0.002f, edge)) * ramp(0.16f, 0.03f, inland);
        steepness +=
            cliff * (0.0012f * easeSlope(-0.0002f, 0.0008f, edge) + 0.0007f * easeSlope(0.0011f, 0.002f, edge));

        const float mesa = mesaClimate(f.warmth[at], f.moisture[at]) * ease(-0.05f, 0.05f, f.ruggedness[at]) *
                           ease(0.01f, 0.03f, inland);
        const float context = hills + 0.03f * detail - 0.45f * (1 - mesa);
        height += mesa * (9 * ease(-0.06f, 0.03f, context) + 21 * ease(0.025f, 0.045f, context) +
                          17 * ease(0.14f, 0.16f, context));
        steepness += mesa * 0.04f * (easeSlope(0.02f, 0.05f, context) + easeSlope(0.135f, 0.165f, context));

        const float marsh = marshClimate(f.warmth[at], f.moisture[at]) * ease(22, 10, height + f.relief.value[at]) *
                            ease(0.002f, 0.012f, inland);

        const float bank = f.bank[at];
        const float floor = 1.7f * ramp(0, 6, bank) - 4.5f * ease(1, -8, bank);
        height = minOf(height, mix(floor, height, ease(0, 130, bank))) + f.relief.value[at] +
                 1.8f * detail * ramp(0, 0.01f, absOf(inland)) * ramp(0, 25, bank);
        height = mix(height, minOf(0.3f + 5 * detail, floor + 1), marsh);
        steepness *= ramp(0, 25, bank) * (1 - marsh);

        // Peaks bend under the top of the world instead of being cut off by it.
        const float excess = maxOf(height - 0.8f * headroom, 0);
        const float bend = 1 / (1 + excess / (0.2f * headroom));
        f.height[at] = height - excess + excess * bend;
        f.steepness[at] = steepness * bend * bend;
        f.mesa[at] = mesa;
        f.marsh[at] = marsh;
        f.cliff[at] = cliff;
    }
}

} // namespace

Landform::Landform(const terrane::sdk::Setup& setup)
    : continents_(setup),
      riverSeed_(setup.seed("rivers")),
      seaLevel_(std::clamp(setup.integer("sea_level"), setup.minY(), setup.maxY())),
      maxY_(setup.maxY()),
      relief_(static_cast<float>(std::min(setup.number("mountains"), 0.9 * (maxY_ - seaLevel_)))),
      perPeak_(1 / maxOf(relief_, 120)),
      warmthShift_(static_cast<float>(setup.number("warmth"))),
      bend_(setup.noise("bend", {.wavelength = 900, .octaves = 2})),
      meander_(setup.noise("meander", {.wavelength = 330, .octaves = 3, .gain = 0.42f})),
      peaks_(setup.noise("peaks", {.wavelength = 280 + 1.6 * relief_, .octaves = 2, .gain = 0.4f})),
      hills_(setup.noise("hills", {.wavelength = 380, .octaves = 4, .gain = 0.4f})),
      ruggedness_(setup.noise("ruggedness", {.wavelength = 1900, .octaves = 2})),
      gullies_(setup.noise("gullies", {.wavelength = 80 + 0.5 * relief_, .octaves = 4, .gain = 0.46f})),
      siteNoise_(setup, continents_.scale)
{
}

void Landform::sample(std::span<const double> x, std::span<const double> z, Fields& f) const
{
    const auto part = [&](Fields::Field& field) { return std::span(field).first(x.size()); };
    const auto sampleSloped = [&](const terrane::sdk::Noise& noise, Fields::Sloped& field) {
        noise.sampleWithSlope(x, z, part(field.value), part(field.slopeX), part(field.slopeZ));
    };
    continents_.detailed.sample(x, z, part(f.inland));
    continents_.uplift.sample(x, z, part(f.uplift));
    ruggedness_.sample(x, z, part(f.ruggedness));
    siteNoise_.warmth.sample(x, z, part(f.warmth));
    siteNoise_.moisture.sample(x, z, part(f.moisture));
    siteNoise_.detail.sample(x, z, part(f.detail));
    siteNoise_.woods.sample(x, z, part(f.woods));
    sampleSloped(continents_.faults, f.faults);
    // Away from the ranges, the peak noise is multiplied by zero.
    if (std::ranges::any_of(part(f.faults.value),
                            [](float fault) { return absOf(fault) < Continents::rangeHalfWidth; }))
        sampleSloped(peaks_, f.peaks);
    sampleSloped(hills_, f.hills);

    terrane::sdk::dispatch<addRelief>(f, continents_.coastLevel, relief_, warmthShift_);
    if (std::ranges::any_of(part(f.gullyDepth), [](float depth) { return depth != 0; }))
        gullies_.erode(x, z, part(f.gullyDepth), part(f.relief.value), part(f.relief.slopeX), part(f.relief.slopeZ));
    terrane::sdk::dispatch<addFeatures>(f, static_cast<float>(std::max(maxY_ - seaLevel_, 1)));
}

std::vector<Site> Landform::survey(std::vector<double> x, std::vector<double> z) const
{
    bend_.warp(190, x, z);
    std::vector<double> riverX = x;
    std::vector<double> riverZ = z;
    meander_.warp(190, riverX, riverZ);
    const Rivers rivers(continents_, riverSeed_, Rectangle::around(riverX, riverZ));

    std::vector<Site> sites;
    sites.reserve(x.size());
    Fields f{};

    for (std::size_t first = 0; first < x.size(); first += Fields::capacity) {
        const std::size_t count = std::min(Fields::capacity, x.size() - first);
        const auto part = [&](const std::vector<double>& all) { return std::span(all).subspan(first, count); };
        rivers.measure(part(riverX), part(riverZ), {f.bank, f.awayX, f.awayZ});
        sample(part(x), part(z), f);
        for (std::size_t at = 0; at < count; ++at)
            sites.push_back({f.height[at], f.steepness[at], f.height[at] * perPeak_, f.inland[at], f.bank[at],
                             f.warmth[at], f.moisture[at], f.mesa[at], f.marsh[at], f.cliff[at], f.detail[at],
                             f.woods[at]});
    }
    return sites;
}

void Landform::steer(Site& site, const SlopedGuide& sloped) const
{
    const float height = sloped.height(site.height);
    const float rise = height - site.height;
    const float change = site.moved = ramp(0, 5, absOf(rise));
    site.steepness = sloped.steepness(site.height, site.steepness);
    site.height = height;
    site.altitude = height * perPeak_;
    site.painted = sloped.guide;
    if (rise == 0)
        return;
    // Moved land meets the water in a sandy coast, and a moved river or marsh disappears.
    site.inland = mix(site.inland, minOf(site.inland, 0), change * ramp(14, 6, height));
    site.cliff *= 1 - change;
    site.marsh *= 1 - change;
    site.bank += 6 * maxOf(rise, 0);
}

} // namespace terrain::v1
