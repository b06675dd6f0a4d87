#pragma once

#include <terrane/setup.hpp>

#include <array>
#include <vector>

namespace eroded {

/// Divides the world into regions along channels at sea level, which range from rivers to open sea. No water crosses a
/// border, so each region erodes by itself without seams. Regions lie in a warped copy of the world, which bends
/// borders, valleys and rivers alike.
class Coasts {
public:
    static constexpr int spacing = 4096;
    /// A region's land lies within this distance of its lattice point, along x and z.
    static constexpr int reach = 3456;

    struct Region {
        int x, z;

        bool operator==(const Region&) const = default;
    };

    explicit Coasts(const terrane::sdk::Setup& setup);

    /// Maps world positions into warped space.
    void warp(std::span<double> x, std::span<double> z) const { bend_.warp(1000, x, z); }
    /// Displaces warped positions before they are measured against the borders, so that the borders wind.
    void meander(std::span<double> x, std::span<double> z) const { meander_.warp(520, x, z); }
    Region regionAt(double x, double z) const;
    /// Returns the half width that a channel would have at each place.
    std::vector<float> channels(std::span<const double> x, std::span<const double> z) const;

    /// Holds one region's borders.
    class Outline {
    public:
        Outline(const Coasts& coasts, Region region);
        /// Returns the metres to the nearest border, negative outside.
        float depthOf(double x, double z) const;

    private:
        struct Border {
            float normalX, normalZ, offset;
        };

        double cornerX_, cornerZ_;
        std::array<Border, 8> borders_{};
    };

private:
    /// The centre is relative to the region's lattice point.
    std::array<float, 2> centreOf(Region region) const;

    std::uint64_t seed_;
    float sea_;
    terrane::sdk::Noise bend_, meander_, seas_;
};

} // namespace eroded
