#pragma once

#include "model/document.hpp"
#include "model/viewpoints.hpp"

#include <QTimer>

namespace terrane {

/// Owns the camera and the bookmarks, and keeps both in the notes of the open world.
class CameraNavigator : public QObject {
    Q_OBJECT

public:
    CameraNavigator(Document& document, BackgroundQueue& background);

    const Camera& camera() const { return camera_; }
    void setCamera(const Camera& camera);
    /// Stores the camera now. That also happens when it comes to rest, and when another world opens.
    void saveCamera();

    void goToSpawn();
    /// The camera keeps its direction.
    void goTo(const Destination& destination);
    /// Lifts a camera that is under the ground, unless it was so on the land of `before` too. That may be null.
    void keepAboveGround(std::shared_ptr<const Generator> before);

    /// While walking, the view keeps the camera at a player's height.
    bool isWalking() const { return isWalking_; }
    void setWalking(bool walks);

    const std::vector<Bookmark>& bookmarks() const { return bookmarks_; }
    void setBookmarks(std::vector<Bookmark> bookmarks);

Q_SIGNALS:
    void cameraChanged();
    void walkingChanged();

private:
    Document& document_;
    BackgroundQueue& background_;
    Camera camera_;
    std::vector<Bookmark> bookmarks_;
    QTimer restTimer_;
    bool isWalking_ = false;
};

} // namespace terrane
