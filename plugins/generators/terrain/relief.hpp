#pragma once

#include "river_network.hpp"

#include <bit>

namespace terrain {

/// What changes slowly from place to place: the shape of the land down to a few tens of metres, its water and its
/// climate. It is worked out on a lattice, and blended between its nodes.
struct Broad {
    static constexpr int latticeStep = 4;

    /// The height is in metres above the sea, before cliffs and rocks, and steepness is its rise in a metre.
    float height, steepness;
    /// These are as in `Watercourses::Valleys`.
    float bank, level, drop;
    /// These are as in `Site`.
    float inland, warmth, moisture, woods, mesa, marsh;
    /// Each has a weight from 0 to 1: slopes that break into cliffs, ground with outcrops, and a field of dunes.
    float cliffs, stony, dunes;
    /// The beds of rock lie this many metres above their usual height.
    float dip;
    /// This noise, from -1 to 1, varies over a field's width. It chooses flowers and the shade of grass.
    float fields;

    static Broad between(const Broad& from, const Broad& to, float share)
    {
        using Values = std::array<float, sizeof(Broad) / sizeof(float)>;
        auto values = std::bit_cast<Values>(from);
        const auto others = std::bit_cast<Values>(to);
        for (std::size_t at = 0; at < values.size(); ++at)
            values[at] = mix(values[at], others[at], share);
        return std::bit_cast<Broad>(values);
    }
};

/// Maps places to their broad shape, as a pure function.
class Relief {
public:
    explicit Relief(const terrane::sdk::Setup& setup);

    const Uplands& uplands() const { return uplands_; }
    /// Time and memory also grow with the area that the places span.
    std::vector<Broad> survey(std::vector<double> x, std::vector<double> z) const;

    struct Batch;

private:
    void sample(std::span<const double> x, std::span<const double> z, Batch& batch) const;

    Uplands uplands_;
    RiverNetwork rivers_;
    float warmthShift_;
    terrane::sdk::Noise bend_, meander_, peaks_, hills_, ruggedness_, crags_, gullies_, warmth_, moisture_, woods_,
        fields_;
};

} // namespace terrain
