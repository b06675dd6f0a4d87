#pragma once

#include "datapack/carvers/carvers.hpp"
#include "datapack/surface/surface.hpp"
#include "datapack/terrain/fossil_ledges.hpp"
#include "datapack/terrain/rough_surface.hpp"
#include "datapack/terrain/router.hpp"

namespace terrane::worldgen {

/// All that shapes a dimension before its features, for one seed. After it is read, any thread may use it.
class Terrain {
public:
    Terrain(GameData& data, const Dimension& dimension, std::uint64_t seed);
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;

    const Levels world;
    const std::uint64_t zoomKey;
    Blocks blocks;
    Biomes biomes;
    Graph graph;

private:
    NoiseLibrary noises_;

public:
    const Router router;
    const BiomeSource biomeSource;
    const Surface surface;
    const Carvers carvers;
    const FossilLedges ledges;
    const RandomFactory aquiferFactory, veinFactory;
    const RoughSurface roughSurface;

    /// This is `roughSurface` unless the aquifers have one of their own.
    const RoughSurface& aquiferSurface() const { return aquiferSurface_ ? *aquiferSurface_ : roughSurface; }

private:
    std::optional<RoughSurface> aquiferSurface_;
};

} // namespace terrane::worldgen
