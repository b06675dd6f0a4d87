#include "datapack/density/kernels.hpp"

#include <terrane/multiversion.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace terrane::worldgen {
namespace {

// The system's logarithm and power differ between systems in their last bits, so these are worked out here.

double logarithmOf(double value)
{
    if (!(value > 0) || std::isinf(value))
        return std::log(value);
    int exponent = 0;
    double fraction = std::frexp(value, &exponent);
    if (fraction < std::numbers::sqrt2 / 2) {
        fraction *= 2;
        --exponent;
    }
    const double ratio = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int power = 23; power > 0; power -= 2)
        sum = sum * ratio * ratio + 1.0 / power;
    return 2 * ratio * sum + exponent * std::numbers::ln2;
}

double powerOf(double base, double exponent)
{
    const bool isWhole = exponent == std::floor(exponent);
    if (isWhole && std::abs(exponent) <= 64) {
        double product = 1;
        for (int count = static_cast<int>(std::abs(exponent)); count > 0; --count)
            product *= base;
        return exponent < 0 ? 1 / product : product;
    }
    const double logarithm = exponent * logarithmOf(isWhole ? std::abs(base) : base);
    if (std::isnan(logarithm))
        return logarithm;
    const double doublings = std::clamp(std::round(logarithm / std::numbers::ln2), -2000.0, 2000.0);
    const double rest = std::clamp(logarithm - doublings * std::numbers::ln2, -1.0, 1.0);
    double sum = 1;
    for (int term = 16; term > 0; --term)
        sum = 1 + sum * rest / term;
    return std::ldexp(base < 0 && std::fmod(exponent, 2) != 0 ? -sum : sum, static_cast<int>(doublings));
}

template <class Real>
Real lesser(Real one, Real other)
{
    return other < one ? other : one;
}

template <class Real>
Real greater(Real one, Real other)
{
    return other > one ? other : one;
}

/// Like the game, this keeps a NaN.
template <class Real>
Real clamped(Real value, Real low, Real high)
{
    return lesser(greater(value, low), high);
}

template <class Real>
Real productOf(Real one, Real other)
{
    return one == 0 || other == 0 ? 0 : one * other;
}

/// Calls `use` with the function of an operation that has one input.
template <class Real>
void withFunction(const Operation& operation, const auto& use)
{
    std::array<Real, 4> numbers{};
    std::ranges::transform(operation.numbers, numbers.begin(), [](double number) { return static_cast<Real>(number); });
    const Real a = numbers[0];
    const Real b = numbers[1];
    switch (operation.op) {
    case Op::Abs: return use([](Real x) { return std::abs(x); });
    case Op::Square: return use([](Real x) { return x * x; });
    case Op::Cube: return use([](Real x) { return x * x * x; });
    case Op::ScaleNegative: return use([a](Real x) { return x > 0 ? x : x * a; });
    case Op::Squeeze:
        return use([](Real x) {
            x = clamped<Real>(x, -1, 1);
            return x / 2 - x * x * x / 24;
        });
    case Op::SquareRoot: return use([](Real x) { return std::sqrt(x); });
    case Op::Logarithm: return use([](Real x) { return static_cast<Real>(logarithmOf(x)); });
    case Op::Sign: return use([](Real x) { return Real(x > 0) - Real(x < 0); });
    case Op::Floor: return use([](Real x) { return std::floor(x); });
    case Op::Clamp: return use([a, b](Real x) { return clamped(x, a, b); });
    default:
        return use([a, b, c = numbers[2], d = numbers[3]](Real x) {
            const Real share = (x - a) / (b - a);
            return share > 1 ? d : c + greater<Real>(share, 0) * (d - c);
        });
    }
}

template <class Real>
TERRANE_MULTIVERSION void applyToLanes(const Operation& operation, const Real* __restrict first,
                                       const Real* __restrict second, Real* __restrict out)
{
    const auto combine = [&](const auto& function) {
        for (int lane = 0; lane < laneCount; ++lane)
            out[lane] = function(first[lane], second[lane]);
    };
    switch (operation.op) {
    case Op::Add: return combine([](Real x, Real y) { return x + y; });
    case Op::Multiply: return combine([](Real x, Real y) { return x == 0 ? 0 : x * y; });
    case Op::Divide: return combine([](Real x, Real y) { return x == 0 ? 0 : x / y; });
    case Op::Min: return combine([](Real x, Real y) { return lesser(x, y); });
    case Op::Max: return combine([](Real x, Real y) { return greater(x, y); });
    case Op::Power: return combine([](Real x, Real y) { return static_cast<Real>(powerOf(x, y)); });
    default:
        withFunction<Real>(operation, [&](const auto& function) {
            for (int lane = 0; lane < laneCount; ++lane)
                out[lane] = function(first[lane]);
        });
    }
}

/// Rounding keeps the order of numbers, so these ranges hold the rounded results too.
template <class Real>
TERRANE_MULTIVERSION void boundLanes(const Operation& operation, LaneRanges<Real> first, LaneRanges<Real> second,
                                     Real* __restrict low, Real* __restrict high)
{
    static constexpr Real endless = std::numeric_limits<Real>::infinity();
    const auto combine = [&](const auto& function) {
        for (int lane = 0; lane < laneCount; ++lane) {
            const auto [least, most] = function(first.low[lane], first.high[lane], second.low[lane], second.high[lane]);
            low[lane] = least >= -endless ? least : -endless;
            high[lane] = most <= endless ? most : endless;
        }
    };
    using Pair = std::pair<Real, Real>;
    const auto hull = [](Real p, Real q, Real r, Real s) {
        return Pair(lesser(lesser(p, q), lesser(r, s)), greater(greater(p, q), greater(r, s)));
    };
    switch (operation.op) {
    case Op::Add: return combine([](Real a, Real b, Real c, Real d) { return Pair(a + c, b + d); });
    case Op::Multiply:
        // An exact factor, such as a constant, halves the work.
        if (&first.low == &first.high)
            return combine([](Real a, Real /*b*/, Real c, Real d) {
                return a == 0 ? Pair(0, 0) : Pair(lesser(a * c, a * d), greater(a * c, a * d));
            });
        return combine([&](Real a, Real b, Real c, Real d) {
            return hull(productOf(a, c), productOf(a, d), productOf(b, c), productOf(b, d));
        });
    case Op::Divide:
        return combine([&](Real a, Real b, Real c, Real d) {
            const bool isTame = (c > 0 || d < 0) && b - a < endless;
            return isTame ? hull(a / c, a / d, b / c, b / d) : Pair(-endless, endless);
        });
    case Op::Min: return combine([](Real a, Real b, Real c, Real d) { return Pair(lesser(a, c), lesser(b, d)); });
    case Op::Max: return combine([](Real a, Real b, Real c, Real d) { return Pair(greater(a, c), greater(b, d)); });
    case Op::Power: return combine([](auto... /*limits*/) { return Pair(-endless, endless); });
    default:
        // Each of these only rises or only falls, apart from a turn at 0.
        withFunction<Real>(operation, [&](const auto& function) {
            const bool turns = operation.op == Op::Abs || operation.op == Op::Square;
            combine([&](Real a, Real b, Real /*c*/, Real /*d*/) {
                const Real atLow = function(a);
                const Real atHigh = function(b);
                return Pair(turns && a < 0 && b > 0 ? 0 : lesser(atLow, atHigh), greater(atHigh, atLow));
            });
        });
    }
}

/// Lanes are tested in words as wide as their values, which lets the compiler use vectors.
template <class Real>
using LaneWord = std::conditional_t<sizeof(Real) == 8, std::uint64_t, std::uint32_t>;

template <class Real>
LaneMask lanesWhere(const auto& holds)
{
    constexpr int width = 8 * sizeof(Real);
    LaneMask lanes = 0;
    for (int start = 0; start < laneCount; start += width) {
        LaneWord<Real> word = 0;
        for (LaneWord<Real> bit = 0; bit < width; ++bit)
            word |= LaneWord<Real>{holds(start + bit)} << bit;
        lanes |= LaneMask{word} << start;
    }
    return lanes;
}

template <class Real>
void forAllLanes(LaneMask lanes, const auto& visit)
{
    constexpr int width = 8 * sizeof(Real);
    for (int start = 0; start < laneCount; start += width)
        if (const auto word = static_cast<LaneWord<Real>>(lanes >> start); word != 0)
            for (LaneWord<Real> bit = 0; bit < width; ++bit)
                visit(start + std::size_t{bit}, (word >> bit & 1) != 0);
}

template <class Real>
TERRANE_MULTIVERSION LaneMask lanesBelow(const Real* values, Real limit)
{
    return lanesWhere<Real>([&](std::size_t lane) { return values[lane] < limit; });
}

template <class Real>
TERRANE_MULTIVERSION LaneMask lanesBelowEach(const Real* values, const Real* limits)
{
    return lanesWhere<Real>([&](std::size_t lane) { return values[lane] < limits[lane]; });
}

template <class Real>
TERRANE_MULTIVERSION LaneMask lanesAtZero(const Real* values)
{
    return lanesWhere<Real>([&](std::size_t lane) { return values[lane] == 0; });
}

template <class Real>
TERRANE_MULTIVERSION void copyLanes(LaneMask lanes, const Real* __restrict from, Real* __restrict out)
{
    forAllLanes<Real>(lanes, [&](std::size_t lane, bool isChosen) {
        const Real fresh = from[lane];
        const Real old = out[lane];
        out[lane] = isChosen ? fresh : old;
    });
}

template <class Real>
TERRANE_MULTIVERSION void widenLanes(LaneMask lanes, LaneRanges<Real> other, Real* __restrict low,
                                     Real* __restrict high)
{
    forAllLanes<Real>(lanes, [&](std::size_t lane, bool isChosen) {
        const Real least = lesser(low[lane], other.low[lane]);
        const Real most = greater(high[lane], other.high[lane]);
        low[lane] = isChosen ? least : low[lane];
        high[lane] = isChosen ? most : high[lane];
    });
}

template <class Real>
TERRANE_MULTIVERSION void followSegment(const Operation& spline, int point, LaneMask lanes,
                                        const float* __restrict places, const Real* __restrict from,
                                        const Real* __restrict to, Real* __restrict out)
{
    const int count = static_cast<int>(spline.inputs.size()) - 1;
    const auto number = [&](int index) { return static_cast<float>(spline.numbers[index]); };
    const float start = number(std::max(point, 0));
    const float startSlope = number(count + std::max(point, 0));
    Lanes<Real> values;
    if (point < 0 || point == count - 1) {
        for (int lane = 0; lane < laneCount; ++lane)
            values[lane] = static_cast<float>(from[lane]) + productOf(startSlope, places[lane] - start);
    } else {
        const float width = number(point + 1) - start;
        const float endSlope = number(count + point + 1);
        for (int lane = 0; lane < laneCount; ++lane) {
            const auto low = static_cast<float>(from[lane]);
            const float rise = static_cast<float>(to[lane]) - low;
            const float share = (places[lane] - start) / width;
            const float first = startSlope * width - rise;
            const float second = -endSlope * width + rise;
            values[lane] = low + share * rise + share * (1 - share) * (first + share * (second - first));
        }
    }
    forAllLanes<Real>(lanes, [&](std::size_t lane, bool isChosen) {
        const Real fresh = values[lane];
        const Real old = out[lane];
        out[lane] = isChosen ? fresh : old;
    });
}

} // namespace

template <class Real>
void Kernels<Real>::apply(const Operation& operation, const Values& first, const Values& second, Values& out)
{
    sdk::dispatch<applyToLanes<Real>>(operation, first.data(), second.data(), out.data());
}

template <class Real>
void Kernels<Real>::bound(const Operation& operation, LaneRanges<Real> first, LaneRanges<Real> second, Values& low,
                          Values& high)
{
    sdk::dispatch<boundLanes<Real>>(operation, first, second, low.data(), high.data());
}

template <class Real>
LaneMask Kernels<Real>::whereBelow(const Values& values, Real limit)
{
    return sdk::dispatch<lanesBelow<Real>>(values.data(), limit);
}

template <class Real>
LaneMask Kernels<Real>::whereBelow(const Values& values, const Values& limits)
{
    return sdk::dispatch<lanesBelowEach<Real>>(values.data(), limits.data());
}

template <class Real>
LaneMask Kernels<Real>::whereZero(const Values& values)
{
    return sdk::dispatch<lanesAtZero<Real>>(values.data());
}

template <class Real>
void Kernels<Real>::copy(LaneMask lanes, const Values& from, Values& out)
{
    sdk::dispatch<copyLanes<Real>>(lanes, from.data(), out.data());
}

template <class Real>
void Kernels<Real>::widen(LaneMask lanes, LaneRanges<Real> other, Values& low, Values& high)
{
    sdk::dispatch<widenLanes<Real>>(lanes, other, low.data(), high.data());
}

template <class Real>
void Kernels<Real>::narrow(const Values& values, Lanes<float>& out)
{
    std::ranges::transform(values, out.begin(), [](Real value) { return static_cast<float>(value); });
}

template <class Real>
void Kernels<Real>::splineSegment(const Operation& spline, int point, LaneMask lanes, const Lanes<float>& places,
                                  const Values& from, const Values& to, Values& out)
{
    sdk::dispatch<followSegment<Real>>(spline, point, lanes, places.data(), from.data(), to.data(), out.data());
}

template struct Kernels<double>;
template struct Kernels<float>;

} // namespace terrane::worldgen
