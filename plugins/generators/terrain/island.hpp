#pragma once

#include "common/curves.hpp"

#include <terrane/setup.hpp>

#include <algorithm>
#include <cmath>

namespace terrain {

/// Gathers the continents into one island around 0, 0, with a range through its middle and open sea all round.
class Island {
public:
    static constexpr int minWidth = 512, maxWidth = 32768;
    static constexpr terrane::sdk::Setting setting = terrane::sdk::integerSetting(
        "island", "Island size", "0", 0, maxWidth,
        "The metres across one island in the open sea, from 512. With 0, the land is endless.");

    Island() = default;
    explicit Island(const terrane::sdk::Setup& setup)
        : width_(setup.integer("island") > 0 ? std::max(setup.integer("island"), minWidth) : 0),
          radius_(width_ * (0.22 + 0.2 * setup.number("land")))
    {
    }

    bool exists() const { return width_ > 0; }
    double width() const { return width_; }
    /// Returns the part of their height that mountains have room for.
    float room() const { return exists() ? static_cast<float>(std::min(width_ / 3000, 1.0)) : 1; }

    /// Turns the continents' noise at a place into its distance inland.
    float inlandAt(float noise, double x, double z) const
    {
        // The land is bent by up to this much afterwards, and must still keep within its width.
        const double margin = std::min(0.17 * width_, 170.0);
        const double distance = std::sqrt(x * x + z * z);
        const double reach = width_ / 2 - margin;
        const double outward = distance / reach;
        // The noise makes capes and bays. It neither floods the middle, nor carries land past the edge.
        const double free = radius_ + 0.6 * width_ * noise * std::min(0.1 + 1.4 * outward, 1.0) - distance;
        const double metres = std::min(free, 2 * (reach - distance));
        const double inland = metres * std::max(0.33 / width_, 1.5e-4);
        return static_cast<float>(std::clamp(inland, -0.3, 0.35));
    }

    /// Returns what is added to the uplift, so that the middle always has mountains.
    float upliftAt(double x, double z) const
    {
        return 0.4f * common::ease(0.33f, 0.08f, static_cast<float>(std::sqrt(x * x + z * z) / width_));
    }

private:
    double width_ = 0, radius_ = 0;
};

} // namespace terrain
