#pragma once

#include "render/draws.hpp"
#include "render/scene.hpp"
#include "render/scene_meshes.hpp"

#include <glm/mat4x4.hpp>

namespace terrane {

/// Decides what the shadow maps hold: the sun's, and then the height maps, which look straight down and tell how much
/// of the sky a place sees. Each map lies around the camera, so turning leaves it valid, and it is redrawn only when it
/// is out of date.
class Shadows {
public:
    static constexpr int sunMapCount = 4, mapCount = sunMapCount + 3;
    static constexpr int heightMapTexels = 512;

    /// A map that stays as it is has no draws.
    using Work = std::array<std::optional<Draws>, mapCount>;

    /// Appends to `items`. Unless the frame must be `complete`, the wide maps are redrawn in turns over several frames.
    Work plan(const SceneMeshes& meshes, const Scene& scene, bool complete, double nearClip,
              std::vector<DrawItem>& items);
    bool isStale() const { return isStale_; }

    /// Maps positions relative to the eye into a space where the map's sphere has radius 1 and z points at the light.
    glm::mat4 transform(int map, glm::dvec3 eye) const;

private:
    struct Map {
        glm::dvec3 centre{}, toLight{0, 1, 0};
        double radius = 1;
        int texels = 0;
        std::uint64_t revision = 0;

        /// The sun never stands straight overhead.
        bool isOfHeights() const { return toLight == glm::dvec3(0, 1, 0); }
        /// Returns a matrix whose rows point across, up and toward the light.
        glm::dmat3 axes() const;
        void addCasters(const PooledMesh::Part& part, std::size_t item, bool isNearest, Draws& draws) const;
        Draws casters(const SceneMeshes& meshes, const Scene& scene, const DrawItem& prototype,
                      std::vector<DrawItem>& items) const;
    };

    std::array<Map, mapCount> maps_;
    int frame_ = 0;
    bool isStale_ = false;
};

} // namespace terrane
