#pragma once

#include "generate/generator.hpp"
#include "lod/region.hpp"
#include "voxel/raycast.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace terrane {

/// How far along a ray of unit length it first comes `inside`, within a distance along the ground.
std::optional<double> marchRay(const Ray& ray, double distance, const std::function<bool(glm::ivec3)>& inside);

/// The lie of the land and the water that were on screen at one moment, without trees or voxel layers.
struct Relief {
    boost::unordered_flat_map<ColumnPos, std::shared_ptr<const Grounds>> columns;
    boost::unordered_flat_map<RegionPos, std::shared_ptr<const LodSource>> regions;

    /// The y of the top block, from the finest data that is there.
    std::optional<int> levelAt(glm::ivec2 place) const;
    /// Where a ray of unit length meets it.
    std::optional<glm::ivec2> cast(const Ray& ray, double distance) const;
};

} // namespace terrane
