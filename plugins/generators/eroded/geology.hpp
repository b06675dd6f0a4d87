#pragma once

#include "coasts.hpp"
#include "massif.hpp"

#include <functional>
#include <optional>

namespace eroded {

/// Simulates a region's uplift and erosion: first on a coarse grid, where the main valleys settle quickly, and then on
/// finer grids.
class Geology {
public:
    Geology(const terrane::sdk::Setup& setup, int seaLevel);

    const Coasts& coasts() const { return coasts_; }
    /// Returns the rough height of the highest peaks.
    float height() const { return height_; }
    Massif simulate(Coasts::Region region, const std::function<void()>& progress) const;
    /// Takes a few long steps on the coarse grid, and estimates what the finer ones would add.
    Massif sketch(Coasts::Region region) const;

private:
    struct Stage;

    Stage makeStage(Coasts::Region region, std::array<int, 4> bounds, int spacing) const;
    /// Returns the bounds of a region's land, or nothing if it is all sea.
    std::optional<std::array<int, 4>> boundsOf(Coasts::Region region) const;
    Stage startCoarsely(Coasts::Region region, std::array<int, 4> bounds) const;
    void scaleToHeight(Stage& stage) const;
    void scourBasins(Stage& stage, Coasts::Region region) const;

    Coasts coasts_;
    terrane::sdk::Noise ranges_, lumps_;
    std::uint64_t lakeSeed_;
    float headroom_, height_, lakes_;
    int minRiver_;
};

} // namespace eroded
