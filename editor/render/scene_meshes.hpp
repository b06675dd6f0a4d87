#pragma once

#include "lod/coverage.hpp"
#include "render/mesh_pool.hpp"

namespace terrane {

/// Holds every mesh that could be drawn, and tracks which pixels each one gets.
class SceneMeshes {
public:
    explicit SceneMeshes(QRhi& rhi) : pool_(rhi) {}

    void apply(std::span<const MeshUpdate> updates, glm::dvec3 eye, QRhiCommandBuffer& commands);
    /// Call it before drawing. Without `now`, every transition ends.
    void advance(std::optional<Clock::time_point> now);

    /// Also visits the meshes that another level hides, and those that are removed but still dissolving.
    void forEachMesh(const auto& visit) const
    {
        for (const auto& [key, mesh] : meshes_)
            visit(mesh);
        for (const PooledMesh& mesh : retired_)
            visit(mesh);
    }

    /// Returns null if no displayed chunk there blocks the view or holds water.
    const Rooms* roomsAt(ChunkPos chunk) const;
    /// Returns the lowest and the highest y, in chunks, that has had rooms.
    std::pair<int, int> roomHeights() const { return roomHeights_; }
    /// Returns how far under water a point is, or 0.
    double depthAt(glm::dvec3 point) const;

    bool isMoving() const { return transitions_.isMoving(); }
    /// Changes whenever the meshes do.
    std::uint64_t revision() const { return revision_; }
    MeshPool& pool() { return pool_; }

private:
    using Key = std::tuple<int, int, int, int>;

    void replace(std::span<const MeshUpdate> updates, glm::dvec3 eye, QRhiCommandBuffer& commands);
    bool shows(const Transitions::Place& place) const;

    MeshPool pool_;
    boost::unordered_flat_map<Key, PooledMesh> meshes_;
    std::vector<PooledMesh> retired_;
    boost::unordered_flat_map<Key, std::shared_ptr<const Rooms>> rooms_;
    std::pair<int, int> roomHeights_{0, 0};
    Coverage coverage_;
    Transitions transitions_;
    std::uint64_t revision_ = 0, shownRevision_ = 0;
};

} // namespace terrane
