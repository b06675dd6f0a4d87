#pragma once

#include "render/camera.hpp"

#include <glm/vec4.hpp>
#include <span>

namespace terrane {

/// Holds what the tools draw over the world.
struct Marks {
    /// A line that ends where it starts is drawn as a dot.
    struct Line {
        glm::dvec3 from, to;
        Colour colour;
        /// The width is in logical pixels.
        float width = 1.6f;
        /// A line that is not on top is faint where the world hides it.
        bool onTop = false;

        bool operator==(const Line&) const = default;
    };

    /// Colours the blocks within a box, or within the round shape that just fits in it.
    struct Tint {
        enum class Outline : std::uint8_t { Box = 1, Sphere, Cylinder };

        Box box;
        Colour colour;
        Outline outline = Outline::Box;

        bool operator==(const Tint&) const = default;
    };

    std::vector<Line> lines;
    std::optional<Tint> selection, tool;

    bool operator==(const Marks&) const = default;

    void addBox(const Box& box, Colour colour);
    /// Adds a horizontal circle.
    void addRing(glm::dvec3 centre, double radius, Colour colour);
    /// Adds the volume's outline as seen from `eye`.
    void addOutline(const Tint& volume, glm::dvec3 eye);

private:
    void addCircle(glm::dvec3 centre, glm::dvec3 across, glm::dvec3 along, Colour colour);
};

/// Holds a line on the screen, as mark.vert takes it.
struct MarkInstance {
    /// xy is in pixels right and up from the picture's centre, z is 1 / depth or 0 for on top, and w is the radius.
    glm::vec4 from, to;
    glm::vec4 colour;
};

/// Clips the lines to the view in double precision, since they may be thousands of kilometres long.
std::vector<MarkInstance> projectLines(std::span<const Marks::Line> lines, const Camera& camera, glm::dvec2 size,
                                       double pixelRatio);

glm::vec3 channelsOf(Colour colour);

} // namespace terrane
