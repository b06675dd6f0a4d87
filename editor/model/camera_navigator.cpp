// The places that the document sends the camera to, and those that it remembers.

#include "model/document.hpp"

namespace terrane {
namespace {

constexpr int clearance = 12;

/// The first free y above the ground, its trees and its water.
std::optional<int> openAirAt(const Generator& generator, glm::ivec3 voxel, bool aboveTrees)
{
    const Result<Tile> tile = generator.tile({.position = columnOf(voxel), .surfaceOnly = true});
    if (!tile)
        return std::nullopt;
    const Surface& surface = tile->surfaces[pillarOf(voxel)];
    return std::max(surface.ground, surface.water).transform([&](int top) {
        return top + 1 + (aboveTrees ? surface.canopyHeight : 0);
    });
}

} // namespace

void Document::saveCamera(const Camera& camera)
{
    if (session_)
        session_->setNote(std::string(cameraNote), noteOf(camera));
}

void Document::setBookmarks(std::vector<Bookmark> bookmarks)
{
    bookmarks_ = std::move(bookmarks);
    if (session_)
        session_->setNote(std::string(bookmarksNote), noteOf(bookmarks_));
}

void Document::goTo(const Destination& destination, Camera camera)
{
    camera.position = Camera::confined({destination.x, destination.y.value_or(camera.position.y), destination.z});
    if (destination.y || !session_) {
        Q_EMIT cameraWanted(camera);
        return;
    }
    background_.start([this, camera, generator = snapshot_.shown] mutable {
        if (const auto openAir = openAirAt(*generator, glm::floor(camera.position), true))
            camera.position.y = *openAir + 2 * clearance;
        onUiThread([this, camera] { Q_EMIT cameraWanted(camera); });
    });
}

void Document::goToSpawn()
{
    if (!session_)
        return;
    background_.start([this, generator = snapshot_.generator, chosen = snapshot_.state.landmarks.spawn] {
        onUiThread([this, spawn = generator->spawn(chosen)] {
            if (spawn)
                Q_EMIT cameraWanted(Camera::over(*spawn));
            else
                Q_EMIT failed(spawn.error());
        });
    });
}

void Document::keepAboveGround(const Camera& camera, std::shared_ptr<const Generator> before)
{
    background_.start([this, place = camera.position, before = std::move(before), after = snapshot_.generator] {
        const glm::ivec3 voxel(glm::floor(place));
        if (const auto openAir = openAirAt(*after, voxel, true);
            openAir && openAir > voxel.y && openAirAt(*before, voxel, false) <= voxel.y)
            onUiThread([this, place, height = *openAir + clearance] { Q_EMIT cameraBuried(place, height); });
    });
}

} // namespace terrane
