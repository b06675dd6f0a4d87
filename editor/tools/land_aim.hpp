#pragma once

// These aim at the land, and draw on it, in the 3D view and on the map alike.

#include "render/marks.hpp"
#include "stream/terrain_view.hpp"
#include "tools/pointer.hpp"

namespace terrane {

/// A handle is grabbed within this many pixels.
inline constexpr double grabDistance = 10;

std::optional<glm::ivec2> placeUnder(const Pointer& pointer, const TerrainView& terrain);
/// Returns how far a place lies from the pointer on the screen, in pixels.
double pixelsTo(glm::dvec2 place, const Pointer& pointer, const TerrainView& terrain);
double metresPerPixelAt(glm::ivec2 place, const Pointer& pointer, const TerrainView& terrain);

/// Returns points along a feature, which follow a course's curves.
std::vector<glm::ivec2> lineOf(const Feature& feature);

/// Draws marks that follow the land, and show through it.
struct Draper {
    Marks& marks;
    const TerrainView& terrain;
    Colour colour;

    void dot(glm::dvec2 place, float width) const;
    void line(glm::dvec2 from, glm::dvec2 to, float width) const;
    void ring(glm::dvec2 centre, double radius, float width) const;
    /// Draws a line through points, and its edges at `halfWidth` on either side.
    void band(std::span<const glm::ivec2> points, double halfWidth, float width) const;
    /// Draws the line of a course or a stroke, or the border of a stamp.
    void feature(const Feature& feature, float width) const;
};

/// Returns the place on a stamp's border by which it is turned and scaled.
glm::dvec2 stampHandle(glm::ivec2 centre, const Settings& settings);
/// Returns the `size` and `rotate` that bring the handle to a place. `snaps` turns in steps of 15 degrees.
Settings stampSettingsFor(glm::ivec2 centre, glm::ivec2 handle, bool snaps);

} // namespace terrane
