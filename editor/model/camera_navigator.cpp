#include "model/camera_navigator.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

constexpr int clearance = 12;

/// Returns the first free y above the ground and the water, and optionally above the trees.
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

CameraNavigator::CameraNavigator(Document& document, BackgroundQueue& background)
    : document_(document), background_(background)
{
    document.addLoader([this](WorldReader& world, const Session::Snapshot& snapshot) {
        const auto note = [&](std::string_view name) { return valueOrThrow(world.note(name)).value_or(""); };
        std::optional<Camera> stored = parseCamera(note(cameraNote));
        if (!stored)
            stored =
                Camera::above(snapshot.generator->spawn(snapshot.state.landmarks.spawn).value_or(Spawn{{0, 64, 0}, 0}));
        return [this, start = *stored, loaded = parseBookmarks(note(bookmarksNote))] {
            bookmarks_ = loaded;
            setCamera(start);
        };
    });
    // Saving at rest lets a world reopen where it was left even if the window was never closed.
    restTimer_.setSingleShot(true);
    restTimer_.setInterval(std::chrono::seconds(2));
    connect(&restTimer_, &QTimer::timeout, this, &CameraNavigator::saveCamera);
    connect(&document, &Document::aboutToClose, this, &CameraNavigator::saveCamera);
    connect(&document, &Document::aboutToClose, this, [this] { setWalking(false); });
    connect(&document, &Document::landChanged, this, &CameraNavigator::keepAboveGround);
}

void CameraNavigator::setCamera(const Camera& camera)
{
    if (std::exchange(camera_, camera) != camera)
        restTimer_.start();
    Q_EMIT cameraChanged();
}

void CameraNavigator::setWalking(bool walks)
{
    walks = walks && document_.isOpen();
    if (walks && !isWalking_) {
        // Whoever has been looking down at the map now wants to look ahead.
        Camera ahead = camera_;
        ahead.pitch = 0;
        setCamera(ahead);
    }
    isWalking_ = walks;
    Q_EMIT walkingChanged();
}

void CameraNavigator::saveCamera()
{
    document_.setNote(cameraNote, noteOf(camera_));
}

void CameraNavigator::setBookmarks(std::vector<Bookmark> bookmarks)
{
    bookmarks_ = std::move(bookmarks);
    document_.setNote(bookmarksNote, noteOf(bookmarks_));
}

void CameraNavigator::goTo(const Destination& destination)
{
    Camera moved = camera_;
    moved.position = Camera::clampToWorld({destination.x, destination.y.value_or(moved.position.y), destination.z});
    if (destination.y || !document_.isOpen()) {
        setCamera(moved);
        return;
    }
    background_.run([this, moved, generator = document_.snapshot().shown] mutable {
        if (const auto openAir = openAirAt(*generator, glm::floor(moved.position), true))
            moved.position.y = *openAir + 2 * clearance;
        return [this, moved] { setCamera(moved); };
    });
}

void CameraNavigator::goToSpawn()
{
    if (const Session::Snapshot& world = document_.snapshot(); document_.isOpen())
        background_.run([this, generator = world.generator, chosen = world.state.landmarks.spawn] {
            return [this, spawn = valueOrThrow(generator->spawn(chosen))] { setCamera(Camera::above(spawn)); };
        });
}

void CameraNavigator::keepAboveGround(std::shared_ptr<const Generator> before)
{
    background_.run([this, place = camera_.position, before = std::move(before),
                     after = document_.snapshot().generator] -> Continuation {
        const glm::ivec3 voxel(glm::floor(place));
        const std::optional<int> openAir = openAirAt(*after, voxel, true);
        if (!openAir || openAir <= voxel.y || (before && openAirAt(*before, voxel, false) > voxel.y))
            return nullptr;
        // The answer can take a while, and a user who has flown on meanwhile must not be pulled back.
        return [this, place, height = *openAir + clearance] {
            if (Camera lifted = camera_; glm::distance(lifted.position, place) < chunkSide) {
                lifted.position.y = std::max<double>(lifted.position.y, height);
                setCamera(lifted);
            }
        };
    });
}

} // namespace terrane
