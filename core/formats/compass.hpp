#pragma once

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <string_view>

namespace terrane {

/// The six directions as block states name them. The first four are the headings, clockwise from the north.
inline constexpr std::array<std::string_view, 6> directionNames{"north", "east", "south", "west", "up", "down"};
inline constexpr std::array<glm::ivec3, 6> directionSteps{
    {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
inline constexpr int headingCount = 4, upward = 4, downward = 5;

/// Returns -1 for any other word.
constexpr int directionNamed(std::string_view name)
{
    const auto* const found = std::ranges::find(directionNames, name);
    return found == directionNames.end() ? -1 : static_cast<int>(found - directionNames.begin());
}

constexpr int oppositeOf(int direction)
{
    return direction < headingCount ? direction ^ 2 : direction ^ 1;
}

/// Turns a heading clockwise, or with a negative number the other way.
constexpr int turnedBy(int heading, int quarters)
{
    return (heading + quarters) & 3;
}

} // namespace terrane
