// Places points on the integer lattice and hashes its corners. This file is included once for each instruction set. The
// noise code uses only exactly rounded operations: no MulAdd, and no approximations.
#if defined(TERRANE_NOISE_LATTICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRANE_NOISE_LATTICE_INL
#undef TERRANE_NOISE_LATTICE_INL
#else
#define TERRANE_NOISE_LATTICE_INL
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> floatLanes;
inline constexpr hn::ScalableTag<double> doubleLanes;
inline constexpr hn::ScalableTag<std::uint32_t> wordLanes;
inline constexpr hn::ScalableTag<std::int32_t> intLanes;
using Floats = hn::Vec<decltype(floatLanes)>;
using Doubles = hn::Vec<decltype(doubleLanes)>;
using Words = hn::Vec<decltype(wordLanes)>;

HWY_INLINE Floats floats(float value)
{
    return hn::Set(floatLanes, value);
}
HWY_INLINE Words words(std::uint32_t value)
{
    return hn::Set(wordLanes, value);
}
HWY_INLINE Floats signedValue(Words bits)
{
    return hn::ConvertTo(floatLanes, hn::BitCast(intLanes, bits));
}

/// Holds one coordinate for each float lane.
struct Coordinates {
    Doubles low, high;
};

inline constexpr std::uint32_t primeX = 0x9e3779b1;
inline constexpr std::uint32_t primeY = 0x85ebca77;
inline constexpr std::uint32_t primeZ = 0xc2b2ae3d;

/// Holds a position along one axis as its cell, multiplied by the axis's prime, and its fraction of that cell.
struct Axis {
    Words cell;
    Floats fraction;
};

/// Adding 1.5 * 2^32 leaves a double's mantissa in 32.20 fixed point, so the fraction is as fine far away as at zero.
HWY_INLINE Axis locate(const Coordinates& metres, double frequency, double phase, std::uint32_t prime)
{
    const Doubles scale = hn::Set(doubleLanes, frequency);
    const Doubles offset = hn::Set(doubleLanes, 0x1.8p32 + phase);
    const Words low = hn::BitCast(wordLanes, metres.low * scale + offset);
    const Words high = hn::BitCast(wordLanes, metres.high * scale + offset);
    const Words bottom = hn::ConcatEven(wordLanes, high, low);
    const Words top = hn::ConcatOdd(wordLanes, high, low);
    return {(hn::ShiftLeft<12>(top) | hn::ShiftRight<20>(bottom)) * words(prime),
            signedValue(bottom & words(0xfffff)) * floats(0x1p-20f)};
}

/// Returns the hash key of the cell `cells` further along. Folding each axis separately equals folding their exclusive
/// or, and lets corners share the work.
HWY_INLINE Words key(const Axis& axis, int cells, std::uint32_t prime)
{
    const Words product = axis.cell + words(static_cast<std::uint32_t>(cells) * prime);
    return product ^ hn::ShiftRight<15>(product);
}

/// `keys` is the exclusive or of the seed and a key for each axis.
HWY_INLINE Words hash(Words keys)
{
    return keys * words(0x2c1b3c6d);
}

/// Extracts one of three independent numbers from a hash, each within plus or minus 2^31.
template <int Index>
HWY_INLINE Floats component(Words hashed)
{
    return signedValue(hn::ShiftLeft<9 * Index>(hashed));
}

inline constexpr float componentScale = 0x1p-31f;

HWY_INLINE Floats mix(Floats from, Floats to, Floats t)
{
    return from + (to - from) * t;
}

} // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
