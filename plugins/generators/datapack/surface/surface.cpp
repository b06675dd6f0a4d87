#include "datapack/surface/surface.hpp"

#include "datapack/terrain/rough_surface.hpp"

#include <boost/container/small_vector.hpp>

#include <ranges>

namespace terrane::worldgen {
namespace {

std::array<BlockId, 192> clayBands(Random random, Blocks& blocks)
{
    constexpr int count = 192;
    std::array<BlockId, count> bands{};
    bands.fill(blocks.add("terracotta"));
    const auto paint = [&](int at, const char* colour) {
        if (at < count)
            bands[at] = blocks.add(std::format("{}_terracotta", colour));
    };
    for (int at = 0; at < count; ++at) {
        at += random.below(5) + 1;
        paint(at, "orange");
    }
    for (const auto& [colour, thinnest] : {std::pair("yellow", 1), std::pair("brown", 2), std::pair("red", 1)})
        for (int left = random.between(6, 15); left > 0; --left) {
            const int width = thinnest + random.below(3);
            const int start = random.below(count);
            for (int at = start; at < start + width; ++at)
                paint(at, colour);
        }
    for (int left = random.between(9, 15), at = 0; left > 0 && at < count; --left, at += random.below(16) + 4) {
        paint(at, "white");
        if (at > 1 && random.flag())
            paint(at - 1, "light_gray");
        if (at + 1 < count && random.flag())
            paint(at + 1, "light_gray");
    }
    return bands;
}

LaneMask layersWhere(LaneMask layers, const auto& holds)
{
    LaneMask found = 0;
    forEachLane(layers, [&](int layer) { found |= LaneMask{holds(layer)} << layer; });
    return found;
}

} // namespace

/// Up to 64 layers of a run, with what has been worked out for them.
struct Surface::Window {
    const SurfaceColumn& column;
    const RockRun& run;
    int base;
    LaneMask knownBiomes = 0, knownNoise = 0;
    const NormalNoise* noise = nullptr;
    Lanes<BiomeId> biomes;
    Lanes<double> noiseValues;

    Window(const SurfaceColumn& owner, const RockRun& rock, int lowest) : column(owner), run(rock), base(lowest) {}

    LaneMask from(int y) const { return ~firstLanes(std::max(y - base, 0)); }

    BiomeId biomeAt(int layer)
    {
        if ((knownBiomes >> layer & 1) == 0)
            biomes[layer] = column.biomeAt(base + layer);
        knownBiomes |= LaneMask{1} << layer;
        return biomes[layer];
    }

    LaneMask inBiomes(std::span<const std::uint8_t> meant, LaneMask layers)
    {
        std::array<LaneMask, 2> possible{};
        for (const BiomeSpan& span : column.biomes)
            possible[meant[span.biome]] |= from(span.low) & ~from(span.high + 1);
        return (possible[1] & ~possible[0]) |
               layersWhere(layers & possible[0] & possible[1], [&](int layer) { return meant[biomeAt(layer)] != 0; });
    }

    LaneMask inSpaceNoise(const SurfaceRules::Condition& condition, LaneMask layers)
    {
        if (std::exchange(noise, condition.noise) != condition.noise)
            knownNoise = 0;
        if (const LaneMask missing = layers & ~knownNoise; missing != 0) {
            Points points;
            points.x.fill(column.x);
            points.z.fill(column.z);
            forEachLane(missing, [&](int layer) { points.y[points.count++] = base + layer; });
            Lanes<double> values;
            noise->sample(points, values);
            int at = 0;
            forEachLane(missing, [&](int layer) { noiseValues[layer] = values[at++]; });
            knownNoise |= missing;
        }
        return layersWhere(layers, [&](int layer) {
            return noiseValues[layer] >= condition.low && noiseValues[layer] <= condition.high;
        });
    }

    LaneMask inGradient(const SurfaceRules::Condition& condition, const RandomFactory& factory, LaneMask layers) const
    {
        const LaneMask certain = ~from(condition.offset + 1);
        return certain | layersWhere(layers & ~certain & ~from(condition.range), [&](int layer) {
                   const double chance =
                       1 - 1.0 * (base + layer - condition.offset) / (condition.range - condition.offset);
                   return factory.at(column.x, base + layer, column.z).single() < chance;
               });
    }

    /// With its depth added, every block of a run counts as being at the height of the air above it.
    LaneMask reaching(const SurfaceRules::Condition& condition, int level) const
    {
        level += condition.offset + column.soilDepth * condition.soilFactor;
        if (!condition.addsRockDepth)
            return from(level);
        return run.top + run.depthAbove + 1 >= level ? ~LaneMask{0} : 0;
    }

    int depthOf(const SurfaceRules::Condition& condition) const
    {
        const int varied = condition.range == 0
                               ? 0
                               : static_cast<int>((column.noises->at(condition.flatNoise, column.i, column.j) + 1) / 2 *
                                                  condition.range);
        return condition.offset + column.soilDepth * condition.soilFactor + varied;
    }
};

Surface::Surface(const Json& rule, const SurfaceRules::Sources& sources)
    : rules_(rule, sources),
      biomes_(sources.biomes),
      root_(sources.noises.root()),
      seaLevel_(sources.levels.seaLevel),
      pillarBiome_(biomes_.find("minecraft:eroded_badlands")),
      icebergBiomes_{biomes_.find("minecraft:frozen_ocean"), biomes_.find("minecraft:deep_frozen_ocean")},
      packedIce_(sources.blocks.add("packed_ice")),
      snow_(sources.blocks.add("snow_block"))
{
    const auto noise = [&](const char* name, double scale = 1) {
        return rules_.addFlatNoise({&sources.graph.noises[sources.noises.named(withNamespace(name))], scale});
    };
    // Past this size, the programs would take long to make.
    const bool isSmall = rules_.steps.size() * biomes_.all().size() < 10'000'000;
    for (std::size_t biome = 0; biome < biomes_.all().size(); ++biome)
        programOf_.push_back(isSmall ? &*programs_.insert(rules_.stepsIn(static_cast<BiomeId>(biome))).first
                                     : &rules_.steps);
    soilNoise_ = noise("surface");
    if (std::ranges::contains(rules_.steps, SurfaceRules::Step::Kind::Bands, &SurfaceRules::Step::kind)) {
        bandNoise_ = noise("clay_bands_offset");
        bands_ = clayBands(root_.named("minecraft:clay_bands"), sources.blocks);
    }
    if (pillarBiome_)
        pillars_ = {noise("badlands_surface"), noise("badlands_pillar", 0.2), noise("badlands_pillar_roof", 0.75)};
    if (icebergBiomes_[0] || icebergBiomes_[1])
        icebergs_ = {noise("iceberg_surface"), noise("iceberg_pillar", 1.28), noise("iceberg_pillar_roof", 1.17)};
}

int Surface::soilDepthAt(const SurfaceColumn& column) const
{
    return static_cast<int>(column.noises->at(soilNoise_, column.i, column.j) * 2.75 + 3 +
                            randomAt(column).real() * 0.25);
}

/// Layers that are not asked about may have any answer.
[[gnu::always_inline]] inline LaneMask Surface::test(const SurfaceRules::Condition& condition, Window& window,
                                                     LaneMask layers) const
{
    using enum SurfaceRules::Condition::Kind;
    const SurfaceColumn& column = window.column;
    const auto all = [](bool holds) { return holds ? ~LaneMask{0} : 0; };
    switch (condition.kind) {
    case Biome: return window.inBiomes(condition.biomes, layers);
    case FlatNoise: {
        const double value = column.noises->at(condition.flatNoise, column.i, column.j);
        return all(value >= condition.low && value <= condition.high);
    }
    case SpaceNoise: return window.inSpaceNoise(condition, layers);
    case Gradient: return condition.factory ? window.inGradient(condition, *condition.factory, layers) : 0;
    case Height: return window.reaching(condition, 0);
    case Water: return window.reaching(condition, window.run.waterLevel);
    case FloorDepth: return window.from(window.run.top + window.run.depthAbove - window.depthOf(condition));
    case CeilingDepth: return ~window.from(window.run.bottom + window.depthOf(condition) + 1);
    case Cold:
        return layersWhere(layers, [&](int layer) {
            return biomes_.isCold(window.biomeAt(layer), column.x, window.base + layer, column.z);
        });
    case Steep: return all(column.isSteep);
    case Hole: return all(column.soilDepth <= 0);
    case AboveSoilFloor: return window.from(column.soilFloor + column.soilDepth);
    }
    std::unreachable();
}

void Surface::apply(const SurfaceColumn& column, const RockRun& rock, int base, LaneMask layers, BlockId* blocks) const
{
    Window window(column, rock, base);
    boost::container::small_vector<std::pair<const Program*, LaneMask>, 8> parts;
    for (const BiomeSpan& span : column.biomes) {
        const LaneMask covered = layers & window.from(span.low) & ~window.from(span.high + 1);
        const auto same = std::ranges::find(parts, programOf_[span.biome], [](const auto& part) { return part.first; });
        if (same != parts.end())
            same->second |= covered;
        else if (covered != 0)
            parts.emplace_back(programOf_[span.biome], covered);
    }
    // Where biomes with different programs meet, the whole rules ask for a block's biome only if that matters.
    LaneMask seen = 0;
    LaneMask mixed = 0;
    for (const LaneMask covered : parts | std::views::values)
        mixed |= std::exchange(seen, seen | covered) & covered;
    for (const auto& [program, covered] : parts)
        run(*program, window, covered & ~mixed, blocks);
    run(rules_.steps, window, mixed, blocks);
}

void Surface::run(const Program& program, Window& window, LaneMask layers, BlockId* blocks) const
{
    if (layers == 0)
        return;
    using Step = SurfaceRules::Step;
    /// Holds the layers that failed a condition, and go on where its rule ends.
    struct Waiting {
        std::uint32_t end;
        LaneMask layers;
    };
    std::array<Waiting, Nesting::maxDepth + 1> waiting;
    Waiting* innermost = waiting.data();
    *innermost = {static_cast<std::uint32_t>(program.size()), 0};
    const SurfaceColumn& column = window.column;
    for (std::uint32_t at = 0;;) {
        if (layers == 0)
            at = innermost->end;
        if (at == innermost->end) {
            if (innermost == waiting.data())
                return;
            layers |= (innermost--)->layers;
            continue;
        }
        const Step& step = program[at++];
        if (step.kind == Step::Kind::Condition) {
            const SurfaceRules::Condition& condition = rules_.conditions[step.condition];
            const LaneMask passing =
                layers & (test(condition, window, layers) ^ (condition.isNegated ? ~LaneMask{0} : 0));
            if (passing == 0) {
                at = step.end;
            } else if (passing != layers) {
                *++innermost = {step.end, layers & ~passing};
                layers = passing;
            }
        } else if (step.kind == Step::Kind::Block) {
            forEachLane(std::exchange(layers, 0), [&](int layer) { blocks[layer] = step.block; });
        } else {
            const int first = window.base + roughHeightOf(column.noises->at(bandNoise_, column.i, column.j) * 4 + 0.5);
            const int count = static_cast<int>(bands_.size());
            forEachLane(std::exchange(layers, 0),
                        [&](int layer) { blocks[layer] = bands_[((first + layer) % count + count) % count]; });
        }
    }
}

std::optional<int> Surface::pillarTop(const SurfaceColumn& column) const
{
    const auto noise = [&](std::size_t which) { return column.noises->at(which, column.i, column.j); };
    const double size = std::min(std::abs(noise(pillars_.surface) * 8.25), noise(pillars_.pillar) * 15);
    if (size <= 0)
        return std::nullopt;
    return roughHeightOf(64 + std::min(size * size * 2.5, std::ceil(std::abs(noise(pillars_.roof) * 1.5) * 50) + 24));
}

std::optional<Surface::Iceberg> Surface::icebergAt(const SurfaceColumn& column, BiomeId biome) const
{
    const auto noise = [&](std::size_t which) { return column.noises->at(which, column.i, column.j); };
    const double size = std::min(std::abs(noise(icebergs_.surface) * 8.25), noise(icebergs_.pillar) * 15);
    if (size <= 1.8)
        return std::nullopt;
    double height = std::min(size * size * 1.2, std::ceil(std::abs(noise(icebergs_.roof) * 1.5) * 40) + 14);
    if (biomes_.temperatureAt(biome, column.x, seaLevel_, column.z) > 0.1f)
        height -= 2;
    height = std::min(height, 4096.0);
    // The game goes on with a height of 0 for one that has melted, which still fills caves below y = 0.
    return height > 2 ? Iceberg{static_cast<int>(seaLevel_ - height - 7), static_cast<int>(height + seaLevel_)}
                      : Iceberg{seaLevel_, 0};
}

} // namespace terrane::worldgen
