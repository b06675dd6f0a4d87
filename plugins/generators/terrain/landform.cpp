#include "landform.hpp"

#include <terrane/multiversion.hpp>

namespace terrain {
namespace {

using terrane::sdk::floorToInt;
using terrane::sdk::Tile;

/// Gathers a slope's rise into one step for each bed of hard rock: a bench, a slope of scree, and a cliff.
void breakIntoCliffs(Spot& spot, const Broad& broad, float strength, float rocks)
{
    constexpr float bed = 26;
    constexpr float screeStart = 0.42f;
    constexpr float cliffStart = 0.8f;
    const float beds = (spot.height - broad.dip + 7 * rocks + 1.5f * spot.detail) / bed;
    const float phase = beds - static_cast<float>(floorToInt(beds));
    const float slope = maxOf(broad.steepness, 0.2f);
    const float cliffEnd = cliffStart + minOf(1.3f * slope / bed, 0.15f);
    const float stepped = 0.13f * ramp(0, screeStart, phase) + 0.33f * ramp(screeStart, cliffStart, phase) +
                          0.48f * ramp(cliffStart, cliffEnd, phase) + 0.06f * ramp(cliffEnd, 1, phase);
    // Adding the mean of the difference keeps the land as high as it was.
    spot.height += strength * bed * (stepped - phase + 0.17f);

    const float cliff = strength * bed * 0.48f;
    const float behindEdge = (phase - cliffEnd) * bed / slope;
    const bool isOnCliff = phase >= cliffStart && behindEdge < 0.8f;
    if (isOnCliff)
        spot.steepness += cliff / 1.3f;
    else
        spot.steepness *= mix(1, phase > screeStart && phase < cliffStart ? 0.87f : 0.4f, strength);
    if (phase < cliffStart) {
        spot.scree =
            ramp(3, 8, cliff) * ramp(screeStart, cliffStart, phase) * ramp(24, 6, (cliffStart - phase) * bed / slope);
        return;
    }
    spot.exposed = behindEdge < 7 ? cliff + 3 : 0;
    // The softer rock under the lip has worn away.
    const float depth = 4.5f * ramp(7, 11, cliff) * ramp(-0.15f, 0.2f, broad.fields + 0.5f * spot.detail);
    if (behindEdge < depth && depth > 1) {
        const float foot =
            spot.height - strength * bed * (stepped - 0.46f) - (1 - strength) * bed * (phase - cliffStart);
        const float inward = maxOf(behindEdge, 0) / depth;
        spot.hollowBottom = foot + 1.5f + 0.2f * cliff * inward;
        spot.hollowTop = minOf(foot + cliff * (0.8f - 0.35f * inward * inward), spot.height - 2.5f);
    }
}

void cutChannel(Spot& spot, const Broad& broad)
{
    // A bank is higher where the water is steep, and the bed deeper, so that each step of water is held and joins the
    // next.
    const float shore = broad.level + 0.55f + 1.4f * broad.drop;
    const float bed = broad.level - minOf(1.1f - 0.42f * spot.bank, 7 + 6 * spot.detail) - 1.6f * broad.drop;
    const bool isAboveSea = broad.level > 1;
    if (spot.bank < 0) {
        spot.height = isAboveSea ? bed : minOf(spot.height, bed);
        spot.water = broad.level;
        spot.isFalling = broad.drop > 0.9f;
    } else if (isAboveSea) {
        spot.height = maxOf(spot.height, shore - 0.02f * maxOf(spot.bank - 2.5f, 0) * spot.bank * (1 + broad.drop));
    }
}

void copyBroad(Spot& spot, const Broad& broad, float detail, float tufts)
{
    spot.height = broad.height;
    spot.steepness = broad.steepness;
    spot.inland = broad.inland;
    spot.bank = broad.bank + 2.2f * detail;
    spot.warmth = broad.warmth;
    spot.moisture = broad.moisture;
    spot.mesa = broad.mesa;
    spot.marsh = broad.marsh;
    spot.cliff = maxOf(broad.cliffs, broad.stony - 0.4f);
    spot.detail = detail;
    spot.woods = broad.woods;
    spot.dunes = broad.dunes;
    spot.dip = broad.dip;
    spot.fields = broad.fields;
    spot.tufts = tufts;
}

/// Returns how strongly the slope breaks into cliffs.
float roughen(Spot& spot, const Broad& broad, float rocks)
{
    const float detail = spot.detail;
    const float tufts = spot.tufts;
    const float dry = ramp(1, 14, spot.bank);
    const float ashore = ramp(0, 0.008f, absOf(broad.inland));
    // The steeper the slope, the deeper its creases must be to bend its contours.
    const float rough =
        (2 + 2.4f * broad.stony + 3 * minOf(broad.steepness, 1)) * (detail + 0.8f * rocks + 0.25f * tufts);
    const float creases =
        19 * minOf(broad.steepness, 0.55f) * (1 - 0.7f * broad.cliffs) * (absOf(rocks + 0.45f * detail) - 0.2f);
    spot.height += dry * ashore * mix((rough + creases) * (1 - 0.88f * broad.dunes), 5 * detail, broad.marsh);

    const float aboveWater = mix(spot.height - broad.level, spot.height, ramp(20, 90, spot.bank));
    return broad.cliffs * dry * ramp(1, 9, minOf(aboveWater, spot.height));
}

/// Outcrops rise where the rock noise is high, and boulders lie around them.
void addRocks(Spot& spot, const Broad& broad, float rocks)
{
    const float detail = spot.detail;
    const float tufts = spot.tufts;
    const float stony = broad.stony * ramp(-9, -3, spot.height);
    const float reef = rocks + 0.22f * detail + 0.1f * tufts - mix(0.7f, 0.27f, stony);
    const float boulder = (tufts + 0.25f * rocks - mix(0.85f, 0.53f, stony + 0.6f * spot.scree)) * 7;
    if (reef <= 0 && boulder <= 0)
        return;
    spot.outcrop = maxOf(ramp(0, 0.035f, reef), ramp(0, 0.4f, boulder));
    const float rise = maxOf(ramp(0, 0.05f, reef) * (2 + 26 * reef), ramp(0, 0.4f, boulder) * (1 + boulder));
    spot.height += rise * ramp(0, 4, spot.bank);
    spot.exposed = maxOf(spot.exposed, rise + 1);
}

void finish(Spot& spot, const Broad& broad, float perPeak)
{
    if (spot.steepness > 0.9f)
        spot.exposed = maxOf(spot.exposed, minOf(2.5f * spot.steepness, 14));
    if (spot.bank < 30)
        cutChannel(spot, broad);
    spot.hollowBottom = maxOf(spot.hollowBottom, spot.bank < 60 ? broad.level + 2 + 6 * broad.drop : 2);
    spot.altitude = spot.height * perPeak;
}

/// Places the nodes of the broad land on a square, row by row.
struct Lattice {
    int west, north, side;

    Broad at(std::span<const Broad> nodes, double x, double z) const
    {
        constexpr unsigned step = Broad::latticeStep;
        const auto east = static_cast<unsigned>(static_cast<int>(x) - west);
        const auto south = static_cast<unsigned>(static_cast<int>(z) - north);
        const Broad* corner = &nodes[east / step + side * (south / step)];
        const float across = static_cast<float>(east % step) / step;
        return Broad::between(Broad::between(corner[0], corner[1], across),
                              Broad::between(corner[side], corner[side + 1], across),
                              static_cast<float>(south % step) / step);
    }
};

/// Without a lattice, there is a node for each place. `noises` holds each of the three noises at all the places.
TERRANE_MULTIVERSION std::vector<Spot> spotsAt(std::span<const Broad> nodes, std::optional<Lattice> lattice,
                                               std::span<const double> x, std::span<const double> z,
                                               std::span<const float> noises, float perPeak)
{
    std::vector<Spot> spots(x.size());
    // Each stage is a long chain of steps. In a short loop of its own, the processor overlaps those of several places.
    constexpr std::size_t batch = 64;
    std::array<Broad, batch> broad{};
    std::array<float, batch> cliffs{};
    const std::span rocks = noises.subspan(x.size());
    for (std::size_t first = 0; first < x.size(); first += batch) {
        const std::size_t end = std::min(first + batch, x.size());
        for (std::size_t at = first; at < end; ++at)
            broad[at - first] = lattice ? lattice->at(nodes, x[at], z[at]) : nodes[at];
        for (std::size_t at = first; at < end; ++at) {
            copyBroad(spots[at], broad[at - first], noises[at], noises[at + 2 * x.size()]);
            cliffs[at - first] = roughen(spots[at], broad[at - first], rocks[at]);
        }
        for (std::size_t at = first; at < end; ++at)
            if (cliffs[at - first] > 0)
                breakIntoCliffs(spots[at], broad[at - first], cliffs[at - first], rocks[at]);
        for (std::size_t at = first; at < end; ++at) {
            addRocks(spots[at], broad[at - first], rocks[at]);
            finish(spots[at], broad[at - first], perPeak);
        }
    }
    return spots;
}

} // namespace

Biome Spot::biome(float dither) const
{
    if (painted.biome != TERRANE_NO_BIOME || !isUnderWater() || water < 1)
        return biomeAt(*this, dither);
    return Biome::River;
}

Landform::Landform(const terrane::sdk::Setup& setup)
    : relief_(setup),
      perPeak_(0.86f / maxOf(relief_.uplands().relief, 120)),
      detail_(setup.noise("patch", {.wavelength = 27, .octaves = 2})),
      rocks_(setup.noise("rocks", {.wavelength = 62, .octaves = 2, .gain = 0.55f})),
      tufts_(setup.noise("tufts", {.wavelength = 6.7}))
{
}

std::vector<float> Landform::detailAt(std::span<const double> x, std::span<const double> z) const
{
    std::vector<float> noises(3 * x.size());
    const auto noiseNumbered = [&](std::size_t number) {
        return std::span(noises).subspan(number * x.size(), x.size());
    };
    detail_.sample(x, z, noiseNumbered(0));
    rocks_.sample(x, z, noiseNumbered(1));
    tufts_.sample(x, z, noiseNumbered(2));
    return noises;
}

std::vector<Spot> Landform::survey(const std::vector<double>& x, const std::vector<double>& z) const
{
    const std::vector<Broad> nodes = relief_.survey(x, z);
    return terrane::sdk::dispatch<spotsAt>(nodes, std::nullopt, x, z, detailAt(x, z), perPeak_);
}

std::vector<Spot> Landform::survey(const Tile& tile, const Places& places) const
{
    constexpr int step = Broad::latticeStep;
    if (tile.step() > step)
        return survey(places.x, places.z);
    const int side = (Tile::side * tile.step() + 2 * margin) / step + 1;
    const int west = tile.x(0) - margin;
    const int north = tile.z(0) - margin;
    std::vector<double> x;
    std::vector<double> z;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column) {
            x.push_back(west + step * column);
            z.push_back(north + step * row);
        }
    const std::vector<Broad> nodes = relief_.survey(std::move(x), std::move(z));
    return terrane::sdk::dispatch<spotsAt>(nodes, Lattice{west, north, side}, places.x, places.z,
                                           detailAt(places.x, places.z), perPeak_);
}

void Landform::steer(Spot& spot, const SlopedGuide& sloped) const
{
    const float height = sloped.height(spot.height);
    const float rise = height - spot.height;
    const float change = spot.moved = ramp(0, 5, absOf(rise));
    spot.steepness = sloped.steepness(spot.height, spot.steepness);
    spot.painted = sloped.guide;
    if (rise == 0 && sloped.guide.keep == 1)
        return;
    // A river rides on land that moves a little, and dries up where it moves more.
    if (spot.water > 1)
        spot.water =
            maxOf(sloped.height(spot.water) - 12 * ramp(0.5f, 5, absOf(sloped.height(spot.water) - spot.water)), 0);
    // Neither the sea that replaces a river nor a river on levelled land falls.
    spot.isFalling = spot.isFalling && spot.water > 1 && sloped.guide.keep > 0.5f;
    spot.height = height;
    spot.altitude = height * perPeak_;
    spot.dip += rise;
    spot.hollowTop = spot.hollowBottom - 1;
    // Flattening wears the rocks away. Moved land meets the water in a sandy coast.
    const float kept = ramp(0.3f, 0.9f, sloped.guide.keep);
    spot.outcrop *= kept;
    spot.scree *= kept;
    spot.exposed = maxOf(spot.exposed * kept, spot.steepness > 0.9f ? minOf(2.5f * spot.steepness, 14) : 0);
    spot.inland = mix(spot.inland, minOf(spot.inland, 0), change * ramp(14, 6, height));
    spot.cliff *= 1 - change;
    spot.marsh *= 1 - change;
    spot.bank += spot.isUnderWater() ? 0 : 6 * absOf(rise);
}

} // namespace terrain
