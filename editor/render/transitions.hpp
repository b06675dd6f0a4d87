#pragma once

#include "base/profiler.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <span>

namespace terrane {

/// A mesh gets the pixels whose dither value lies in this range. Meshes that replace each other get adjacent ranges, so
/// that every pixel belongs to one of them.
struct DitherRange {
    float from = 0, to = 1;

    bool operator==(const DitherRange&) const = default;
    bool isEmpty() const { return from >= to; }
    bool isWhole() const { return *this == DitherRange(); }
};

/// Dissolves one level of detail into another.
class Transitions {
public:
    /// A place is a level, and the x and z of a quadrant or a column.
    using Place = std::tuple<int, int, int>;

    static constexpr std::chrono::milliseconds duration{350};

    /// Shows exactly these places. If no place leaves, the new ones appear at once.
    void show(std::span<const Place> places);
    /// Without `now`, every transition ends.
    void advance(std::optional<Clock::time_point> now);

    DitherRange ditherOf(const Place& place) const;
    bool isMoving() const { return moving_; }

private:
    struct State {
        DitherRange dither;
        bool leaving = false;
    };

    boost::unordered_flat_map<Place, State> states_;
    std::optional<Clock::time_point> lastStep_;
    bool moving_ = false;
};

} // namespace terrane
