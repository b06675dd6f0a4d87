#pragma once

// Finds which faces are visible and which may merge, for a whole chunk at once. A word holds one vertical pillar, and
// each loop runs along rows of words, so that it vectorises.

#include "light/light.hpp"
#include "mesh/chunk_tints.hpp"
#include "mesh/quad.hpp"

namespace terrane::meshing {

inline constexpr int row = PaddedBits::side;

/// Holds a word for each pillar, with zeros at both ends, so that a loop may read a few rows outside the chunk.
struct Mask {
    static constexpr int guard = 4 * chunkSide;

    std::uint32_t& operator[](int pillar) { return words[guard + pillar]; }
    std::uint32_t operator[](int pillar) const { return words[guard + pillar]; }
    const std::uint32_t* from(int pillar) const { return &words[guard + pillar]; }

    alignas(64) std::array<std::uint32_t, chunkArea + 2 * guard> words{};
};

/// A wide mask includes the pillars that touch the chunk, but only the chunk's own heights.
using WideMask = std::array<std::uint32_t, PaddedBits::area>;

/// Adding this step to a pillar's index moves along x or z.
template <int Axis>
inline constexpr int pillarStep = Axis == 0 ? 1 : chunkSide;

/// Returns, for each voxel of a pillar, the bit of its neighbour along `Axis` in the direction `Sign`.
template <int Axis, int Sign>
std::uint32_t beside(const Mask& mask, int pillar)
{
    if constexpr (Axis != 1)
        return mask[pillar + Sign * pillarStep<Axis>];
    else
        return Sign > 0 ? mask[pillar] >> 1 : mask[pillar] << 1;
}

/// Returns, for each of the chunk's heights, the bit of a padded word that lies `Lift` above that height.
template <int Lift>
std::uint32_t lifted(std::uint64_t word)
{
    return static_cast<std::uint32_t>(word >> (1 + Lift));
}

/// Calls `visit(pillar, paddedWord)`.
void forEachPillar(const auto& visit)
{
    for (int z = 0; z < chunkSide; ++z)
        for (int x = 0; x < chunkSide; ++x)
            visit(pillarAt(x, z), PaddedBits::wordOf(x, z));
}

class FaceMasks {
public:
    PaddedBits opaque{};
    /// `water` is valid only if `isNearWater`.
    PaddedBits water{};
    /// Marks the voxels near light that is neither full daylight nor total darkness; elsewhere, smoothing changes
    /// nothing. It is valid only if `hasGradient`.
    PaddedBits nearGradient{};
    bool isNearWater = false, hasGradient = false;
    ChunkTints tints;
    /// The three masks say whether the voxel below, the voxel itself and the voxel above are opaque.
    std::array<WideMask, 3> solid{};

    /// `findFaces` marks the voxels that show the face, and those whose face merges with the next along u and v.
    Mask faces, joinsU, joinsV;

    void prepare(const Neighbourhood& around, int chunkY, const ChunkLight& light)
    {
        const Section& section = around.centre().section(chunkY);
        opaque.gather(around, chunkY, Form::Opaque);
        isNearWater =
            section.has(Form::Water) ||
            std::ranges::any_of(around.touching(chunkY), [](const Section* other) { return other->has(Form::Water); });
        if (isNearWater)
            water.gather(around, chunkY, Form::Water);
        transparentForms_.clear();
        if (section.has(Form::Water))
            transparentForms_.push_back(&water);
        for (const auto& [form, bits] : {std::pair(Form::Cutout, &cutout_), {Form::Glass, &glass_}})
            if (section.has(form)) {
                bits->gather(around, chunkY, form);
                transparentForms_.push_back(bits);
            }
        tints.prepare(around, section);
        findBlockChanges(section, tints.keys());
        if (section.hasTinted() && around.centre().cellTints())
            addCellTintChanges(section, around.centre(), chunkY);
        findShadeChanges(light);
    }

    /// Returns whether any face is visible. Two faces merge if their blocks are equal and the 3 x 3 voxels in front of
    /// them look the same. Shading is then constant along the join, so the merged quad looks the same too.
    template <int Normal, int Sign>
    bool findFaces()
    {
        constexpr int u = uAxisOf(Normal);
        constexpr int v = vAxisOf(Normal);
        constexpr int toFront = std::array{Sign, 0, Sign * row}[Normal];
        constexpr int lift = Normal == 1 ? Sign : 0;
        const WideMask& front = solid[1 + lift];
        std::uint32_t any = 0;
        forEachPillar([&](int pillar, int word) { any |= faces[pillar] = solid[1][word] & ~front[word + toFront]; });
        for (const PaddedBits* form : transparentForms_)
            forEachPillar([&](int pillar, int word) {
                any |= faces[pillar] |=
                    lifted<0>((*form)[word]) & ~(front[word + toFront] | lifted<lift>((*form)[word + toFront]));
            });
        if (any == 0)
            return false;
        forEachPillar([&](int pillar, int word) {
            joinsU[pillar] = faces[pillar] & beside<u, 1>(faces, pillar) &
                             ~(blockChanges_[u][pillar] | unevenAround<Normal, Sign, u>(word + toFront));
            joinsV[pillar] = faces[pillar] & beside<v, 1>(faces, pillar) &
                             ~(blockChanges_[v][pillar] | unevenAround<Normal, Sign, v>(word + toFront));
        });
        return true;
    }

private:
    /// Marks the faces where the shading changes along `Axis` at any of the 3 x 3 voxels in front.
    template <int Normal, int Sign, int Axis>
    std::uint32_t unevenAround(int word) const
    {
        const WideMask& changes =
            Normal != 1 ? changesNear_[Axis] : (Sign > 0 ? changesAbove_ : changesBelow_)[Axis / 2];
        const auto alongX = [&](int at) { return changes[at - 1] | changes[at] | changes[at + 1]; };
        if constexpr (Normal == 0)
            return changes[word - row] | changes[word] | changes[word + row];
        else if constexpr (Normal == 1)
            return alongX(word - row) | alongX(word) | alongX(word + row);
        else
            return alongX(word);
    }

    void findBlockChanges(const Section& section, const Tints& keys)
    {
        constexpr int last = chunkArea - 1;
        auto& [alongX, alongY, alongZ] = blockChanges_;
        blockChanges_ = {};
        for (const VoxelBits& plane : section.chunk().planes()) {
            for (int pillar = 0; pillar < last; ++pillar)
                alongX[pillar] |= plane[pillar] ^ plane[pillar + 1];
            for (int pillar = 0; pillar <= last; ++pillar)
                alongY[pillar] |= plane[pillar] ^ plane[pillar] >> 1;
            for (int pillar = 0; pillar <= last - chunkSide; ++pillar)
                alongZ[pillar] |= plane[pillar] ^ plane[pillar + chunkSide];
        }
        if (section.hasTinted()) {
            const VoxelBits& tinted = section.tintedBits();
            for (int pillar = 0; pillar < last; ++pillar)
                alongX[pillar] |= tinted[pillar] & -static_cast<std::uint32_t>(keys[pillar] != keys[pillar + 1]);
            for (int pillar = 0; pillar <= last - chunkSide; ++pillar)
                alongZ[pillar] |=
                    tinted[pillar] & -static_cast<std::uint32_t>(keys[pillar] != keys[pillar + chunkSide]);
        }
        for (int z = 0; z < chunkSide; ++z)
            alongX[pillarAt(chunkSide - 1, z)] = ~0U;
    }

    void addCellTintChanges(const Section& section, const Column& column, int chunkY)
    {
        auto& [alongX, alongY, alongZ] = blockChanges_;
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            for (std::uint32_t bits = section.tintedBits()[pillar]; bits != 0; bits &= bits - 1) {
                const std::uint32_t bit = bits & -bits;
                const int y = chunkY * chunkSide + std::countr_zero(bits);
                const auto changeTo = [&, own = column.tintAt(pillar, y)](int other, int otherY) {
                    return other < chunkArea && column.tintAt(other, otherY) != own ? bit : 0;
                };
                alongX[pillar] |= changeTo(pillar + 1, y);
                alongY[pillar] |= changeTo(pillar, y + 1);
                alongZ[pillar] |= changeTo(pillar + chunkSide, y);
            }
    }

    /// Marks the voxels where any of the planes differs from the next voxel along each axis.
    template <bool First>
    void addChanges(const auto&... planes)
    {
        const auto add = [](std::uint32_t& word, std::uint32_t bits) { word = First ? bits : word | bits; };
        const auto near = [](std::uint64_t bits) { return lifted<-1>(bits | bits >> 1 | bits >> 2); };
        const auto addAcross = [&]<int Axis>(int step) {
            for (int word = 0; word < PaddedBits::area - step; ++word) {
                const std::uint64_t changes = (... | (planes[word] ^ planes[word + step]));
                add(changesNear_[Axis][word], near(changes));
                add(changesBelow_[Axis / 2][word], lifted<-1>(changes));
                add(changesAbove_[Axis / 2][word], lifted<1>(changes));
            }
        };
        for (int word = 0; word < PaddedBits::area; ++word)
            add(changesNear_[1][word], near((... | (planes[word] ^ planes[word] >> 1))));
        addAcross.template operator()<0>(1);
        addAcross.template operator()<2>(row);
    }

    void findShadeChanges(const ChunkLight& light)
    {
        const auto& sky = light.sky.planes;
        const auto& lamp = light.block.planes;
        const auto skyGradientAt = [&](int word) {
            return (sky[0][word] ^ sky[1][word]) | (sky[0][word] ^ sky[2][word]) | (sky[0][word] ^ sky[3][word]);
        };
        std::uint64_t any = 0;
        for (int word = 0; word < PaddedBits::area; ++word) {
            any |= skyGradientAt(word);
            solid[0][word] = lifted<-1>(opaque[word]);
            solid[1][word] = lifted<0>(opaque[word]);
            solid[2][word] = lifted<1>(opaque[word]);
        }
        if (any != 0)
            addChanges<true>(opaque, sky[0], sky[1], sky[2], sky[3]);
        else
            addChanges<true>(opaque, sky[0]);
        if (light.hasBlockLight)
            addChanges<false>(lamp[0], lamp[1], lamp[2], lamp[3]);
        if (isNearWater)
            addChanges<false>(water);

        hasGradient = any != 0 || light.hasBlockLight;
        if (!hasGradient)
            return;
        for (int word = 0; word < PaddedBits::area; ++word)
            gradient_[margin + word] = skyGradientAt(word);
        if (light.hasBlockLight)
            for (int word = 0; word < PaddedBits::area; ++word)
                gradient_[margin + word] |= lamp[0][word] | lamp[1][word] | lamp[2][word] | lamp[3][word];
        for (int word = 0; word < PaddedBits::area; ++word) {
            const auto alongX = [&](int at) { return gradient_[at - 1] | gradient_[at] | gradient_[at + 1]; };
            const std::uint64_t level =
                alongX(margin + word - row) | alongX(margin + word) | alongX(margin + word + row);
            nearGradient[word] = level | level << 1 | level >> 1;
        }
    }

    static constexpr int margin = row + 2;

    PaddedBits cutout_{}, glass_{};
    /// Lists the chunk's forms that hide only faces of their own kind.
    std::vector<const PaddedBits*> transparentForms_;

    /// Marks, for each axis, the voxels whose block differs from the next voxel's.
    alignas(64) std::array<VoxelBits, 3> blockChanges_{};
    /// Marks, for each axis, where opacity, light or water changes at a voxel or just above or below it.
    std::array<WideMask, 3> changesNear_{};
    /// These masks mark such changes along x and z, but only at the voxel below or only at the voxel above.
    std::array<WideMask, 2> changesBelow_{}, changesAbove_{};
    std::array<std::uint64_t, PaddedBits::area + 2 * margin> gradient_{};
};

} // namespace terrane::meshing
