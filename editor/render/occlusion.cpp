#include "render/occlusion.hpp"

#include "lod/plan.hpp"

#include <glm/matrix.hpp>

#include <bit>

namespace terrane {
namespace {

constexpr Rooms::Portals wideOpen{~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL};

/// Lists the numbers from `start` up to `high`, and then from `start - 1` down to `low`.
std::vector<int> outwardFrom(int start, int low, int high)
{
    std::vector<int> order;
    for (int at = start; at <= high; ++at)
        order.push_back(at);
    for (int at = start - 1; at >= low; --at)
        order.push_back(at);
    return order;
}

} // namespace

void Occlusion::Rect::add(const Rect& other)
{
    if (other.isEmpty())
        return;
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
}

void Occlusion::trace(const SceneMeshes& meshes, const Camera& camera, double aspect)
{
    constexpr int reachInChunks = voxelDistance / chunkSide + 2;
    eye_ = camera.position;
    toView_ = glm::transpose(glm::dmat3(camera.right(), camera.up(), camera.forward()));
    const glm::ivec3 voxel(glm::floor(eye_));
    const ChunkPos own = voxel >> 5;
    bounds_ = Box{own, own}.grownBy(reachInChunks);
    bounds_.min.y = meshes.roomHeights().first - 1;
    bounds_.max.y = meshes.roomHeights().second + 1;
    start_ = glm::clamp(own, bounds_.min, bounds_.max);

    const Rooms* rooms = meshes.roomsAt(own);
    const std::optional<Rooms::Portals> portals = rooms ? rooms->around(voxel & (chunkSide - 1)) : wideOpen;
    cells_.clear();
    rects_.clear();
    if (!portals)
        return; // from inside rock, every cave shows
    cells_.resize(static_cast<std::size_t>(bounds_.volume()));
    const glm::vec2 extent = 1.01 * camera.halfExtent(aspect);
    const Rect picture{-extent, extent};
    if (own == start_) {
        visit(meshes, own).entered = picture;
        passThrough(meshes, own, *portals, picture);
    } else {
        Box layer = bounds_;
        layer.min.y = layer.max.y = start_.y;
        forEachIn(layer, [&](ChunkPos chunk) { rects_[visit(meshes, chunk).firstRect] = picture; });
    }

    const std::vector heights = outwardFrom(start_.y, bounds_.min.y, bounds_.max.y);
    for (const int z : outwardFrom(start_.z, bounds_.min.z, bounds_.max.z))
        for (const int x : outwardFrom(start_.x, bounds_.min.x, bounds_.max.x))
            for (const int y : heights) {
                const Cell& cell = cells_[indexOf({x, y, z})];
                for (std::size_t room = 0; room < cell.passages.size(); ++room)
                    passThrough(meshes, {x, y, z}, cell.passages[room], rects_[cell.firstRect + room]);
            }
}

bool Occlusion::hides(const PooledMesh::Part& chunk) const
{
    if (!isActive() || !bounds_.contains(chunk.position))
        return false;
    const Rect& entered = cells_[indexOf(chunk.position)].entered;
    Rect covered;
    for (int corner = 0; corner < 8 && !entered.isEmpty(); ++corner) {
        const glm::dvec3 along(corner & 1, corner >> 1 & 1, corner >> 2);
        const glm::vec3 point = toView_ * glm::vec3(chunk.corner + chunk.size * along - eye_);
        if (point.z < 1)
            return false;
        covered.add(point);
    }
    return covered.clippedTo(entered).isEmpty();
}

std::size_t Occlusion::indexOf(ChunkPos chunk) const
{
    const glm::ivec3 at = chunk - bounds_.min;
    const int index = (at.z * bounds_.size().x + at.x) * bounds_.size().y + at.y;
    return static_cast<std::size_t>(index);
}

Occlusion::Cell& Occlusion::visit(const SceneMeshes& meshes, ChunkPos chunk)
{
    Cell& cell = cells_[indexOf(chunk)];
    if (cell.firstRect < 0) {
        const Rooms* rooms = meshes.roomsAt(chunk);
        cell = {static_cast<int>(rects_.size()), rooms ? rooms->passages() : std::span(&wideOpen, 1)};
        rects_.resize(rects_.size() + cell.passages.size());
    }
    return cell;
}

void Occlusion::passThrough(const SceneMeshes& meshes, ChunkPos chunk, const Rooms::Portals& portals, Rect rect)
{
    for (int side = 0; side < cubeFaceCount && !rect.isEmpty(); ++side) {
        const auto face = static_cast<Face>(side);
        const int axis = axisOf(face);
        const int step = isPositive(face) ? 1 : -1;
        ChunkPos next = chunk;
        next[axis] += step;
        if (portals[side] == 0 || step * (chunk[axis] - start_[axis]) < 0 || !bounds_.contains(next))
            continue;
        const Rect through = narrowed(rect, chunk, face, portals[side]);
        if (through.isEmpty())
            continue;
        // Even with no room behind the portal, the faces of the wall there are visible.
        Cell& cell = visit(meshes, next);
        cell.entered.add(through);
        for (std::size_t room = 0; room < cell.passages.size(); ++room)
            if (const std::uint64_t shared = portals[side] & cell.passages[room][side - 3 * step]; shared != 0)
                rects_[cell.firstRect + room].add(shared == portals[side] ? through
                                                                          : narrowed(rect, chunk, face, shared));
    }
}

Occlusion::Rect Occlusion::narrowed(const Rect& rect, ChunkPos chunk, Face face, std::uint64_t squares) const
{
    const int axis = axisOf(face);
    glm::vec3 corner = glm::dvec3(chunk) * double{chunkSide} - eye_;
    corner[axis] += isPositive(face) ? chunkSide : 0;
    if (std::abs(corner[axis]) < 1)
        return rect; // seen edge on, the portal cannot be projected

    std::uint64_t anyRow = squares;
    for (const int shift : {32, 16, 8})
        anyRow |= anyRow >> shift;
    const glm::ivec2 first(std::countr_zero(anyRow), std::countr_zero(squares) / 8);
    const glm::ivec2 end(std::bit_width(anyRow & 255), (std::bit_width(squares) + 7) / 8);
    // Widen the portal slightly, since quads overlap their edges.
    const glm::vec2 low = glm::vec2(first * Rooms::portalSize) - 0.1f;
    const glm::vec2 high = glm::vec2(end * Rooms::portalSize) + 0.1f;
    const auto at = [&, origin = toView_ * corner](float u, float v) {
        return origin + toView_[uAxisOf(axis)] * u + toView_[vAxisOf(axis)] * v;
    };
    const std::array points{at(low.x, low.y), at(high.x, low.y), at(high.x, high.y), at(low.x, high.y)};

    constexpr float nearest = 0.01f;
    Rect portal;

    for (std::size_t index = 0; index < points.size(); ++index) {
        const glm::vec3 from = points[index];
        const glm::vec3 to = points[(index + 1) % points.size()];
        if (from.z >= nearest)
            portal.add(from);
        if ((from.z < nearest) != (to.z < nearest))
            portal.add(glm::mix(from, to, (nearest - from.z) / (to.z - from.z)));
    }
    return portal.clippedTo(rect);
}

} // namespace terrane
