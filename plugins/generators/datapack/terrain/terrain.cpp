#include "datapack/terrain/terrain.hpp"

namespace terrane::worldgen {

Terrain::Terrain(GameData& data, const Dimension& dimension, std::uint64_t seed)
    : world(dimension.world),
      zoomKey(zoomKeyOf(seed)),
      blocks(data),
      biomes(data, dimension.levels.seaLevel),
      graph(seed),
      noises_(data, graph, seed, dimension.settings.flagOr("legacy_random_source", false)),
      router(data, dimension, graph, noises_, blocks),
      biomeSource(data, dimension.biomeSource, router.climate, biomes),
      surface(dimension.settings.either("surface_rule", "material_rule"),
              {data, graph, noises_, blocks, biomes, dimension.levels}),
      carvers(data, dimension.isFlat ? std::span<const Biome>() : biomes.all(), biomeSource, dimension.levels, blocks,
              seed),
      ledges(data, router, biomes, biomeSource, seed),
      aquiferFactory(noises_.factory("minecraft:aquifer")),
      veinFactory(noises_.factory("minecraft:ore")),
      roughSurface(router.roughSurface)
{
    if (router.aquifers && router.aquifers->surface != router.roughSurface)
        aquiferSurface_.emplace(router.aquifers->surface);
}

} // namespace terrane::worldgen
