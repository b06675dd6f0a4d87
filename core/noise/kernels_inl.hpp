// Computes one octave of each kind of noise. This file is included once for each instruction set.
#if defined(TERRANE_NOISE_KERNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRANE_NOISE_KERNELS_INL
#undef TERRANE_NOISE_KERNELS_INL
#else
#define TERRANE_NOISE_KERNELS_INL
#endif

#include "noise/lattice_inl.hpp"

#include <terrane/noise.h>

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

struct Sloped {
    Floats value, slopeX, slopeZ;
};

/// Spreads gradient noise over -1..1. Callers clamp the rare value past that.
inline constexpr float gradientScale = 1.4f * componentScale;

HWY_INLINE Floats clampToUnit(Floats value)
{
    return hn::Clamp(value, floats(-1), floats(1));
}

HWY_INLINE Floats fade(Floats t)
{
    return t * t * t * (t * (t * floats(6) - floats(15)) + floats(10));
}

HWY_INLINE Floats fadeSlope(Floats t)
{
    const Floats bump = t * (floats(1) - t);
    return floats(30) * bump * bump;
}

/// Computes gradient noise (Perlin, "Improving Noise", 2002), with gradients taken straight from the hash's bits.
/// Callers that ignore the slope pay nothing for it.
HWY_INLINE Sloped gradient2(Words seed, const Axis& x, const Axis& z)
{
    const auto corner = [&](Words cell, Floats dx, Floats dz) HWY_ATTR {
        const Words hashed = hash(cell);
        return Sloped{component<0>(hashed) * dx + component<1>(hashed) * dz, component<0>(hashed),
                      component<1>(hashed)};
    };
    const Floats u = fade(x.fraction);
    const auto edge = [&](Words row, Floats dz) HWY_ATTR {
        const Sloped west = corner(row ^ key(x, 0, primeX), x.fraction, dz);
        const Sloped east = corner(row ^ key(x, 1, primeX), x.fraction - floats(1), dz);
        return Sloped{mix(west.value, east.value, u),
                      mix(west.slopeX, east.slopeX, u) + (east.value - west.value) * fadeSlope(x.fraction),
                      mix(west.slopeZ, east.slopeZ, u)};
    };
    const Sloped north = edge(seed ^ key(z, 0, primeZ), z.fraction);
    const Sloped south = edge(seed ^ key(z, 1, primeZ), z.fraction - floats(1));
    const Floats v = fade(z.fraction);
    const Floats scale = floats(gradientScale);
    return {mix(north.value, south.value, v) * scale, mix(north.slopeX, south.slopeX, v) * scale,
            (mix(north.slopeZ, south.slopeZ, v) + (south.value - north.value) * fadeSlope(z.fraction)) * scale};
}

/// The corners' dot products are in 16-bit integers, two terms to an instruction, which halves their cost. Offsets keep
/// 14 bits, so that three terms cannot overflow.
HWY_INLINE Words fixedOffset(const Axis& axis)
{
    return hn::BitCast(wordLanes, hn::ConvertInRangeTo(intLanes, axis.fraction * floats(0x1p14f)));
}

HWY_INLINE Words dotOfHalves(Words gradient, Words offset)
{
    constexpr hn::ScalableTag<std::int16_t> halfLanes;
    return hn::BitCast(
        wordLanes, hn::WidenMulPairwiseAdd(intLanes, hn::BitCast(halfLanes, gradient), hn::BitCast(halfLanes, offset)));
}

/// Setting an offset's top two bits subtracts one.
HWY_INLINE Words fromNext(Words offset, int cells, int half)
{
    return cells == 0 ? offset : offset | words(0xc000U << 16 * half);
}

/// Holds all that 3D gradient noise needs of one axis. The keys are those of the cell and of the next.
struct GradientAxis {
    std::array<Words, 2> keys;
    Words offset;
    Floats weight;
};

template <int Index>
HWY_INLINE GradientAxis gradientAxis(Words seed, const Axis& axis)
{
    constexpr std::uint32_t prime = std::array{primeX, primeY, primeZ}[Index];
    const std::array keys{key(axis, 0, prime), key(axis, 1, prime)};
    if constexpr (Index == 0)
        return {{keys[0] ^ seed, keys[1] ^ seed}, fixedOffset(axis), fade(axis.fraction)};
    else if constexpr (Index == 1)
        return {keys, hn::ShiftLeft<16>(fixedOffset(axis)), fade(axis.fraction)};
    else
        return {keys, fixedOffset(axis), fade(axis.fraction) * floats(4 * gradientScale)};
}

HWY_INLINE Words dotAlongZ(Words gradient, const GradientAxis& z, int k)
{
    return dotOfHalves(hn::ShiftRight<8>(gradient), fromNext(z.offset, k, 0));
}

/// `dotAt(i, j, k)` returns a corner's dot product. Weights, unlike nested interpolation, can be computed in parallel
/// with the corners.
HWY_INLINE Floats blendCorners(Floats u, Floats v, Floats w, const auto& dotAt)
{
    const auto edge = [&](int j, int k) HWY_ATTR {
        return signedValue(dotAt(0, j, k)) * (floats(1) - u) + signedValue(dotAt(1, j, k)) * u;
    };
    const auto face = [&](int k, Floats weight)
                          HWY_ATTR { return edge(0, k) * (weight - weight * v) + edge(1, k) * (weight * v); };
    return face(0, floats(4 * gradientScale) - w) + face(1, w);
}

HWY_INLINE Floats gradient3(const GradientAxis& x, const GradientAxis& y, const GradientAxis& z)
{
    return blendCorners(x.weight, y.weight, z.weight, [&](int i, int j, int k) HWY_ATTR {
        const Words gradient = hash(z.keys[k] ^ y.keys[j] ^ x.keys[i]);
        return dotOfHalves(gradient, fromNext(fromNext(x.offset | y.offset, j, 1), i, 0)) + dotAlongZ(gradient, z, k);
    });
}

/// Holds what stays constant in `gradient3` while a vector of points moves along y within its cells.
struct CellsAcross {
    GradientAxis x, z;
    std::array<Words, 8> gradients, dots;

    HWY_INLINE void enter(const GradientAxis& y)
    {
        HWY_UNROLL(8)
        for (int corner = 0; corner < 8; ++corner) {
            const Words gradient = gradients[corner] =
                hash(z.keys[corner >> 2] ^ y.keys[corner >> 1 & 1] ^ x.keys[corner & 1]);
            dots[corner] =
                dotOfHalves(gradient, fromNext(x.offset, corner & 1, 0)) + dotAlongZ(gradient, z, corner >> 2);
        }
    }

    HWY_INLINE Floats valueAt(const GradientAxis& y) const
    {
        return blendCorners(x.weight, y.weight, z.weight, [&](int i, int j, int k) HWY_ATTR {
            return dotOfHalves(gradients[i + 2 * j + 4 * k], fromNext(y.offset, j, 1)) + dots[i + 2 * j + 4 * k];
        });
    }
};

/// Tracks the two nearest feature points, one to a cell (Worley, "A Cellular Texture Basis Function", 1996).
class NearestPoints {
public:
    HWY_INLINE NearestPoints() : first_(floats(9)), second_(floats(9)), owner_(words(0)) {}

    HWY_INLINE void consider(Floats squaredDistance, Words hashed)
    {
        owner_ = hn::IfThenElse(hn::RebindMask(wordLanes, squaredDistance < first_), hashed, owner_);
        second_ = hn::Min(second_, hn::Max(first_, squaredDistance));
        first_ = hn::Min(first_, squaredDistance);
    }

    /// Distances are capped at 1, since the points of cells that were not searched lie further away.
    HWY_INLINE Floats result(std::uint32_t kind) const
    {
        if (kind == TERRANE_NOISE_CELL_VALUE)
            return signedValue(hash(owner_ ^ hn::ShiftRight<15>(owner_))) * floats(componentScale);
        const Floats first = hn::Sqrt(hn::Min(first_, floats(1)));
        return kind == TERRANE_NOISE_CELL_EDGE ? hn::Sqrt(hn::Min(second_, floats(1))) - first : first;
    }

private:
    Floats first_, second_;
    Words owner_;
};

/// Returns the offset from a position to the feature point of the cell `cells` further along.
template <int Index>
HWY_INLINE Floats toPoint(const Axis& axis, int cells, Words hashed)
{
    return floats(static_cast<float>(cells) + 0.5f) - axis.fraction +
           component<Index>(hashed) * floats(0.45f * componentScale);
}

HWY_INLINE Floats cellular2(std::uint32_t kind, Words seed, const Axis& x, const Axis& z)
{
    NearestPoints nearest;
    for (int k = -1; k <= 1; ++k)
        for (int i = -1; i <= 1; ++i) {
            const Words hashed = hash(seed ^ key(x, i, primeX) ^ key(z, k, primeZ));
            const Floats dx = toPoint<0>(x, i, hashed);
            const Floats dz = toPoint<1>(z, k, hashed);
            nearest.consider(dx * dx + dz * dz, hashed);
        }
    return nearest.result(kind);
}

HWY_INLINE Floats cellular3(std::uint32_t kind, Words seed, const Axis& x, const Axis& y, const Axis& z)
{
    NearestPoints nearest;
    for (int row = 0; row < 9; ++row) {
        const int j = row % 3 - 1;
        const int k = row / 3 - 1;
        for (int i = -1; i <= 1; ++i) {
            const Words hashed = hash(seed ^ key(x, i, primeX) ^ key(y, j, primeY) ^ key(z, k, primeZ));
            const Floats dx = toPoint<0>(x, i, hashed);
            const Floats dy = toPoint<1>(y, j, hashed);
            const Floats dz = toPoint<2>(z, k, hashed);
            nearest.consider(dx * dx + dy * dy + dz * dz, hashed);
        }
    }
    return nearest.result(kind);
}

/// Makes parallel V-shaped furrows, one wavelength apart along the unit vector `across`. Each lattice corner starts its
/// own set, which keeps them in step however the direction turns. The value is within -1..1.
HWY_INLINE Sloped furrows(Words seed, const Axis& x, const Axis& z, Floats acrossX, Floats acrossZ)
{
    const auto ease = [](Floats t) HWY_ATTR { return t * t * (floats(3) - t - t); };
    const Floats u = ease(x.fraction);
    const Floats v = ease(z.fraction);
    Floats value = floats(0);
    Floats side = floats(0);
    for (int corner = 0; corner < 4; ++corner) {
        const int i = corner % 2;
        const int k = corner / 2;
        const Words hashed = hash(seed ^ key(x, i, primeX) ^ key(z, k, primeZ));
        const Floats turns = (x.fraction - floats(static_cast<float>(i))) * acrossX +
                             (z.fraction - floats(static_cast<float>(k))) * acrossZ +
                             component<0>(hashed) * floats(0.2f * componentScale);
        const Floats fromCrest = turns - hn::Round(turns);
        const Floats fall = hn::Abs(fromCrest);
        const Floats weight = (i == 0 ? floats(1) - u : u) * (k == 0 ? floats(1) - v : v);
        value = value + weight * (floats(1) - floats(4) * fall);
        // The true slope jumps at crests and floors, which would tear the next octave, so use one that is continuous.
        side = side - weight * fromCrest * (floats(0.5f) - fall) * floats(80);
    }
    return {value, side * acrossX, side * acrossZ};
}

} // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
