#pragma once

// Computes corner occlusion and smooth light. A corner is shaded by the four voxels that touch it in front of the face.
// A face thus depends on a 3 x 3 stencil, whose nine bits (at u + 3 v) index lookup tables.

#include "mesh/face_masks.hpp"

namespace terrane::meshing {

inline constexpr unsigned stencilCentre = 1U << 4;
/// Multiplying by this constant copies a value to all four corners.
inline constexpr std::uint32_t everyCorner = 1 | 1 << 6 | 1 << 12 | 1 << 18;

struct CornerVoxels {
    unsigned alongU, alongV, diagonal;
};

constexpr CornerVoxels voxelsAt(int corner)
{
    const int u = 2 * (corner & 1);
    const int v = 2 * (corner >> 1);
    return {1U << (u + 3), 1U << (1 + 3 * v), 1U << (u + 3 * v)};
}

struct Occlusion {
    /// Marks the voxels whose light counts, which excludes opaque ones and a diagonal behind two opaque sides.
    std::uint16_t visible;
    /// Counts each corner's visible voxels besides the centre, in two bits a corner.
    std::uint8_t openness;
};

/// The index is a stencil of opaque voxels.
inline constexpr std::array<Occlusion, 512> occlusions = [] {
    std::array<Occlusion, 512> table{};
    for (unsigned opaque = 0; opaque < table.size(); ++opaque) {
        unsigned visible = stencilCentre;
        unsigned openness = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const auto [alongU, alongV, diagonal] = voxelsAt(corner);
            unsigned open = (alongU | alongV) & ~opaque;
            if (open != 0)
                open |= diagonal & ~opaque;
            visible |= open;
            openness |= std::popcount(open) << 2 * corner;
        }
        table[opaque] = {static_cast<std::uint16_t>(visible), static_cast<std::uint8_t>(openness)};
    }
    return table;
}();

/// Counts, for each stencil, how many of each corner's voxels are set, in six bits a corner.
inline constexpr std::array<std::uint32_t, 512> cornerCounts = [] {
    std::array<std::uint32_t, 512> table{};
    for (unsigned stencil = 0; stencil < table.size(); ++stencil)
        for (int corner = 0; corner < 4; ++corner) {
            const auto [alongU, alongV, diagonal] = voxelsAt(corner);
            table[stencil] |= std::popcount(stencil & (stencilCentre | alongU | alongV | diagonal)) << 6 * corner;
        }
    return table;
}();

/// Returns the stencil around one padded voxel, perpendicular to `Normal`.
template <int Normal>
unsigned stencilAt(const PaddedBits& bits, int word, int bit)
{
    if constexpr (Normal == 1) {
        const std::uint64_t level = std::uint64_t{1} << bit;
        const auto alongZ = [&](int at) {
            return (bits[at - row] & level) + 2 * (bits[at] & level) + 4 * (bits[at + row] & level);
        };
        return static_cast<unsigned>((alongZ(word - 1) + 8 * alongZ(word) + 64 * alongZ(word + 1)) >> bit);
    } else {
        constexpr int v = Normal == 0 ? row : 1;
        const std::uint64_t three = std::uint64_t{7} << (bit - 1);
        return static_cast<unsigned>(
            ((bits[word - v] & three) + 8 * (bits[word] & three) + 64 * (bits[word + v] & three)) >> (bit - 1));
    }
}

/// Returns each corner's mean light over its visible voxels, in quarter levels, rounded down.
template <int Normal>
std::uint32_t smoothLight(const LightLevels& levels, int word, int bit, Occlusion occlusion)
{
    std::uint32_t sums = 0;
    for (int plane = 0; plane < 4; ++plane)
        sums += cornerCounts[stencilAt<Normal>(levels.planes[plane], word, bit) & occlusion.visible] << plane;
    static constexpr std::array<std::uint32_t, 4> fourOverCount{1024, 512, 342, 256}; // in 256ths
    std::uint32_t means = 0;
    for (int corner = 0; corner < 4; ++corner)
        means |= (sums >> 6 * corner & 63) * fourOverCount[occlusion.openness >> 2 * corner & 3] >> 8 << 6 * corner;
    return means;
}

/// Sets a quad's light from the padded voxel in front of it, and the stencil of opaque voxels there.
template <int Normal>
void shadeWithStencil(Quad& quad, const FaceMasks& masks, const ChunkLight& light, int word, int bit, unsigned opaque)
{
    const Occlusion occlusion = occlusions[opaque];
    quad.sky = std::uint32_t{occlusion.openness} << 24;
    quad.lamp = 0;
    if (!masks.hasGradient || (masks.nearGradient[word] >> bit & 1) == 0) {
        quad.sky |=
            static_cast<std::uint32_t>(light.sky.planes[0][word] >> bit & 1) * (4 * maxLightLevel * everyCorner);
        return;
    }
    quad.sky |= smoothLight<Normal>(light.sky, word, bit, occlusion);
    if (light.hasBlockLight)
        quad.lamp = smoothLight<Normal>(light.block, word, bit, occlusion);
}

template <int Normal>
void shade(Quad& quad, const FaceMasks& masks, const ChunkLight& light, int word, int bit)
{
    shadeWithStencil<Normal>(quad, masks, light, word, bit, stencilAt<Normal>(masks.opaque, word, bit));
}

} // namespace terrane::meshing
