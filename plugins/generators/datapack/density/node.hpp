#pragma once

#include "datapack/noise/perlin.hpp"

#include <compare>

namespace terrane::worldgen {

using NodeId = std::uint32_t;
/// Has a bit for each lane.
using LaneMask = std::uint64_t;

constexpr LaneMask firstLanes(int count)
{
    return count >= laneCount ? ~LaneMask{0} : (LaneMask{1} << count) - 1;
}

void forEachLane(LaneMask lanes, const auto& visit)
{
    for (; lanes != 0; lanes &= lanes - 1)
        visit(std::countr_zero(lanes));
}

/// Each comment says what the node's inputs and numbers are.
enum class Op : std::uint8_t {
    /// The number is the value.
    Constant,
    /// Gives its first axis.
    Coordinate,
    /// The numbers scale the axes, and three inputs, if it has any, are added to them.
    Noise,
    BlendedNoise,
    /// The number is 1 if the island in the middle is included.
    EndIslands,
    /// The input is worked out only at the corners of cells, whose width and height are the numbers.
    Interpolated,
    /// Searches down from the second input for the first to be positive. The numbers are the bottom, the step, and the
    /// result if it never is.
    TopSurface,
    /// The inputs are the coordinate and each point's value. The numbers are all locations, and then all slopes.
    Spline,
    /// The first input chooses among the others, by how many of the rising numbers it reaches.
    Select,

    // These have two inputs. If the first decides the result, the second is skipped.
    Add,
    Multiply,
    Divide,
    Min,
    Max,
    Power,

    // These have one input.
    Abs,
    Square,
    Cube,
    /// Multiplies a negative input by the number.
    ScaleNegative,
    Squeeze,
    SquareRoot,
    Logarithm,
    Sign,
    Floor,
    /// The numbers are the limits.
    Clamp,
    /// Maps the range of the first two numbers to that of the other two, and is level beyond it.
    Ramp,
};

/// Says where a node takes one of its coordinates from.
struct Axis {
    static constexpr int x = 0, y = 1, z = 2, fixed = 3;

    int source = fixed;
    /// The source's coordinate is masked with this, and a fixed coordinate is this.
    int bits = 0;

    auto operator<=>(const Axis&) const = default;
};
using Axes = std::array<Axis, 3>;
inline constexpr Axes plainAxes{{{Axis::x, ~0}, {Axis::y, ~0}, {Axis::z, ~0}}};

struct Range {
    double low = 0, high = 0;
};

/// One step of a density function.
struct Operation {
    Op op = Op::Constant;
    std::vector<NodeId> inputs{};
    std::vector<double> numbers{};
    Axes axes{};
    /// Numbers a noise among those of its kind.
    std::size_t noise = 0;

    auto operator<=>(const Operation&) const = default;
};

/// An operation, with what is known of it before any place is given.
struct Node : Operation {
    /// No value lies outside `range`, and few outside `likely`.
    Range range, likely;
    /// This is about how many octaves a value takes.
    double cost = 0;
    /// A flat node does not depend on y, and a simple one on no noise that does.
    bool isFlat = true, isSimple = true;
    /// Whether it is the same throughout any 4 × 4 columns of the game's grid, at one height.
    bool isCoarse = true;
    /// Whether its range is all that can be said of it without sampling a noise that depends on y.
    bool hasFixedRange = true;
    int depth = 0, searchDepth = 0;
    /// Names the function or the noise that this node is the result of, or is null.
    const char* name = nullptr;
};

} // namespace terrane::worldgen
