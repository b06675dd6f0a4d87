#pragma once

#include <terrane/setup.hpp>

#include <array>
#include <vector>

namespace eroded {

/// Divides the world into regions along channels at sea level, which are rivers here and open sea there. No water runs
/// from one region into another, so each erodes by itself and they still meet without a seam.
///
/// All of this lies on a *sheet*: the world, warped. That bends borders, valleys and rivers alike.
class Coasts {
public:
    static constexpr int spacing = 4096;
    /// No land of a region is further from its corner of the lattice, along x or z.
    static constexpr int reach = 3456;

    struct Region {
        int x, z;

        bool operator==(const Region&) const = default;
    };

    explicit Coasts(const terrane::sdk::Setup& setup);

    /// Moves places in the world onto the sheet.
    void warp(std::span<double> x, std::span<double> z) const { bend_.warp(1000, x, z); }
    /// Moves places on the sheet to where they are measured against the borders, which makes those wind.
    void meander(std::span<double> x, std::span<double> z) const { meander_.warp(520, x, z); }
    Region regionAt(double x, double z) const;
    /// Half the width of a channel that passed each place.
    std::vector<float> channels(std::span<const double> x, std::span<const double> z) const;

    /// One region's borders.
    class Outline {
    public:
        Outline(const Coasts& coasts, Region region);
        /// Metres to the nearest; negative outside.
        float depthOf(double x, double z) const;

    private:
        struct Border {
            float normalX, normalZ, offset;
        };

        double cornerX_, cornerZ_;
        std::array<Border, 8> borders_{};
    };

private:
    /// From its corner of the lattice.
    std::array<float, 2> centreOf(Region region) const;

    std::uint64_t seed_;
    float sea_;
    terrane::sdk::Noise bend_, meander_, seas_;
};

} // namespace eroded
