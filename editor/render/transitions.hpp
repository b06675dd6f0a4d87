#pragma once

#include "base/profiler.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <span>

namespace terrane {

/// The pixels that a mesh gets: those whose dither value lies in this range. Meshes that replace each other get ranges
/// that meet, so that every pixel belongs to one of them.
struct Share {
    float from = 0, to = 1;

    bool operator==(const Share&) const = default;
    bool isEmpty() const { return from >= to; }
    bool isWhole() const { return *this == Share(); }
};

/// Dissolves one level of detail into another.
class Transitions {
public:
    /// A level, and the x and z of a patch or a column.
    using Place = std::tuple<int, int, int>;

    static constexpr std::chrono::milliseconds duration{350};

    /// These are now to be shown, and no others. What replaces nothing appears at once.
    void show(std::span<const Place> places);
    /// With no time, every transition ends.
    void advance(std::optional<Clock::time_point> now);

    Share shareOf(const Place& place) const;
    bool isMoving() const { return moving_; }

private:
    struct State {
        Share share;
        bool leaving = false;
    };

    boost::unordered_flat_map<Place, State> states_;
    std::optional<Clock::time_point> lastStep_;
    bool moving_ = false;
};

} // namespace terrane
