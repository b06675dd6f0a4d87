#pragma once

#include "tools/pointer.hpp"

namespace terrane {

/// A drag that moves the camera.
class CameraDrag {
public:
    static constexpr double degreesPerPixel = 0.2;
    enum class Kind : std::uint8_t { Look, Orbit, Pan };

    /// The camera orbits about `pivot`, or pans so that `pivot` stays under the pointer.
    CameraDrag(Kind kind, const Pointer& pressed, glm::dvec3 pivot);

    Kind kind() const { return kind_; }
    glm::dvec3 pivot() const { return pivot_; }
    /// Returns false while the press could still be a click.
    bool hasMoved() const { return travelled_ > 4; }
    void moveTo(glm::dvec2 at, Camera& camera);

private:
    Kind kind_;
    glm::dvec3 pivot_;
    glm::dvec2 at_;
    double metresPerPixel_, travelled_ = 0;
};

/// Moves the camera along the line to `target`, which keeps its place on the screen and is never passed.
void zoomToward(Camera& camera, glm::dvec3 target, double wheelSteps);
/// Returns the camera, moved but not turned, so that the whole box is in view.
Camera framing(Camera camera, const Box& box, double aspect);

} // namespace terrane
