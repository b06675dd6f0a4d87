#include "datapack/noise/perlin.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "datapack/noise/perlin.cpp"
// NOLINTNEXTLINE(misc-header-include-cycle): It compiles this file once for each target.
#include <hwy/foreach_target.h>
// That header must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terrane::worldgen::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Holds the points' places on one octave's lattice. Each step is a loop of its own, so that the CPU overlaps lanes.
template <class Real>
struct Located {
    using Hash = hwy::MakeUnsigned<Real>;

    alignas(64) std::array<Lanes<std::int32_t>, 3> cells;
    alignas(64) std::array<Lanes<Real>, 3> fractions;
    alignas(64) Lanes<Real> smearedY;
    /// The four bytes of a hash have the gradients along z at the corners x, y = 00, 01, 10 and 11.
    alignas(64) Lanes<Hash> hashes;
};

constexpr hn::CappedTag<double, 16> doubles;
constexpr hn::Rebind<std::int32_t, decltype(doubles)> wholes;

template <class Real>
HWY_INLINE void storeAs(hn::Vec<decltype(doubles)> values, Real* out)
{
    constexpr hn::Rebind<Real, decltype(doubles)> reals;
    if constexpr (std::is_same_v<Real, double>)
        hn::StoreU(values, reals, out);
    else
        hn::StoreU(hn::DemoteTo(reals, values), reals, out);
}

template <bool Wraps, class Real>
HWY_INLINE void locate(const Octave& octave, const Points& points, std::size_t count, Located<Real>& located)
{
    const auto set = [](double value) HWY_ATTR { return hn::Set(doubles, value); };
    const auto along = [&](const Lanes<double>& places, int axis, std::size_t at) HWY_ATTR {
        auto place = hn::Mul(hn::Load(doubles, &places[at]), set(octave.frequency));
        if constexpr (Wraps)
            place = hn::Sub(place, hn::Mul(hn::Floor(hn::Add(hn::Mul(place, set(0x1p-25)), set(0.5))), set(0x1p25)));
        place = hn::Add(place, set(octave.offsets[axis]));
        const auto cell = hn::Floor(place);
        hn::StoreU(hn::DemoteInRangeTo(wholes, cell), wholes, &located.cells[axis][at]);
        storeAs(hn::Sub(place, cell), &located.fractions[axis][at]);
        return hn::Sub(place, cell);
    };
    for (std::size_t at = 0; at < count; at += hn::Lanes(doubles)) {
        along(points.x, 0, at);
        along(points.z, 2, at);
        auto fraction = along(points.y, 1, at);
        if (octave.smear != 0) {
            const auto y = hn::Mul(hn::Load(doubles, &points.y[at]), set(octave.frequency));
            const auto limit = hn::IfThenElse(hn::Ge(y, set(0)), hn::Min(y, fraction), fraction);
            const auto steps = hn::Floor(hn::Add(hn::Div(limit, set(octave.smear)), set(1e-7f)));
            fraction = hn::Sub(fraction, hn::Mul(steps, set(octave.smear)));
        }
        storeAs(fraction, &located.smearedY[at]);
    }
}

/// Scalar loads beat vector gathers here on most CPUs.
template <class Real>
HWY_INLINE void hashCorners(const Octave& octave, std::size_t count, Located<Real>& located)
{
    const auto hashOne = [&](std::size_t at) {
        const std::uint8_t* alongX = &octave.order[static_cast<std::uint8_t>(located.cells[0][at])];
        const std::uint8_t* alongY = &octave.order[static_cast<std::uint8_t>(located.cells[1][at])];
        const std::uint8_t* alongZ = &octave.gradientPairs[static_cast<std::uint8_t>(located.cells[2][at])];
        const std::size_t west = alongX[0];
        const std::size_t east = alongX[1];
        return std::array{alongZ[alongY[west]], alongZ[alongY[west + 1]], alongZ[alongY[east]],
                          alongZ[alongY[east + 1]]};
    };
    // Neighbouring places often share a cell of a wide octave.
    constexpr hn::CappedTag<std::int32_t, 8> group;
    for (std::size_t first = 0; first < count; first += hn::Lanes(group)) {
        auto differences = hn::Zero(group);
        for (const Lanes<std::int32_t>& cells : located.cells)
            differences = hn::Or(differences, hn::Xor(hn::Load(group, &cells[first]), hn::Set(group, cells[first])));
        if (hn::AllTrue(group, hn::Eq(differences, hn::Zero(group)))) {
            std::fill_n(&located.hashes[first], hn::Lanes(group), std::bit_cast<std::uint32_t>(hashOne(first)));
            continue;
        }
        for (std::size_t at = first; at < first + hn::Lanes(group); ++at) {
            // The stores are volatile so that the compiler does not merge them with shifts, which is slower.
            volatile auto* out = reinterpret_cast<volatile std::uint8_t*>(&located.hashes[at]);
            for (const std::uint8_t byte : hashOne(at))
                *out++ = byte;
        }
    }
}

template <class Real>
HWY_INLINE void blendCorners(const Octave& octave, std::size_t count, const Located<Real>& located, Lanes<Real>& sums)
{
    static_assert(std::endian::native == std::endian::little);
    constexpr hn::CappedTag<Real, 16> reals;
    constexpr hn::RebindToUnsigned<decltype(reals)> hashes;
    constexpr hn::Repartition<std::uint8_t, decltype(reals)> bytes;
    using Values = hn::Vec<decltype(reals)>;
    const auto set = [&](double value) HWY_ATTR { return hn::Set(reals, static_cast<Real>(value)); };

    // Only the top byte of 2 and -2 is not zero, so one byte shuffle gives twice a gradient's component.
    constexpr std::uint8_t up = 0x40;
    constexpr std::uint8_t down = 0xc0;
    const auto gradientsX =
        hn::Dup128VecFromValues(bytes, 0, up, down, up, down, up, down, up, down, 0, 0, 0, 0, 0, 0, 0);
    const auto gradientsY =
        hn::Dup128VecFromValues(bytes, 0, up, up, down, down, 0, 0, 0, 0, up, down, up, down, 0, 0, 0);
    const auto gradientsZ =
        hn::Dup128VecFromValues(bytes, 0, 0, 0, 0, 0, up, up, down, down, up, up, down, down, 0, 0, 0);
    constexpr int topByte = 8 * sizeof(Real) - 8;
    const auto topNibble = hn::Set(hashes, typename Located<Real>::Hash{15} << topByte);

    const auto fade = [&](Values t) HWY_ATTR {
        return hn::Mul(hn::Mul(hn::Mul(t, t), t), hn::Add(hn::Mul(t, hn::Sub(hn::Mul(t, set(6)), set(15))), set(10)));
    };
    const auto lerp = [](Values t, Values from, Values to)
                          HWY_ATTR { return hn::Add(from, hn::Mul(t, hn::Sub(to, from))); };
    for (std::size_t at = 0; at < count; at += hn::Lanes(reals)) {
        const auto hash = hn::Load(hashes, &located.hashes[at]);
        const auto corner = [&](int nibble, Values x, Values y, Values z) HWY_ATTR {
            const int shift = topByte - 4 * nibble;
            const auto moved = shift < 0 ? hn::ShiftRightSame(hash, -shift) : hn::ShiftLeftSame(hash, shift);
            const auto code = hn::BitCast(bytes, hn::And(moved, topNibble));
            const auto part = [&](auto table)
                                  HWY_ATTR { return hn::BitCast(reals, hn::TableLookupBytes(table, code)); };
            // The products are exact and one of them is 0, so fusing changes nothing.
            return hn::MulAdd(part(gradientsZ), z, hn::MulAdd(part(gradientsY), y, hn::Mul(part(gradientsX), x)));
        };
        const Values x = hn::Load(reals, &located.fractions[0][at]);
        const Values y = hn::Load(reals, &located.smearedY[at]);
        const Values z = hn::Load(reals, &located.fractions[2][at]);
        const Values fadeX = fade(x);
        const Values fadeY = fade(hn::Load(reals, &located.fractions[1][at]));
        const auto edge = [&](int nibble, Values edgeY, Values edgeZ) HWY_ATTR {
            return lerp(fadeX, corner(nibble, x, edgeY, edgeZ), corner(nibble + 4, hn::Sub(x, set(1)), edgeY, edgeZ));
        };
        const auto face = [&](int nibble, Values faceZ) HWY_ATTR {
            return lerp(fadeY, edge(nibble, y, faceZ), edge(nibble + 2, hn::Sub(y, set(1)), faceZ));
        };
        const Values twice = lerp(fade(z), face(0, z), face(1, hn::Sub(z, set(1))));
        const Values value = hn::Mul(hn::Mul(twice, set(octave.amplitude / 2)), set(octave.weight));
        hn::StoreU(hn::Add(hn::LoadU(reals, &sums[at]), value), reals, &sums[at]);
    }
}

template <class Real>
HWY_INLINE void sumAll(std::span<const Octave> octaves, const Points& points, Lanes<Real>& sums)
{
    const std::size_t count =
        hwy::RoundUpTo(static_cast<std::size_t>(points.count), hn::Lanes(hn::CappedTag<Real, 16>()));
    auto widest = hn::Zero(doubles);
    for (std::size_t at = 0; at < count; at += hn::Lanes(doubles))
        for (const Lanes<double>* axis : {&points.x, &points.y, &points.z})
            widest = hn::Max(widest, hn::Abs(hn::Load(doubles, &(*axis)[at])));
    const double reach = hn::ReduceMax(doubles, widest);
    std::fill_n(sums.begin(), count, Real{0});
    Located<Real> located;
    for (const Octave& octave : octaves) {
        if (reach * octave.frequency < 0x1p23)
            locate<false>(octave, points, count, located);
        else
            locate<true>(octave, points, count, located);
        hashCorners(octave, static_cast<std::size_t>(points.count), located);
        blendCorners(octave, count, located, sums);
    }
}

void sumDoubles(std::span<const Octave> octaves, const Points& points, Lanes<double>& sums)
{
    sumAll(octaves, points, sums);
}

void sumFloats(std::span<const Octave> octaves, const Points& points, Lanes<float>& sums)
{
    sumAll(octaves, points, sums);
}

} // namespace
} // namespace terrane::worldgen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane::worldgen {

HWY_EXPORT(sumDoubles);
HWY_EXPORT(sumFloats);

Octave::Octave(Random& random, double octaveFrequency, double octaveAmplitude, double octaveWeight)
    : frequency(octaveFrequency), amplitude(octaveAmplitude), weight(octaveWeight)
{
    const Permutation permutation(random);
    offsets = permutation.offsets;
    for (std::size_t at = 0; at < order.size(); ++at)
        order[at] = permutation.order[at & 255];
    // The last four of Perlin's sixteen gradients repeat earlier ones.
    constexpr std::array<std::uint8_t, 16> codes{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 10, 2, 12};
    for (std::size_t at = 0; at < gradientPairs.size(); ++at)
        gradientPairs[at] = static_cast<std::uint8_t>(codes[order[at] & 15] | codes[order[at + 1] & 15] << 4);
}

void sumOctaves(std::span<const Octave> octaves, const Points& points, Lanes<double>& sums)
{
    HWY_DYNAMIC_DISPATCH(sumDoubles)(octaves, points, sums);
}

void sumOctaves(std::span<const Octave> octaves, const Points& points, Lanes<float>& sums)
{
    HWY_DYNAMIC_DISPATCH(sumFloats)(octaves, points, sums);
}

} // namespace terrane::worldgen
#endif
