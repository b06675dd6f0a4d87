#include "datapack/carvers/carvers.hpp"

#include "datapack/noise/places.hpp"

#include <terrane/tile.hpp>

#include <ranges>

namespace terrane::worldgen {
namespace {

/// Before 1.21.2, a biome's carvers are listed by step, of which the game runs only "air".
std::vector<Json> carversOf(GameData& data, const Json& biome)
{
    const char* registry = data.dataVersion() >= since::java263 ? "worldgen/carver" : "worldgen/configured_carver";
    std::optional<Json> listed = biome.find("carvers");
    if (listed && listed->isObject() && !listed->has("type"))
        listed = listed->find("air");
    std::vector<Json> found;
    for (const Json& entry : listed ? listed->oneOrMany() : std::vector<Json>()) {
        if (!entry.isText() || !entry.text().starts_with('#')) {
            found.push_back(data.resolve(registry, entry));
            continue;
        }
        for (const std::string& id : data.members(registry, entry))
            found.push_back(data.require(registry, id));
    }
    return found;
}

} // namespace

Carvers::Carvers(GameData& data, std::span<const Biome> biomes, const BiomeSource& source, const Levels& levels,
                 Blocks& blocks, std::uint64_t seed)
    : caveAir(blocks.add("cave_air")),
      grass(blocks.add("grass_block")),
      mycelium(blocks.add("mycelium")),
      dirt(blocks.add("dirt")),
      source_(source),
      seed_(seed),
      sines_(data.dataVersion())
{
    for (const Biome& biome : biomes) {
        std::vector<const Carver*>& own = ofBiome_.emplace_back();
        for (const Json& json : carversOf(data, biome.json))
            own.push_back(&carvers_.try_emplace(json.identity(), json, levels, blocks, sines_).first->second);
        areSameEverywhere_ &= own == ofBiome_.front();
    }
}

Carvers::Patch Carvers::trace(int patchX, int patchZ, Evaluator<double>& evaluator) const
{
    Lanes<int> x;
    Lanes<int> z;
    for (int lane = 0; lane < laneCount; ++lane) {
        x[lane] = 16 * (patchX * patchSide + lane / patchSide);
        z[lane] = 16 * (patchZ * patchSide + lane % patchSide);
    }
    evaluator.setColumns(x, z, laneCount);
    evaluator.setHeight(0);
    const Lanes<BiomeId> biomes = areSameEverywhere_ ? Lanes<BiomeId>{} : source_.sample(evaluator);
    Patch patch;
    for (int lane = 0; lane < laneCount; ++lane) {
        Source source{x[lane] / 16, z[lane] / 16, {}};
        for (std::uint64_t seed = seed_; const Carver* carver : ofBiome_[biomes[lane]]) {
            Random random = Random::forChunk(seed++, source.chunkX, source.chunkZ);
            carver->dig(random, source.chunkX, source.chunkZ, source.tunnels);
        }
        for (const Tunnel& tunnel : source.tunnels)
            for (const Tunnel::Bubble& bubble : tunnel.bubbles) {
                source.west = std::min(source.west, sdk::floorToInt(bubble.x - bubble.radius) >> 4);
                source.north = std::min(source.north, sdk::floorToInt(bubble.z - bubble.radius) >> 4);
                source.east = std::max(source.east, sdk::floorToInt(bubble.x + bubble.radius) >> 4);
                source.south = std::max(source.south, sdk::floorToInt(bubble.z + bubble.radius) >> 4);
            }
        if (!source.tunnels.empty())
            patch.push_back(std::move(source));
    }
    return patch;
}

std::vector<std::shared_ptr<const Carvers::Source>> Carvers::near(int x, int z, Evaluator<double>& evaluator) const
{
    std::vector<std::shared_ptr<const Source>> sources;
    const int chunkX = x >> 4;
    const int chunkZ = z >> 4;
    const auto patchesAround = [](int chunk) {
        return std::views::iota(floorDivide(chunk - reach, patchSide), floorDivide(chunk + 1 + reach, patchSide) + 1);
    };
    if (carvers_.empty())
        return sources;
    for (const int patchX : patchesAround(chunkX))
        for (const int patchZ : patchesAround(chunkZ)) {
            const auto patch =
                patches_.get(keyOfPlace(patchX, patchZ), [&] { return trace(patchX, patchZ, evaluator); });
            for (const Source& source : *patch)
                if (source.west <= chunkX + 1 && source.east >= chunkX && source.north <= chunkZ + 1 &&
                    source.south >= chunkZ)
                    sources.emplace_back(patch, &source);
        }
    std::ranges::sort(sources, {}, [](const auto& source) { return std::pair(source->chunkX, source->chunkZ); });
    return sources;
}

} // namespace terrane::worldgen
