#pragma once

#include "landscape/area.hpp"

#include <glm/geometric.hpp>

namespace terrane {

/// The line of a vertical section. It is seen from the side on which `from` is at the left.
struct SectionLine {
    glm::ivec2 from, to;

    bool operator==(const SectionLine&) const = default;

    double length() const { return glm::distance(glm::dvec2(from), glm::dvec2(to)); }
    /// Returns the unit vector from the line toward its viewer.
    glm::dvec2 front() const
    {
        return from == to ? glm::dvec2(0, 1) : glm::dvec2(from.y - to.y, to.x - from.x) / length();
    }
    /// Returns whether a column stands between the line and its viewer.
    bool isInFront(glm::ivec2 place) const { return glm::dot(glm::dvec2(place - from), front()) > 0.5; }

    /// The columns lie about a metre apart, and include both ends.
    int columnCount() const { return static_cast<int>(std::lround(length())) + 1; }
    glm::ivec2 column(int index) const
    {
        const double share = from == to ? 0 : index / (columnCount() - 1.0);
        return from + glm::ivec2(glm::round(glm::dvec2(to - from) * share));
    }
};

} // namespace terrane
