#pragma once

#include "mesh/mesh_update.hpp"
#include "runtime/name_table.hpp"

namespace terrane {

/// A mesh as a game gets it, which owns its arrays.
class IndexedMesh : public TerraneMesh {
public:
    /// Lights and meshes the central column's chunks from `first` to `lastY`.
    IndexedMesh(const Neighbourhood& around, ChunkPos first, int lastY, const BlockLooks& looks, NameTable& names);
    /// Joins quadrants of one far region, of which the first lies furthest north-west.
    explicit IndexedMesh(std::span<const MeshUpdate> quadrants);
    IndexedMesh(const IndexedMesh&) = delete;
    IndexedMesh& operator=(const IndexedMesh&) = delete;

    std::size_t bytes() const { return std::span(vertices_).size_bytes() + std::span(indices_).size_bytes(); }

private:
    using Corners = std::array<TerraneVertex, 4>;

    /// Fills the arrays, pass by pass. `cornersOf(part, quad, pass)` converts a quad of one of the parts.
    void build(glm::ivec3 corner, std::span<const MeshUpdate> parts, const auto& cornersOf);
    void add(Corners corners, const Quad& quad);

    std::vector<TerraneVertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

} // namespace terrane
