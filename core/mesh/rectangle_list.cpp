#include "mesh/rectangle_list.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/rectangle_list.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): it compiles this file once for each target

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terrane::meshing::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint32_t, 16> lanes;
constexpr int laneCount = hn::MaxLanes(lanes);
using Words = hn::Vec<decltype(lanes)>;

HWY_INLINE Words words(std::uint32_t value)
{
    return hn::Set(lanes, value);
}

/// Returns the number of the only bit that is set, which is the exponent of its value as a float.
HWY_INLINE Words numberOfBit(Words bit)
{
    constexpr hn::RebindToSigned<decltype(lanes)> integers;
    const auto value = hn::ConvertTo(hn::RebindToFloat<decltype(lanes)>(), hn::BitCast(integers, bit));
    return (hn::ShiftRight<23>(hn::BitCast(lanes, value)) - words(127)) & words(31);
}

/// Shifts each lane's `bit` of a mask into the low end of `number`.
HWY_INLINE Words appendBit(Words number, const std::uint32_t* mask, Words bit)
{
    return number + number - hn::VecFromMask(lanes, hn::TestBit(hn::LoadU(lanes, mask), bit));
}

/// Counts the pillars before each lane's that have its `bit` set, without a gap.
HWY_INLINE Words runBack(const std::uint32_t* mask, std::ptrdiff_t step, Words bit)
{
    Words length = words(0);
    const auto extend = [&]() HWY_ATTR {
        bit = bit & hn::LoadU(lanes, mask -= step);
        length = length + hn::Min(bit, words(1));
    };
    extend();
    do { // Few runs need a second round.
        extend();
        extend();
    } while (!hn::AllTrue(lanes, bit == words(0)));
    return length;
}

/// Takes the lowest rectangle of each pillar from `first` on. Returns whether those pillars have any more.
template <int Normal>
HWY_INLINE bool takeLowest(const RectangleList::Masks& masks, int first, RectangleList& list, std::size_t& size)
{
    constexpr int u = uAxisOf(Normal);
    constexpr int v = vAxisOf(Normal);
    const Words bits = hn::LoadU(lanes, &masks.last[first]);
    const Words rest = bits & (bits - words(1));
    hn::StoreU(rest, lanes, &masks.last[first]);
    const Words bit = bits ^ rest;
    const Words y = numberOfBit(bit);

    const Words alongV = runBack(masks.widens.from(first), pillarStep<v>, bit);
    Words alongU;
    if constexpr (u == 1)
        alongU =
            y - words(32) + hn::LeadingZeroCount(hn::AndNot(hn::LoadU(lanes, masks.joins.from(first)), bit - words(1)));
    else
        alongU = runBack(masks.joins.from(first), pillarStep<u>, bit);

    const int sign = isPositive(masks.direction) ? 1 : -1;
    const int word = PaddedBits::wordOf(first % chunkSide, first / chunkSide);
    Words stencil = words(0);
    HWY_UNROLL(9)
    for (int at = 8; at >= 0; --at) {
        glm::ivec3 offset;
        offset[Normal] = sign;
        offset[u] = at % 3 - 1;
        offset[v] = at / 3 - 1;
        stencil = appendBit(stencil, &masks.solid[1 + offset.y][word + offset.x + row * offset.z], bit);
    }
    Words index = words(0);
    for (std::size_t plane = masks.planes.size(); plane > 0; --plane)
        index = appendBit(index, &masks.planes[plane - 1][first], bit);

    const Words place = words(Quad::packGeometry(first % chunkSide, 0, first / chunkSide, 1, 1, masks.direction)) +
                        hn::Iota(lanes, 0) + hn::ShiftLeft<5>(y);
    const Words geometry = place + hn::ShiftLeft<15>(alongU) - hn::ShiftLeft<5 * u>(alongU) +
                           hn::ShiftLeft<20>(alongV) - hn::ShiftLeft<5 * v>(alongV);
    const Words cell =
        hn::ShiftLeft<RectangleList::stencilShift>(stencil) | hn::ShiftLeft<5>(words(first) + hn::Iota(lanes, 0)) | y;
    const auto isFound = bits != words(0);
    hn::StoreU(hn::Compress(geometry, isFound), lanes, &list.geometries[size]);
    hn::StoreU(hn::Compress(cell, isFound), lanes, &list.cells[size]);
    hn::StoreU(hn::Compress(index, isFound), lanes, &list.indices[size]);
    size += hn::CountTrue(lanes, isFound);
    return !hn::AllTrue(lanes, rest == words(0));
}

template <int Normal>
HWY_FLATTEN void takeAlong(const RectangleList::Masks masks, RectangleList& list)
{
    std::array<int, chunkArea / laneCount + 1> pending;
    std::size_t left = 0;
    for (int first = 0; first < chunkArea; first += laneCount) {
        pending[left] = first;
        left += hn::AllTrue(lanes, hn::LoadU(lanes, &masks.last[first]) == words(0)) ? 0 : 1;
    }
    std::size_t size = 0;
    while (left > 0)
        for (const int first : std::span(pending).first(std::exchange(left, 0))) {
            pending[left] = first;
            left += takeLowest<Normal>(masks, first, list, size) ? 1 : 0;
        }
    list.size = size;
}

void takeRectangles(const RectangleList::Masks& masks, RectangleList& list)
{
    std::array{takeAlong<0>, takeAlong<1>, takeAlong<2>}[axisOf(masks.direction)](masks, list);
}

} // namespace
} // namespace terrane::meshing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane::meshing {

HWY_EXPORT(takeRectangles);

void RectangleList::take(const Masks& masks)
{
    HWY_DYNAMIC_DISPATCH(takeRectangles)(masks, *this);
}

} // namespace terrane::meshing
#endif
