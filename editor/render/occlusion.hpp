#pragma once

#include "render/camera.hpp"
#include "render/scene_meshes.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>

namespace terrane {

/// Finds the chunks that no line of sight reaches, by walking outward from the camera's room. A line of sight never
/// turns back along an axis, and stays within the screen rectangle of each portal that it has passed.
class Occlusion {
public:
    void trace(const SceneMeshes& meshes, const Camera& camera, double aspect);
    /// Hides nothing until the next `trace`.
    void clear() { cells_.clear(); }
    /// Returns false after `clear`, and if the camera is inside rock, from where it sees through the land.
    bool isActive() const { return !cells_.empty(); }
    bool hides(const PooledMesh::Part& chunk) const;

private:
    /// Coordinates are on the picture plane, one metre ahead.
    struct Rect {
        glm::vec2 low{std::numeric_limits<float>::max()}, high{std::numeric_limits<float>::lowest()};

        bool isEmpty() const { return low.x > high.x || low.y > high.y; }
        void add(const Rect& other);
        void add(glm::vec3 point) { add(Rect{glm::vec2(point) / point.z, glm::vec2(point) / point.z}); }
        Rect clippedTo(const Rect& other) const { return {glm::max(low, other.low), glm::min(high, other.high)}; }
    };

    struct Cell {
        /// Indexes `rects_`, which has an entry for each passage. It is negative until the chunk is reached.
        int firstRect = -1;
        std::span<const Rooms::Portals> passages;
        /// Bounds every line of sight that enters the chunk.
        Rect entered{};
    };

    std::size_t indexOf(ChunkPos chunk) const;
    Cell& visit(const SceneMeshes& meshes, ChunkPos chunk);
    void passThrough(const SceneMeshes& meshes, ChunkPos chunk, const Rooms::Portals& portals, Rect rect);
    Rect narrowed(const Rect& rect, ChunkPos chunk, Face face, std::uint64_t squares) const;

    Box bounds_{};
    std::vector<Cell> cells_;
    std::vector<Rect> rects_;
    glm::dvec3 eye_{};
    ChunkPos start_{};
    glm::mat3 toView_{};
};

} // namespace terrane
