#pragma once

#include "lod/region.hpp"
#include "stream/terrain_inputs.hpp"
#include "voxel/column.hpp"
#include "voxel/raycast.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace terrane {

/// The terrain that was loaded at one moment, without the draft. Tools aim at it without taking the streamer's lock.
/// Rays have unit length, and distances are along the ground.
struct TerrainView {
    struct NearColumn {
        std::shared_ptr<const Column> voxels;
        std::shared_ptr<const Grounds> levels;
        std::shared_ptr<const BiomeCells> biomeCells{};
    };

    TerrainInputs inputs;
    boost::unordered_flat_map<ColumnPos, NearColumn> columns{};
    boost::unordered_flat_map<RegionPos, std::shared_ptr<const LodSource>> regions{};

    /// Returns the block that a ray meets. Beyond the voxels it meets the top of the far terrain, without edits.
    std::optional<RayHit> pick(const Ray& ray, double distance, bool throughPlants) const;
    /// Works like `pick` through plants, and also passes through leaves and the trunks that hold them.
    std::optional<RayHit> pickThroughTrees(const Ray& ray, double distance) const;
    /// Returns the biome's id, which is known where it varies with height, or else where the far view has loaded.
    std::optional<std::string> biomeAt(glm::ivec3 voxel) const;
    /// Returns the y of the top block of land or water, without trees or voxel layers, from the finest data there is.
    std::optional<int> levelAt(glm::ivec2 place) const;
    /// Returns where a ray meets the surface that `levelAt` describes.
    std::optional<glm::ivec2> castToLevel(const Ray& ray, double distance) const;
};

} // namespace terrane
