#include "runtime/unpack.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/unpack.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): it compiles this file once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using PillarIds = std::array<std::uint16_t, chunkSide>;

/// Calls `unpack(pillar, ids)` to write 32 values for each pillar in the box, and keeps those within its heights.
template <class Value>
HWY_INLINE void forEachPillarIn(const BoxArray<Value>& out, ChunkPos at, const auto& unpack)
{
    const Box part = out.box.within(at);
    const std::ptrdiff_t stride = out.box.size().y;
    const int height = part.size().y;
    std::array<Value, chunkSide> whole{};
    for (int z = part.min.z; z <= part.max.z; ++z) {
        Value* target = out.at(at * chunkSide + glm::ivec3(part.min.x, part.min.y, z));
        for (int x = part.min.x; x <= part.max.x; ++x, target += stride) {
            unpack(x, z, height == chunkSide ? target : whole.data());
            if (height != chunkSide)
                std::copy_n(whole.begin() + part.min.y, height, target);
        }
    }
}

#if HWY_TARGET != HWY_SCALAR
/// A byte shuffle looks up eight ids, and each further plane chooses between two such lookups.
template <int Planes>
void unpackByShuffling(const Chunk& chunk, ChunkPos at, const PillarIds& ids, const BoxArray<std::uint16_t>& out)
{
    constexpr hn::CappedTag<std::uint16_t, 16> lanes;
    const auto laneBits = hn::Shl(hn::Set(lanes, 1), hn::Iota(lanes, 0));
    const VoxelBits* planes = chunk.planes().data();
    forEachPillarIn(out, at, [&](int x, int z, std::uint16_t* target) HWY_ATTR {
        for (std::size_t y = 0; y < chunkSide; y += hn::Lanes(lanes)) {
            const auto isSet = [&](int plane) HWY_ATTR {
                return hn::TestBit(hn::Set(lanes, static_cast<std::uint16_t>(planes[plane][pillarAt(x, z)] >> y)),
                                   laneBits);
            };
            auto bytes = hn::Set(lanes, 0x0100);
            for (int plane = 0; plane < std::min(Planes, 3); ++plane)
                bytes = hn::Add(bytes, hn::IfThenElseZero(isSet(plane),
                                                          hn::Set(lanes, static_cast<std::uint16_t>(0x0202 << plane))));
            const auto lookUp = [&](int first) HWY_ATTR {
                return hn::TableLookupBytes(hn::LoadDup128(lanes, &ids[first]), bytes);
            };
            auto result = lookUp(0);
            if constexpr (Planes > 3)
                result = hn::IfThenElse(isSet(3), lookUp(8), result);
            if constexpr (Planes > 4)
                result = hn::IfThenElse(isSet(4), hn::IfThenElse(isSet(3), lookUp(24), lookUp(16)), result);
            hn::StoreU(result, lanes, target + y);
        }
    });
}
#endif

void unpackBlocksForTarget(const Chunk& chunk, ChunkPos at, std::span<const std::uint16_t> ids,
                           const BoxArray<std::uint16_t>& out)
{
#if HWY_TARGET != HWY_SCALAR
    constexpr std::array shufflers{unpackByShuffling<0>, unpackByShuffling<1>, unpackByShuffling<2>,
                                   unpackByShuffling<3>, unpackByShuffling<4>, unpackByShuffling<5>};
    if (chunk.planes().size() < shufflers.size()) {
        alignas(16) PillarIds table{};
        std::ranges::copy(ids, table.begin());
        shufflers[chunk.planes().size()](chunk, at, table, out);
        return;
    }
#endif
    forEachPillarIn(out, at, [&](int x, int z, std::uint16_t* target) HWY_ATTR {
        chunk.forEachRun(pillarAt(x, z), [&](int low, int high, std::uint32_t index) {
            std::fill(target + low, target + high + 1, ids[index]);
        });
    });
}

void unpackLightForTarget(const ChunkLight& light, ChunkPos at, const BoxArray<std::uint8_t>& out)
{
    forEachPillarIn(out, at, [&](int x, int z, std::uint8_t* target) HWY_ATTR {
        std::array<std::uint32_t, chunkSide> levels{};
        for (int plane = light.hasBlockLight ? 0 : 4; plane < 8; ++plane) {
            const auto word = static_cast<std::uint32_t>(
                (plane < 4 ? light.block : light.sky).planes[plane % 4][PaddedBits::wordOf(x, z)] >> 1);
            for (int y = 0; y < chunkSide; ++y)
                levels[y] |= (word >> y & 1) << plane;
        }
        std::ranges::copy(levels, target);
    });
}

} // namespace
} // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(unpackBlocksForTarget);
HWY_EXPORT(unpackLightForTarget);

void unpackBlocks(const Chunk& chunk, ChunkPos at, std::span<const std::uint16_t> ids,
                  const BoxArray<std::uint16_t>& out)
{
    HWY_DYNAMIC_DISPATCH(unpackBlocksForTarget)(chunk, at, ids, out);
}

void unpackLight(const ChunkLight& light, ChunkPos at, const BoxArray<std::uint8_t>& out)
{
    HWY_DYNAMIC_DISPATCH(unpackLightForTarget)(light, at, out);
}

} // namespace terrane
#endif
