#pragma once

#include "lod/coverage.hpp"
#include "render/mesh_pool.hpp"

namespace terrane {

/// Everything that could be drawn, and how much of the picture each piece gets now.
class Stage {
public:
    explicit Stage(QRhi& rhi) : pool_(rhi) {}

    void apply(std::span<const MeshUpdate> updates, glm::dvec3 eye, QRhiCommandBuffer& commands);
    /// Call it before drawing. With no time, every transition ends.
    void advance(std::optional<Clock::time_point> now);

    /// Also those that are hidden by another level, and those that are gone but still dissolving.
    void forEachMesh(const auto& visit) const
    {
        for (const auto& [key, mesh] : meshes_)
            visit(mesh);
        for (const PooledMesh& mesh : retired_)
            visit(mesh);
    }

    /// Null where nothing on screen blocks the view or holds water.
    const Rooms* roomsAt(ChunkPos chunk) const;
    /// The lowest and the highest y, in chunks, that has had rooms.
    std::pair<int, int> roomHeights() const { return roomHeights_; }
    /// How far under water a point is, or 0.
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
