#pragma once

#include "render/camera.hpp"

#include <bitset>

namespace terrane {

enum class FlightDirection : std::uint8_t { Forward, Back, Left, Right, Down, Up };

/// Turns held keys into camera movement.
class Flight {
public:
    void hold(FlightDirection direction, bool held) { held_[std::to_underlying(direction)] = held; }
    void releaseAll() { held_.reset(); }
    bool moving() const { return held_.any(); }
    /// Returns 1, 0 or -1.
    double axis(FlightDirection plus, FlightDirection minus) const
    {
        return (held_[std::to_underlying(plus)] ? 1.0 : 0.0) - (held_[std::to_underlying(minus)] ? 1.0 : 0.0);
    }

    /// Returns the speed in metres a second.
    double speed() const { return speed_; }
    void changeSpeed(double wheelSteps);

    void advance(Camera& camera, double seconds) const;

private:
    std::bitset<6> held_;
    double speed_ = 24;
};

} // namespace terrane
