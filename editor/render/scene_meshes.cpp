#include "render/scene_meshes.hpp"

#include "base/result.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {

void SceneMeshes::apply(std::span<const MeshUpdate> updates, glm::dvec3 eye, QRhiCommandBuffer& commands)
{
    ++revision_;
    while (!updates.empty()) {
        const std::size_t count = updates.front().level == voxelLevel ? 1 : 4;
        precondition(updates.size() >= count);
        replace(updates.first(count), eye, commands);
        updates = updates.subspan(count);
    }
}

void SceneMeshes::replace(std::span<const MeshUpdate> updates, glm::dvec3 eye, QRhiCommandBuffer& commands)
{
    const MeshUpdate& first = updates.front();
    for (const MeshUpdate& update : updates)
        coverage_.apply(update);
    if (first.rooms) {
        rooms_[first.key()] = first.rooms;
        roomHeights_ = {std::min(roomHeights_.first, first.position.y),
                        std::max(roomHeights_.second, first.position.y)};
    } else {
        rooms_.erase(first.key());
    }

    const bool isEmpty =
        std::ranges::all_of(updates, [](const MeshUpdate& update) { return update.mesh.quads.empty(); });
    if (const auto old = meshes_.find(first.key()); old != meshes_.end()) {
        if (isEmpty && first.presence != Presence::Arrives && !shows({first.level, first.position.x, first.position.z}))
            retired_.push_back(std::move(old->second));
        else
            pool_.release(old->second);
        meshes_.erase(old);
    }
    if (!isEmpty)
        meshes_.emplace(first.key(), pool_.upload(updates, eye, commands));
}

bool SceneMeshes::shows(const Transitions::Place& place) const
{
    const auto& [level, x, z] = place;
    return coverage_.shows(level, x, z);
}

void SceneMeshes::advance(std::optional<Clock::time_point> now)
{
    const bool changed = std::exchange(shownRevision_, revision_) != revision_;
    if (!changed && !transitions_.isMoving())
        return;
    if (changed) {
        boost::unordered_flat_set<Transitions::Place> places;
        for (const PooledMesh& mesh : meshes_ | std::views::values)
            for (const PooledMesh::Part& part : mesh.parts)
                places.insert(mesh.placeOf(part));
        transitions_.show(places | std::views::filter([&](const auto& place) { return shows(place); }) |
                          std::ranges::to<std::vector>());
    }
    transitions_.advance(now);

    const auto setDither = [&](PooledMesh& mesh) {
        for (PooledMesh::Part& part : mesh.parts)
            part.dither = transitions_.ditherOf(mesh.placeOf(part));
    };
    std::ranges::for_each(meshes_ | std::views::values, setDither);
    std::ranges::for_each(retired_, setDither);
    const auto expired = std::ranges::partition(retired_, [&](const PooledMesh& mesh) {
        return std::ranges::any_of(mesh.parts, [](const PooledMesh::Part& part) { return !part.dither.isEmpty(); }) &&
               std::ranges::none_of(mesh.parts,
                                    [&](const PooledMesh::Part& part) { return shows(mesh.placeOf(part)); });
    });
    for (const PooledMesh& mesh : expired)
        pool_.release(mesh);
    retired_.erase(expired.begin(), expired.end());
}

const Rooms* SceneMeshes::roomsAt(ChunkPos chunk) const
{
    const auto found = rooms_.find({voxelLevel, chunk.x, chunk.y, chunk.z});
    return found != rooms_.end() && transitions_.ditherOf({voxelLevel, chunk.x, chunk.z}).isWhole()
               ? found->second.get()
               : nullptr;
}

double SceneMeshes::depthAt(glm::dvec3 point) const
{
    constexpr double deepest = 64;
    glm::ivec3 voxel(glm::floor(point));
    const auto isWater = [&] {
        const Rooms* rooms = roomsAt(voxel >> 5);
        return rooms != nullptr && hasVoxel(rooms->section().bits(Form::Water), voxel & (chunkSide - 1));
    };
    while (voxel.y - point.y < deepest && isWater())
        ++voxel.y;
    return std::max(voxel.y - point.y, 0.0);
}

} // namespace terrane
