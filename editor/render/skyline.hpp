#pragma once

#include "render/camera.hpp"
#include "render/mesh_pool.hpp"

namespace terrane {

/// Finds the far land that nearer far land hides. It keeps the land's outline on an upright picture plane, one metre
/// ahead of the camera, as one height for each narrow strip.
class Skyline {
public:
    /// The rays run through the corners of the picture. A view that is nearly straight up or down hides nothing.
    Skyline(const Camera& camera, std::span<const glm::dvec3, 4> rays);

    /// Orders far parts so that none can hide an earlier one.
    bool comesBefore(const PooledMesh::Part& one, const PooledMesh::Part& other) const;
    /// Returns the height below which nothing of a part shows, or nothing if none of it does. The part then joins the
    /// outline. Parts must come in order.
    std::optional<float> add(const PooledMesh::Part& part);

    static constexpr float noFloor = -1e9f;

private:
    static constexpr int stripCount = 384;

    /// The strips that a square of a relief covers, and the least and the greatest inverse of its depth.
    struct Footprint {
        float left, right, leastNearness, mostNearness;
    };

    glm::dvec3 eye_;
    glm::dvec2 ahead_, rightward_;
    double left_ = 0, stripsInMetre_ = 0;
    /// It is empty if nothing is hidden.
    std::vector<float> heights_;
};

} // namespace terrane
